"""Time. Everything that reads it or waits takes a `Clock`, so that tests can supply their own."""

import asyncio
import time
from contextlib import AbstractAsyncContextManager, suppress


class Clock:
    def now(self) -> float:
        """Seconds since the epoch, for what is stored. The system can step this either way."""
        return time.time()

    def monotonic(self) -> float:
        """Seconds that only go forward, for pacing and for measuring."""
        return time.monotonic()

    def timeout(self, seconds: float) -> AbstractAsyncContextManager[object]:
        """Raises `TimeoutError` if its block takes longer."""
        return asyncio.timeout(seconds)

    async def wait(self, event: asyncio.Event, seconds: float | None) -> None:
        """Return once the event is set or the time has passed."""
        if seconds is None:
            await event.wait()
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await event.wait()

    async def sleep(self, seconds: float) -> None:
        if seconds > 0:
            await self.wait(asyncio.Event(), seconds)
