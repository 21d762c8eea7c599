"""One spell of leading. Nothing is carried from one to the next but what is stored."""

from contextlib import suppress
from functools import partial

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.chat_rate_limits import ChatRateLimits
from macao_tg.delivery.outbox_sender import OutboxSender
from macao_tg.delivery.panel_sender import PanelSender
from macao_tg.delivery.reachability import Reachability
from macao_tg.delivery.screen_sender import ScreenSender
from macao_tg.delivery.screen_sync import ScreenSync
from macao_tg.delivery.sync_reports import Progress
from macao_tg.delivery.table_sync import Studio
from macao_tg.leader.deadline_runner import DeadlineRunner
from macao_tg.metrics import Metrics
from macao_tg.model.standings import Board, period_of
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.store import Store
from macao_tg.store.unit_of_work import UnitOfWork
from macao_tg.supervisor import Supervisor
from macao_tg.tasks import Tasks

HOUSEKEEPING_SECONDS = 60


class Leader:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        api: BotApi,
        panels: PanelSender,
        rate_limits: ChatRateLimits,
        reachability: Reachability,
        supervisor: Supervisor,
        metrics: Metrics,
    ) -> None:
        self._store = store
        self._clock = clock
        self._metrics = metrics
        self._supervisor = supervisor
        self._progress = Progress()
        sender = ScreenSender(api, panels, store, rate_limits)
        self.screens = ScreenSync(Studio(store, clock, sender, rate_limits, self._progress))
        self.outbox = OutboxSender(api, store, clock, rate_limits)
        self._deadlines = DeadlineRunner(store, clock, reachability, self.screens, self._progress)
        self._duties = Tasks("duty")

    def begin(self) -> None:
        self._metrics.leader.set(1)
        self._store.after_commit.append(self._on_commit)
        for name, duty in (("clocks", self._deadlines.run), ("housekeeping", self._keep_house)):
            self._duties.start(name, partial(self._supervisor.run, name, duty))

    async def end(self, drain_seconds: float) -> None:
        await self._duties.finish(0)
        await self.screens.finish(drain_seconds)
        await self.outbox.finish(drain_seconds / 4)
        self._store.after_commit.remove(self._on_commit)
        # Commits made during the drain may have started more.
        await self.screens.finish(0)
        await self.outbox.finish(0)
        self._metrics.leader.set(0)
        if drain_seconds:
            marks = self._progress.take()
            with suppress(StoreUnavailableError):
                await self._store.run(lambda work: marks.write(work.deadlines))

    def _on_commit(self, work: UnitOfWork) -> None:
        for table in work.games.to_sync():
            self.screens.show(table)
        for chat_id in work.outbox.chats_written_to:
            self.outbox.wake(chat_id)

    async def _keep_house(self) -> None:
        """Pick up whatever is left to show, whoever left it, and prune the bookkeeping."""
        while True:
            stale, chats, open_games = await self._store.run(_survey)
            for table_id in stale:
                self.screens.look_at(table_id)
            for chat_id in chats:
                self.outbox.wake(chat_id)
            self._metrics.open_games.set(open_games)
            await self._store.run(_prune)
            await self._clock.sleep(HOUSEKEEPING_SECONDS)


def _survey(work: UnitOfWork) -> tuple[list[int], list[int], int]:
    return work.deadlines.stale(), work.outbox.waiting_chats(), work.deadlines.open_count()


def _prune(work: UnitOfWork) -> None:
    work.bookkeeping.prune()
    work.outbox.prune()
    work.results.prune_days(before=period_of(Board.TODAY, work.now, work.config.zone))
