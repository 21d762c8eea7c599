import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from macao_tg.errors import OperatorError


def free_port() -> int:
    """A loopback port for a bot whose address must be known before it starts."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port: int = probe.getsockname()[1]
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
