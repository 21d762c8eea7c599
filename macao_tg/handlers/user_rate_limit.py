"""One person's share of a chat's budget, so that hammering cannot starve a game."""

from cachetools import LRUCache

from macao_tg.clock import Clock
from macao_tg.delivery.token_bucket import TokenBucket
from macao_tg.handlers.context import Origin
from macao_tg.model.people import is_private

# A private chat's budget is about three times a group's, and is not shared with anyone.
PRIVATE_FACTOR = 10


class UserRateLimit:
    def __init__(self, clock: Clock, per_minute: float, burst: float) -> None:
        """With `per_minute` 0 there is no limit."""
        self._clock = clock
        self._interval = 60 / per_minute if per_minute else 0
        self._burst = max(1, round(burst))
        self._buckets: LRUCache[tuple[int, int], TokenBucket] = LRUCache(10_000)

    def is_spent(self, origin: Origin) -> bool:
        bucket, now = self._buckets.get(_key(origin)), self._clock.monotonic()
        return bucket is not None and bucket.next_use(now) > now

    def spend(self, origin: Origin, cost: int = 1) -> None:
        if self._interval and not self.is_spent(origin):
            factor = PRIVATE_FACTOR if is_private(origin.chat_id) else 1
            bucket = self._buckets.setdefault(
                _key(origin), TokenBucket(self._interval / factor, self._burst)
            )
            for _ in range(cost):
                bucket.reserve(self._clock.monotonic())


def _key(origin: Origin) -> tuple[int, int]:
    return origin.chat_id, origin.person_id or 0
