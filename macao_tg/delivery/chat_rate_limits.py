"""How fast the bot may write in each chat."""

import logging
from contextlib import suppress

from cachetools import LRUCache

from macao_tg.clock import Clock
from macao_tg.delivery.token_bucket import TokenBucket
from macao_tg.model.people import is_private
from macao_tg.store.bookkeeping import Moment
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.store import Store

FRUGAL_SECONDS = 86_400
PRIVATE_INTERVAL = 1.0
PRIVATE_BURST = 3

log = logging.getLogger(__name__)


class ChatRateLimits:
    def __init__(self, store: Store, clock: Clock, group_rate: int, ephemeral_budget: str) -> None:
        self._store = store
        self._clock = clock
        self._rate = group_rate
        self._mode = ephemeral_budget
        self._frugal_until = 0.0
        self._buckets: LRUCache[tuple[int, bool], TokenBucket] = LRUCache(10_000)

    @property
    def shared_budget(self) -> bool:
        """Whether ephemeral calls spend the group's budget, by setting or from experience."""
        learned = self._mode == "auto" and self._clock.now() < self._frugal_until
        return learned or self._mode == "shared"

    def bucket(self, chat_id: int, *, ephemeral: bool = False) -> TokenBucket:
        is_free = ephemeral and not self.shared_budget
        bucket = self._buckets.get((chat_id, is_free))
        if bucket is None:
            bucket = self._buckets[chat_id, is_free] = TokenBucket(0)
        if self._rate and not is_free:
            bucket.interval, bucket.burst = self._rate_limit(chat_id)
        return bucket

    async def flooded(self, chat_id: int, retry_after: float, *, ephemeral: bool) -> None:
        """Obey a 429. One for an ephemeral call turns the whole bot frugal for a day."""
        now = self._clock.now()
        learns = ephemeral and self._mode == "auto" and not self.shared_budget
        if learns:
            log.warning("Telegram limits ephemeral messages: the bot is frugal for a day")
            self._frugal_until = until = now + FRUGAL_SECONDS
        self.bucket(chat_id, ephemeral=ephemeral).block(now + retry_after)
        if learns:
            with suppress(StoreUnavailableError):
                await self._store.run(
                    lambda w: w.bookkeeping.set_moment(Moment.FRUGAL_UNTIL, until)
                )

    async def recall(self) -> None:
        """Take on what an earlier run or another replica has learned."""
        with suppress(StoreUnavailableError):
            until = await self._store.run(lambda w: w.bookkeeping.moment(Moment.FRUGAL_UNTIL))
            self._frugal_until = max(self._frugal_until, until or 0)

    def _rate_limit(self, chat_id: int) -> tuple[float, int]:
        if is_private(chat_id):
            return PRIVATE_INTERVAL, PRIVATE_BURST
        # The burst and a minute of intervals add up to the rate, so no minute exceeds it.
        # When every call counts, a steady flow matters more than a quick start.
        burst = max(1, self._rate // (10 if self.shared_budget else 4))
        return 60 / max(1, self._rate - burst), burst
