"""The painter draws state, not events: whatever happened, it shows each table as it now is."""

from functools import partial

from cachetools import LRUCache

from macao_tg.delivery.plan import Owner, Shown
from macao_tg.delivery.table_sync import Studio, TableSync
from macao_tg.model.table import Table
from macao_tg.tasks import Tasks

TABLES_REMEMBERED = 3000


class ScreenSync:
    """Each table has a task of its own, so one chat's wait holds up no other."""

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._syncs: dict[int, TableSync] = {}
        self._shown: LRUCache[int, dict[Owner, Shown]] = LRUCache(TABLES_REMEMBERED)
        self._revisions: LRUCache[int, int] = LRUCache(TABLES_REMEMBERED)
        self._tasks = Tasks("painting")

    def show(self, table: Table) -> None:
        """Paint a table that this process has just committed."""
        if table.revision > self._revisions.get(table.id, 0):
            self._revisions[table.id] = table.revision
            self._sync_for(table.id).offer(table)
        else:
            self.look_at(table.id)

    def look_at(self, table_id: int, revision: int | None = None) -> None:
        """Paint a table from the database, unless that revision is already in hand."""
        if revision is None or revision > self._revisions.get(table_id, 0):
            table_sync = self._sync_for(table_id)
            table_sync.must_load = True
            table_sync.wake()

    def is_holding_back(self, table_id: int) -> bool:
        return table_id in self._syncs and self._syncs[table_id].held_since is not None

    async def finish(self, seconds: float) -> None:
        """Make the calls that need no waiting. The rest stay marked stale for the next leader."""
        self._studio.closing = True
        for table_sync in self._syncs.values():
            table_sync.woken.set()
        await self._tasks.finish(seconds)

    def _sync_for(self, table_id: int) -> TableSync:
        if table_id not in self._syncs:
            table_sync = TableSync(self._studio, table_id, self._shown.setdefault(table_id, {}))
            self._syncs[table_id] = table_sync
            self._tasks.start(table_id, partial(self._sync, table_id, table_sync))
        return self._syncs[table_id]

    async def _sync(self, table_id: int, table_sync: TableSync) -> None:
        try:
            await table_sync.sync()
        finally:
            del self._syncs[table_id]
            if table_sync.table and table_sync.table.is_open:
                self._revisions[table_id] = table_sync.table.revision
            else:
                self._shown.pop(table_id, None)
