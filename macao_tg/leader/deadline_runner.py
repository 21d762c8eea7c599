"""Runs the stored deadlines, and never charges a player for the bot's own delay."""

import logging
from functools import partial

from macao_tg.clock import Clock
from macao_tg.delivery.reachability import REDELIVERY_SECONDS, Reachability
from macao_tg.delivery.screen_sync import ScreenSync
from macao_tg.delivery.sync_reports import Marks, Progress
from macao_tg.leader.computer_moves import ComputerMoveRunner
from macao_tg.services import deadlines
from macao_tg.store.bookkeeping import Moment
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.store import Store
from macao_tg.store.unit_of_work import UnitOfWork
from macao_tg.tasks import Tasks

HEARTBEAT_SECONDS = 30
BATCH_SECONDS = 0.25
STALL_SECONDS = 5
RECHECK_SECONDS = 10
RETRY_ALARM_SECONDS = 60

log = logging.getLogger(__name__)


class DeadlineRunner:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        reachability: Reachability,
        screens: ScreenSync,
        progress: Progress,
    ) -> None:
        self._store = store
        self._clock = clock
        self._reachability = reachability
        self._screens = screens
        self._progress = progress
        self._computer = ComputerMoveRunner(store.config.chance)
        self._alarms = Tasks("alarm")
        self._expected_at = 0.0
        self._failure_made_good = store.failed_at
        self._heartbeat_at = 0.0

    async def run(self) -> None:
        progress = self._progress
        try:
            while True:
                try:
                    await self._tick()
                except StoreUnavailableError:
                    await self._clock.sleep(1)
                    continue
                await self._clock.wait(progress.made, self._expected_at - self._clock.now())
                if progress.made.is_set():
                    await self._clock.wait(progress.urgent, BATCH_SECONDS)
        finally:
            await self._alarms.finish(0)
            self._computer.close()

    async def _tick(self) -> None:
        now, failed_at = self._clock.now(), self._store.failed_at
        # True at the first tick, after a stall or a sleep, and after a fault of the database.
        was_away = now > self._expected_at + STALL_SECONDS or failed_at != self._failure_made_good
        beats = was_away or now >= self._heartbeat_at + HEARTBEAT_SECONDS
        review = partial(
            _review,
            marks=self._progress.take(),
            lost=self._reachability.take_lost_seconds(),
            was_away=was_away,
            beats=beats,
        )
        due, next_due_at = await self._store.run(review)
        self._failure_made_good = failed_at
        if beats:
            self._heartbeat_at = now
        self._expected_at = self._heartbeat_at + HEARTBEAT_SECONDS
        if next_due_at:
            self._expected_at = min(self._expected_at, next_due_at)
        for table_id in due:
            if not self._screens.is_holding_back(table_id):
                self._alarms.start(table_id, partial(self._ring, table_id))

    async def _ring(self, table_id: int) -> None:
        run = self._store.run
        try:
            outcome = await run(partial(deadlines.ring, table_id=table_id))
            if isinstance(outcome, deadlines.Question):
                move = await self._computer.choose(outcome.level, outcome.view)
                await run(partial(deadlines.answer, table_id=table_id, question=outcome, move=move))
            elif outcome and await self._reachability.check():
                await run(partial(deadlines.time_out, table_id=table_id))
            elif outcome:
                await run(lambda w: w.deadlines.postpone(table_id, w.now + RECHECK_SECONDS))
        except StoreUnavailableError:
            return
        except Exception:
            log.exception("The alarm of game %d failed", table_id)
            await run(
                lambda work: work.deadlines.postpone(table_id, work.now + RETRY_ALARM_SECONDS)
            )
        self._progress.made.set()


def _review(
    work: UnitOfWork, marks: Marks, lost: float, was_away: bool, beats: bool
) -> tuple[list[int], float | None]:
    marks.write(work.deadlines)
    if lost:
        work.deadlines.give_back(lost)
    if was_away:
        # Twice the absence, so that one longer than a turn starts the turn afresh.
        absence = work.now - (work.bookkeeping.moment(Moment.CLOCKS_RAN) or work.now)
        work.deadlines.give_back(absence + max(absence, REDELIVERY_SECONDS))
    if beats:
        work.bookkeeping.set_moment(Moment.CLOCKS_RAN, work.now)
    return work.deadlines.due(), work.deadlines.next_due_at()
