"""All that the seats' views are drawn from, read once for a whole table."""

from collections.abc import Collection
from typing import NamedTuple

from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.scene import Scene, scene
from macao_tg.model.standings import Page, Race
from macao_tg.model.table import Table
from macao_tg.services.groups.members import is_known_member
from macao_tg.services.standings import boards
from macao_tg.store.unit_of_work import UnitOfWork


class Snapshot(NamedTuple):
    table: Table
    public: Scene
    outsiders: Collection[int]
    """The ids of its players who are not known to be in the group."""
    standings: Page | None = None
    race: Race | None = None

    @classmethod
    def of(cls, table: Table) -> "Snapshot":
        return cls(table, scene(table), [s.person.id for s in table.seats if table.is_shut_out(s)])


def load_snapshot(table_id: int, work: UnitOfWork) -> Snapshot:
    table = work.games.get(table_id)
    if table is None:
        raise RefusedError(Refusal.NO_SUCH_TABLE)
    outsiders = [s.person.id for s in table.seats if not is_known_member(work, table, s.person.id)]
    if table.is_open or table.is_practice or not table.dealt:
        return Snapshot(table, scene(table), outsiders)
    board, race = (
        boards.page(work, table.venue.chat_id),
        boards.month_race(work, table.venue.chat_id),
    )
    return Snapshot(table, scene(table), outsiders, board, race)
