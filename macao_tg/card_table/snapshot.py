"""All that the seats' views are drawn from, read once for a whole table."""

from typing import NamedTuple

from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.scene import Scene, scene
from macao_tg.model.standings import Page, Race
from macao_tg.model.table import Table
from macao_tg.services import standings
from macao_tg.store.unit_of_work import UnitOfWork


class Snapshot(NamedTuple):
    table: Table
    public: Scene
    standings: Page | None = None
    race: Race | None = None

    @classmethod
    def of(cls, table: Table) -> "Snapshot":
        return cls(table, scene(table))


def load_snapshot(table_id: int, work: UnitOfWork) -> Snapshot:
    table = work.games.get(table_id)
    if table is None:
        raise RefusedError(Refusal.NO_SUCH_TABLE)
    if table.is_open or table.is_practice or not table.dealt:
        return Snapshot.of(table)
    board, race = standings.page(work, table.chat_id), standings.month_race(work, table.chat_id)
    return Snapshot(table, scene(table), board, race)
