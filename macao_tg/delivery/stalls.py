"""The time in which this process did not run, so that it is not taken for Telegram's slowness."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from macao_tg.clock import Clock
from macao_tg.tasks import Tasks

CHECK_SECONDS = 0.25


class Stalls:
    """A paused, swapped-out or overloaded process wakes late from its sleeps."""

    def __init__(self, clock: Clock) -> None:
        self._calls_under_way = 0
        self._clock = clock
        self._tasks = Tasks("stalls")
        self._seconds = 0.0
        self._wake_at = inf

    @property
    def seconds(self) -> float:
        """The total so far, including a stall that `_check` has not yet woken to record."""
        return self._seconds + max(0, self._clock.monotonic() - self._wake_at)

    @contextmanager
    def measuring(self) -> Iterator[None]:
        """Stalls are measured only during calls, so that an idle bot stays asleep."""
        if self._wake_at == inf:
            self._wake_at = self._clock.monotonic() + CHECK_SECONDS
            self._tasks.start("check", self._check)
        self._calls_under_way += 1
        try:
            yield
        finally:
            self._calls_under_way -= 1

    async def aclose(self) -> None:
        await self._tasks.finish(0)

    async def _check(self) -> None:
        while self._wake_at < inf:
            await self._clock.sleep(self._wake_at - self._clock.monotonic())
            self._seconds = self.seconds
            next_check = self._clock.monotonic() + CHECK_SECONDS
            self._wake_at = next_check if self._calls_under_way else inf
