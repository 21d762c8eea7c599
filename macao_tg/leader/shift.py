"""One spell of leading. Nothing is carried from one to the next but what is stored."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.brush import Brush
from macao_tg.delivery.budgets import Budgets
from macao_tg.delivery.easel import Studio
from macao_tg.delivery.hands import Hands
from macao_tg.delivery.painter import Painter
from macao_tg.delivery.postman import Postman
from macao_tg.delivery.progress import Progress
from macao_tg.leader.timekeeper import Timekeeper
from macao_tg.metrics import Metrics
from macao_tg.model.standings import Board, period_of
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.store import Store
from macao_tg.store.work import Work
from macao_tg.tasks import Tasks

HOUSEKEEPING_SECONDS = 60

log = logging.getLogger(__name__)


class Shift:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        api: BotApi,
        hands: Hands,
        budgets: Budgets,
        metrics: Metrics,
    ) -> None:
        self._store = store
        self._clock = clock
        self._metrics = metrics
        self._progress = Progress()
        brush = Brush(api, hands, store, clock)
        self.painter = Painter(Studio(store, clock, brush, budgets, self._progress))
        self.postman = Postman(api, store, clock, budgets)
        self._timekeeper = Timekeeper(store, clock, api, self.painter, self._progress)
        self._duties = Tasks("duty")

    def begin(self) -> None:
        self._metrics.leader.set(1)
        self._store.after_commit.append(self._on_commit)
        self._duties.start("clocks", partial(self._keep_up, self._timekeeper.run))
        self._duties.start("housekeeping", partial(self._keep_up, self._keep_house))

    async def end(self, drain_seconds: float) -> None:
        await self._duties.finish(0)
        await self.painter.finish(drain_seconds)
        await self.postman.finish(drain_seconds / 4)
        self._store.after_commit.remove(self._on_commit)
        # Commits made during the drain may have started more.
        await self.painter.finish(0)
        await self.postman.finish(0)
        self._metrics.leader.set(0)
        if drain_seconds:
            marks = self._progress.take()
            with suppress(StoreUnavailableError):
                await self._store.run(lambda work: marks.write(work.agenda))

    def _on_commit(self, work: Work) -> None:
        for table in work.games.to_repaint():
            self.painter.show(table)
        for chat_id in work.outbox.chats_written_to:
            self.postman.visit(chat_id)

    async def _keep_up(self, duty: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await duty()
            except StoreUnavailableError:
                pass  # The store has logged it.
            except Exception:
                log.exception("A duty of the leader failed, and starts again")
            await self._clock.sleep(1)

    async def _keep_house(self) -> None:
        """Pick up whatever is left to show, whoever left it, and prune the bookkeeping."""
        while True:
            stale, chats, open_games = await self._store.run(_survey)
            for table_id in stale:
                self.painter.look_at(table_id)
            for chat_id in chats:
                self.postman.visit(chat_id)
            self._metrics.open_games.set(open_games)
            await self._store.run(_prune)
            await self._clock.sleep(HOUSEKEEPING_SECONDS)


def _survey(work: Work) -> tuple[list[int], list[int], int]:
    return work.agenda.stale(), work.outbox.waiting_chats(), work.agenda.open_count()


def _prune(work: Work) -> None:
    work.bookkeeping.prune()
    work.outbox.prune()
    work.ledger.prune_days(before=period_of(Board.TODAY, work.now, work.policy.zone))
