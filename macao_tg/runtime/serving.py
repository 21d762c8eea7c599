import asyncio
import secrets
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from macao_tg.runtime.errors import OperatorError

# Below those that systems give to outgoing connections, one of which could take it meanwhile.
SPARE_PORTS = range(10_000, 32_000)
# For a request's headers to come, counted from the last answer, and for an answer to be read.
REQUEST_SECONDS = 20
# The most that macOS allows a process.
OPEN_FILES = 10_240
# Every route begins so, because a proxy in front may or may not strip its own prefix.
ANY_PREFIX = "/{prefix:(?:.*/)?}"


def raise_open_file_limit() -> int:
    """Return how many files and sockets this process may now have open."""
    if sys.platform == "win32":
        return OPEN_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft = max(soft, min(hard, OPEN_FILES))
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    return soft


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
    app.on_response_prepare.append(_limit_sending)
    runner = web.AppRunner(
        app,
        access_log=None,
        shutdown_timeout=drain_seconds,
        keepalive_timeout=REQUEST_SECONDS,
        lingering_time=REQUEST_SECONDS / 2,  # For a body that no handler has read.
    )
    await runner.setup()
    try:
        try:
            # asyncio takes "::" for IPv6 alone, and no host for every address of both kinds.
            await web.TCPSite(runner, None if host == "::" else host, port).start()
        except OSError as error:
            cause = str(error.strerror).rpartition(": ")[2]
            raise OperatorError(f"cannot listen on {host}:{port} ({cause}): {advice}.") from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


async def _limit_sending(request: web.Request, _: web.StreamResponse) -> None:
    """aiohttp would wait for ever for a client that does not read."""
    asyncio.get_running_loop().call_later(REQUEST_SECONDS, _abort_if_unread, request.transport)


def _abort_if_unread(transport: asyncio.Transport | None) -> None:
    if transport and transport.get_write_buffer_size():
        transport.abort()
