"""Trying again, with waits that grow and that obey an error's `retry_after`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from math import inf
from typing import TypeVar

from macao_tg.runtime.clock import Clock

T = TypeVar("T")


@dataclass
class Backoff:
    longest: float
    _last: float = 0.25

    def next_delay(self, error: Exception) -> float:
        self._last = min(2 * self._last, self.longest)
        return max(self._last, getattr(error, "retry_after", 0))


async def retry(
    clock: Clock,
    call: Callable[[], Awaitable[T]],
    on: type[Exception],
    *,
    for_seconds: float = inf,
    longest_delay: float = 2,
) -> T:
    """Raise the last error once another try would come after `for_seconds`."""
    give_up_at, backoff = clock.monotonic() + for_seconds, Backoff(longest_delay)
    while True:
        try:
            return await call()
        except on as error:
            delay = backoff.next_delay(error)
            if clock.monotonic() + delay > give_up_at:
                raise
        await clock.sleep(delay)
