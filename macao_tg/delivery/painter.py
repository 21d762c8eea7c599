"""The painter draws state, not events: whatever happened, it shows each table as it now is."""

from functools import partial

from cachetools import LRUCache

from macao_tg.delivery.easel import Easel, Studio
from macao_tg.delivery.plan import Owner, Shown
from macao_tg.model.table import Table
from macao_tg.tasks import Tasks

TABLES_REMEMBERED = 3000


class Painter:
    """Each table has a task of its own, so one chat's wait holds up no other."""

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._easels: dict[int, Easel] = {}
        self._shown: LRUCache[int, dict[Owner, Shown]] = LRUCache(TABLES_REMEMBERED)
        self._revisions: LRUCache[int, int] = LRUCache(TABLES_REMEMBERED)
        self._tasks = Tasks("painting")

    def show(self, table: Table) -> None:
        """Paint a table that this process has just committed."""
        if table.revision > self._revisions.get(table.id, 0):
            self._revisions[table.id] = table.revision
            self._easel(table.id).offer(table)
        else:
            self.look_at(table.id)

    def look_at(self, table_id: int, revision: int | None = None) -> None:
        """Paint a table from the database, unless that revision is already in hand."""
        if revision is None or revision > self._revisions.get(table_id, 0):
            easel = self._easel(table_id)
            easel.must_load = True
            easel.wake()

    def is_holding_back(self, table_id: int) -> bool:
        return table_id in self._easels and self._easels[table_id].held_since is not None

    async def finish(self, seconds: float) -> None:
        """Make the calls that need no waiting. The rest stay marked stale for the next leader."""
        self._studio.closing = True
        for easel in self._easels.values():
            easel.woken.set()
        await self._tasks.finish(seconds)

    def _easel(self, table_id: int) -> Easel:
        if table_id not in self._easels:
            easel = Easel(self._studio, table_id, self._shown.setdefault(table_id, {}))
            self._easels[table_id] = easel
            self._tasks.start(table_id, partial(self._paint, table_id, easel))
        return self._easels[table_id]

    async def _paint(self, table_id: int, easel: Easel) -> None:
        try:
            await easel.paint()
        finally:
            del self._easels[table_id]
            if easel.table and easel.table.is_open:
                self._revisions[table_id] = easel.table.revision
            else:
                self._shown.pop(table_id, None)
