import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any


def run_until_stopped(service: Coroutine[Any, Any, None]) -> None:
    """Run a service until SIGTERM or Ctrl-C cancels it, and let it clean up."""

    async def supervise() -> None:
        task = asyncio.create_task(service)

        def stop() -> None:
            if not task.cancelling():
                task.cancel()

        for stop_signal in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # Windows has no such handlers.
                asyncio.get_running_loop().add_signal_handler(stop_signal, stop)
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(supervise())
