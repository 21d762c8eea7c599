"""One table being painted, until its screens show its newest state."""

import asyncio
import logging
from dataclasses import dataclass
from math import inf

from macao_tg.clock import Clock
from macao_tg.delivery.chat_rate_limits import ChatRateLimits
from macao_tg.delivery.failures import FloodError, TransientError
from macao_tg.delivery.plan import Owner, ScreenUpdate, Shown, is_awaited, plan
from macao_tg.delivery.screen_sender import ScreenSender
from macao_tg.delivery.sync_reports import Progress
from macao_tg.delivery.token_bucket import TokenBucket
from macao_tg.model.deadlines import next_deadline
from macao_tg.model.table import Phase, Table
from macao_tg.store.deadlines import Synced, TurnShown
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.store import Store

LONGEST_BACKOFF = 30
NOTICEABLE_SECONDS = 1
LITTER = "litter"

log = logging.getLogger(__name__)


@dataclass
class Studio:
    """What every easel shares."""

    store: Store
    clock: Clock
    sender: ScreenSender
    rate_limits: ChatRateLimits
    progress: Progress
    closing: bool = False


class TableSync:
    def __init__(self, studio: Studio, table_id: int, shown: dict[Owner, Shown]) -> None:
        self.table: Table | None = None
        self.must_load = False
        self.woken = asyncio.Event()
        self.held_since: float | None = None
        """Since when whoever is to move has been waiting for a screen."""
        self._studio = studio
        self._table_id = table_id
        self._shown = shown
        self._turns: dict[TokenBucket, float] = {}
        self._backoffs: dict[object, tuple[float, float]] = {}
        self._clock_started_for = 0

    def offer(self, table: Table) -> None:
        if self.table is None or table.revision > self.table.revision:
            self.table = table
            self.wake()

    def wake(self) -> None:
        # Until the change has been planned for, the player may be waiting for it.
        self.held_since = self.held_since or self._studio.clock.now()
        self.woken.set()

    async def sync(self) -> None:
        studio = self._studio
        updates: list[ScreenUpdate] = []
        planned_for = None
        while table := await self._newest():
            shared_budget = studio.rate_limits.shared_budget
            if planned_for != (table.revision, shared_budget):
                planned_for = (table.revision, shared_budget)
                private_only = studio.store.config.private_only
                updates = plan(
                    table, self._shown, shared_budget=shared_budget, private_only=private_only
                )
            self._mind_the_clock(table, updates)
            if not updates and not table.litter:
                studio.progress.marks.synced[table.id] = Synced(table.id, table.revision)
                studio.progress.made.set()
                return
            ready, wake_at = self._ready(updates)
            sweep_at = self._retry_at(LITTER) if table.litter else inf
            if ready:
                done = await asyncio.gather(*(self._do(table, update) for update in ready))
                updates = [update for update in updates if not any(update is d for d in done)]
            elif sweep_at <= studio.clock.now():
                await self._delete_replaced(table)
            elif studio.closing:
                return
            else:
                await studio.clock.wait(self.woken, min(wake_at, sweep_at) - studio.clock.now())

    async def _newest(self) -> Table | None:
        while self.must_load:
            self.must_load = False
            try:
                table = await self._studio.store.run(lambda work: work.games.get(self._table_id))
            except StoreUnavailableError:
                self.must_load = True
                await self._studio.clock.sleep(1)
                continue
            if table is None:
                return None
            self.offer(table)
        self.woken.clear()
        return self.table

    def _ready(self, updates: list[ScreenUpdate]) -> tuple[list[ScreenUpdate], float]:
        """The chores that may go now, and when the next of the others may.

        A turn in a budget is held for the table, so it goes to whatever is most urgent by then.
        """
        now = self._studio.clock.now()
        ready, wake_at = [], inf
        for update in updates:
            at = max(update.not_before, self._retry_at(update.owner))
            if at <= now:
                bucket = self._studio.rate_limits.bucket(
                    update.chat_id, ephemeral=update.is_ephemeral
                )
                if bucket not in self._turns:
                    self._turns[bucket] = bucket.reserve(now)
                at = max(self._turns[bucket], bucket.blocked_until)
                if at <= now:
                    del self._turns[bucket]
                    ready.append(update)
                    continue
            wake_at = min(wake_at, at)
        return ready, wake_at

    async def _do(self, table: Table, update: ScreenUpdate) -> ScreenUpdate | None:
        """Return the chore if it is finished with."""
        studio = self._studio
        try:
            address = await studio.sender.draw(table, update)
        except FloodError as flood:
            wait = flood.retry_after
            await studio.rate_limits.flooded(update.chat_id, wait, ephemeral=update.is_ephemeral)
            return None
        except TransientError as error:
            self._back_off(update.owner, error)
            return None
        self._backoffs.pop(update.owner, None)
        if address:
            digest, now = hash(update.content), studio.clock.now()
            self._shown[update.owner] = Shown(
                address, digest, update.slot.refreshes, table.phase, now
            )
        return update

    async def _delete_replaced(self, table: Table) -> None:
        try:
            await self._studio.sender.delete_replaced(table)
        except TransientError as error:
            self._back_off(LITTER, error)
        else:
            # If the table has been erased meanwhile, no newer state will come by itself.
            self.must_load |= self.table is table

    def _back_off(self, what: object, error: TransientError) -> None:
        last = self._backoffs.get(what, (0, 0.25))[1]
        delay = max(error.retry_after, min(2 * last, LONGEST_BACKOFF))
        log.warning("Game %d waits %g s for Telegram: %s", self._table_id, delay, error)
        self._backoffs[what] = (self._studio.clock.now() + delay, delay)

    def _retry_at(self, what: object) -> float:
        return self._backoffs[what][0] if what in self._backoffs else 0

    def _mind_the_clock(self, table: Table, updates: list[ScreenUpdate]) -> None:
        """A turn's clock starts once its player can see it, and later waits are given back."""
        now, progress = self._studio.clock.now(), self._studio.progress
        is_playing = table.phase is Phase.PLAYING
        if is_playing and any(is_awaited(table, update) for update in updates):
            self.held_since = self.held_since or now
            return
        held_for, self.held_since = now - (self.held_since or now), None
        if is_playing and table.clock_from is None and self._clock_started_for != table.revision:
            self._clock_started_for = table.revision
            _, delay = next_deadline(table, self._studio.store.config.computer_pause)
            shown = TurnShown(table.id, table.revision, now, now + delay)
            progress.marks.turns_shown[table.id] = shown
            progress.made.set()
            if not delay:
                progress.urgent.set()
        elif is_playing and held_for >= NOTICEABLE_SECONDS:
            progress.marks.held_back.append((table.id, held_for))
            progress.made.set()
