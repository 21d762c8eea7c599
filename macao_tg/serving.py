import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from macao_tg.errors import OperatorError

# Below those that systems give to outgoing connections, one of which could take it meanwhile.
SPARE_PORTS = range(10_000, 32_000)


def free_port() -> int:
    """A loopback port for a bot whose address must be known before it starts."""
    while True:
        port = secrets.choice(SPARE_PORTS)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


@asynccontextmanager
async def serving(
    app: web.Application, host: str, port: int, advice: str, drain_seconds: float = 5
) -> AsyncIterator[int]:
    """Serve an application and yield its port. Requests under way at the end may finish."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=drain_seconds)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            cause = str(error.strerror).rpartition(": ")[2]
            raise OperatorError(f"cannot listen on {host}:{port} ({cause}): {advice}.") from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
