"""How fast the bot may write in each chat, and what Telegram's answers teach about that."""

import logging
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from cachetools import LRUCache, TTLCache

from macao_tg.clock import Clock
from macao_tg.delivery.failures import FloodError
from macao_tg.delivery.token_bucket import TokenBucket
from macao_tg.model.people import is_private
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.moments import Moment
from macao_tg.store.store import Store

PRIVATE_INTERVAL = 1.0
PRIVATE_BURST = 3
RECALL_SECONDS = 60
# Telegram hides a short flood wait inside a slow call. The network can be slow too, so only
# a group's repeated or long delays count, and what they teach is tried again soon.
DELAYED_CALL_SECONDS = 2
DELAY_THAT_MEANS_A_LIMIT = 5
SHARED_AFTER_DELAY_SECONDS = 600
SHARED_AFTER_429_SECONDS = 86_400

log = logging.getLogger(__name__)


class ChatRateLimits:
    def __init__(self, store: Store, clock: Clock, group_rate: int, ephemeral_budget: str) -> None:
        self._store = store
        self._clock = clock
        self._rate = group_rate
        self._mode = ephemeral_budget
        self._shared_until = 0.0
        self._buckets: LRUCache[tuple[int, bool], TokenBucket] = LRUCache(10_000)
        self._durations: deque[float] = deque(maxlen=20)
        self._delays: TTLCache[int, tuple[float, float]] = TTLCache(1000, 60, clock.monotonic)
        """By group: the seconds for which calls were delayed, and when the last one ended."""

    @property
    def shared_budget(self) -> bool:
        """Whether ephemeral calls spend the group's budget, by setting or from experience."""
        learned = self._mode == "auto" and self._clock.now() < self._shared_until
        return learned or self._mode == "shared"

    def bucket(self, chat_id: int, *, ephemeral: bool = False) -> TokenBucket:
        is_free = ephemeral and not self.shared_budget
        bucket = self._buckets.get((chat_id, is_free))
        if bucket is None:
            bucket = self._buckets[chat_id, is_free] = TokenBucket(0)
        if self._rate and not is_free:
            bucket.interval, bucket.burst = self._interval_and_burst(chat_id)
        return bucket

    @asynccontextmanager
    async def observing(
        self, chat_id: int, *, is_send: bool, ephemeral: bool = False
    ) -> AsyncIterator[None]:
        """Obey a 429 of the call in this block, and learn from it or from its slowness."""
        started = self._clock.monotonic()
        try:
            yield
        except FloodError as flood:
            # A send's 429 may be the group's slow mode, which limits no edit and is no budget.
            if ephemeral and not is_send:
                await self._assume_shared(SHARED_AFTER_429_SECONDS)
            until = self._clock.monotonic() + flood.retry_after
            self.bucket(chat_id, ephemeral=ephemeral).block(until, sends_only=is_send)
            raise
        self._durations.append(self._clock.monotonic() - started)
        if ephemeral and self._total_delay(chat_id, started) >= DELAY_THAT_MEANS_A_LIMIT:
            await self._assume_shared(SHARED_AFTER_DELAY_SECONDS)

    async def recall(self) -> None:
        """Take on what an earlier run or another replica has learned."""
        with suppress(StoreUnavailableError):
            until = await self._store.run(lambda w: w.moments.get(Moment.SHARED_UNTIL))
            self._shared_until = max(self._shared_until, until or 0)

    async def keep_recalling(self) -> None:
        while True:
            await self._clock.sleep(RECALL_SECONDS)
            await self.recall()

    def _total_delay(self, chat_id: int, started: float) -> float:
        """The group's recent delay, if the call that has just ended added to it."""
        now, expected_at = self._clock.monotonic(), started + min(self._durations)
        if now - expected_at < DELAYED_CALL_SECONDS:
            return 0
        total, counted_to = self._delays.get(chat_id, (0, 0))
        total += now - max(expected_at, counted_to)
        self._delays[chat_id] = total, now
        return total

    async def _assume_shared(self, seconds: int) -> None:
        until = self._clock.now() + seconds
        if self._mode != "auto" or until - self._shared_until < seconds / 2:
            return
        log.warning("Telegram limits ephemeral messages, so they are paced for %d s", seconds)
        self._shared_until = until
        with suppress(StoreUnavailableError):
            await self._store.run(lambda w: w.moments.set(Moment.SHARED_UNTIL, until))

    def _interval_and_burst(self, chat_id: int) -> tuple[float, int]:
        if is_private(chat_id):
            return PRIVATE_INTERVAL, PRIVATE_BURST
        # The burst and a minute of intervals add up to the rate, so no minute exceeds it.
        # When every call counts, a steady flow matters more than a quick start.
        burst = max(1, self._rate // (10 if self.shared_budget else 4))
        return 60 / max(1, self._rate - burst), burst
