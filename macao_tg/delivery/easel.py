"""One table being painted, until its screens show its newest state."""

import asyncio
import logging
from dataclasses import dataclass
from math import inf

from macao_tg.clock import Clock
from macao_tg.delivery.brush import Brush
from macao_tg.delivery.budgets import Budgets
from macao_tg.delivery.failures import FloodError, PassingError
from macao_tg.delivery.pace import Pace
from macao_tg.delivery.plan import Chore, Owner, Shown, is_awaited, plan
from macao_tg.delivery.progress import Progress
from macao_tg.model.alarms import next_alarm
from macao_tg.model.table import Phase, Table
from macao_tg.store.agenda import Painted, TurnShown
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
    brush: Brush
    budgets: Budgets
    progress: Progress
    closing: bool = False


class Easel:
    def __init__(self, studio: Studio, table_id: int, shown: dict[Owner, Shown]) -> None:
        self.table: Table | None = None
        self.must_load = False
        self.woken = asyncio.Event()
        self.held_since: float | None = None
        """Since when whoever is to move has been waiting for a screen."""
        self._studio = studio
        self._table_id = table_id
        self._shown = shown
        self._turns: dict[Pace, float] = {}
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

    async def paint(self) -> None:
        studio = self._studio
        chores: list[Chore] = []
        planned_for = None
        while table := await self._newest():
            frugal = studio.budgets.frugal
            if planned_for != (table.revision, frugal):
                planned_for = (table.revision, frugal)
                private_only = studio.store.policy.private_only
                chores = plan(table, self._shown, frugal=frugal, private_only=private_only)
            self._mind_the_clock(table, chores)
            if not chores and not table.litter:
                studio.progress.marks.painted[table.id] = Painted(table.id, table.revision)
                studio.progress.made.set()
                return
            ready, wake_at = self._ready(chores)
            sweep_at = self._retry_at(LITTER) if table.litter else inf
            if ready:
                done = await asyncio.gather(*(self._do(table, chore) for chore in ready))
                chores = [chore for chore in chores if not any(chore is d for d in done)]
            elif sweep_at <= studio.clock.now():
                await self._sweep(table)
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

    def _ready(self, chores: list[Chore]) -> tuple[list[Chore], float]:
        """The chores that may go now, and when the next of the others may.

        A turn in a budget is held for the table, so it goes to whatever is most urgent by then.
        """
        now = self._studio.clock.now()
        ready, wake_at = [], inf
        for chore in chores:
            at = max(chore.not_before, self._retry_at(chore.owner))
            if at <= now:
                pace = self._studio.budgets.pace(chore.chat_id, ephemeral=chore.is_ephemeral)
                if pace not in self._turns:
                    self._turns[pace] = pace.reserve(now)
                at = max(self._turns[pace], pace.blocked_until)
                if at <= now:
                    del self._turns[pace]
                    ready.append(chore)
                    continue
            wake_at = min(wake_at, at)
        return ready, wake_at

    async def _do(self, table: Table, chore: Chore) -> Chore | None:
        """Return the chore if it is finished with."""
        studio = self._studio
        try:
            address = await studio.brush.draw(table, chore)
        except FloodError as flood:
            wait = flood.retry_after
            await studio.budgets.flooded(chore.chat_id, wait, ephemeral=chore.is_ephemeral)
            return None
        except PassingError as error:
            self._back_off(chore.owner, error)
            return None
        self._backoffs.pop(chore.owner, None)
        if address:
            digest, now = hash(chore.content), studio.clock.now()
            self._shown[chore.owner] = Shown(
                address, digest, chore.slot.refreshes, table.phase, now
            )
        return chore

    async def _sweep(self, table: Table) -> None:
        try:
            await self._studio.brush.sweep(table)
        except PassingError as error:
            self._back_off(LITTER, error)
        else:
            # If the table has been erased meanwhile, no newer state will come by itself.
            self.must_load |= self.table is table

    def _back_off(self, what: object, error: PassingError) -> None:
        last = self._backoffs.get(what, (0, 0.25))[1]
        delay = max(error.retry_after, min(2 * last, LONGEST_BACKOFF))
        log.warning("Game %d waits %g s for Telegram: %s", self._table_id, delay, error)
        self._backoffs[what] = (self._studio.clock.now() + delay, delay)

    def _retry_at(self, what: object) -> float:
        return self._backoffs[what][0] if what in self._backoffs else 0

    def _mind_the_clock(self, table: Table, chores: list[Chore]) -> None:
        """A turn's clock starts once its player can see it, and later waits are given back."""
        now, progress = self._studio.clock.now(), self._studio.progress
        is_playing = table.phase is Phase.PLAYING
        if is_playing and any(is_awaited(table, chore) for chore in chores):
            self.held_since = self.held_since or now
            return
        held_for, self.held_since = now - (self.held_since or now), None
        if is_playing and table.clock_from is None and self._clock_started_for != table.revision:
            self._clock_started_for = table.revision
            _, delay = next_alarm(table, self._studio.store.policy.computer_pause)
            shown = TurnShown(table.id, table.revision, now, now + delay)
            progress.marks.turns_shown[table.id] = shown
            progress.made.set()
            if not delay:
                progress.urgent.set()
        elif is_playing and held_for >= NOTICEABLE_SECONDS:
            progress.marks.held_back.append((table.id, held_for))
            progress.made.set()
