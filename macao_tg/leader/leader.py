"""The work of the replica that leads. Only what is stored passes to the next leader."""

from contextlib import suppress
from functools import partial

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.outbox_sender import OutboxSender
from macao_tg.delivery.panel_sender import PanelSender
from macao_tg.delivery.rate_limits import RateLimits
from macao_tg.delivery.reachability import Reachability
from macao_tg.delivery.screen_sender import ScreenSender
from macao_tg.delivery.screen_sync import ScreenSync
from macao_tg.delivery.sync_reports import SyncReports
from macao_tg.delivery.table_sync import TableSync
from macao_tg.delivery.viewers import Viewers
from macao_tg.leader.deadline_runner import DeadlineRunner
from macao_tg.metrics import Metrics
from macao_tg.model.scene import CardTableLinks
from macao_tg.model.standings import Board, period_of
from macao_tg.services.people.privacy import erase_from_some_tables
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.notices import Looking, Notice, ReplyWritten, TableChanged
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
        rate_limits: RateLimits,
        reachability: Reachability,
        supervisor: Supervisor,
        metrics: Metrics,
        card_table: CardTableLinks | None,
    ) -> None:
        self._store = store
        self._clock = clock
        self._metrics = metrics
        self._supervisor = supervisor
        self._reports = SyncReports()
        self._viewers = Viewers(clock)
        sender = ScreenSender(api, panels, store, rate_limits)
        self.screens = ScreenSync(
            partial(
                TableSync,
                store,
                clock,
                sender,
                rate_limits,
                self._reports,
                self._viewers,
                card_table,
            )
        )
        self.outbox = OutboxSender(api, store, clock, rate_limits)
        self._deadlines = DeadlineRunner(store, clock, reachability, self.screens, self._reports)
        self._tasks = Tasks("leading")

    def begin(self) -> None:
        self._metrics.leader.set(1)
        self._store.after_commit.append(self._on_commit)
        for name, job in (("clocks", self._deadlines.run), ("housekeeping", self._clean_up)):
            self._tasks.start(name, partial(self._supervisor.run, name, job))

    async def end(self, drain_seconds: float) -> None:
        await self._tasks.finish(0)
        await self.screens.finish(drain_seconds)
        await self.outbox.finish(drain_seconds / 4)
        self._store.after_commit.remove(self._on_commit)
        # Commits made during the drain may have started more.
        await self.screens.finish(0)
        await self.outbox.finish(0)
        self._metrics.leader.set(0)
        if drain_seconds:
            batch = self._reports.take()
            with suppress(StoreUnavailableError):
                await self._store.run(lambda work: batch.write(work.deadlines))

    def hear(self, notice: Notice) -> None:
        match notice:
            case TableChanged(table_id, revision):
                self.screens.reload(table_id, revision)
            case ReplyWritten(chat_id):
                self.outbox.wake(chat_id)
            case Looking() if self._viewers.note(notice):
                self.screens.look_again(notice.table_id)

    def _on_commit(self, work: UnitOfWork) -> None:
        for table in work.games.to_sync:
            self.screens.show(table)
        for chat_id in work.outbox.chats_written_to:
            self.outbox.wake(chat_id)

    async def _clean_up(self) -> None:
        """Show what is left to show, whoever left it, and delete what is no longer needed."""
        while True:
            stale, chats, open_games = await self._store.run(_left_to_do)
            for table_id in stale:
                self.screens.reload(table_id)
            for chat_id in chats:
                self.outbox.wake(chat_id)
            self._metrics.open_games.set(open_games)
            await self._store.run(_prune)
            for erasure in await self._store.run(lambda work: work.erasures.unfinished()):
                while await self._store.run(partial(erase_from_some_tables, erasure=erasure)):
                    pass
            await self._clock.sleep(HOUSEKEEPING_SECONDS)


def _left_to_do(work: UnitOfWork) -> tuple[list[int], list[int], int]:
    return work.deadlines.stale(), work.outbox.waiting_chats(), work.deadlines.open_count()


def _prune(work: UnitOfWork) -> None:
    work.seen_updates.prune()
    work.outbox.prune()
    work.recent_taps.prune()
    work.allowances.prune()
    work.lobby_requests.prune()
    today = period_of(Board.TODAY, work.now, work.config.zone)
    work.results.prune_days(before=today)
    work.walkovers.prune(today)
    work.must_empty_log = True
