"""Whether a backup is whole: its pages, its tables and its rows."""

from collections.abc import Iterator

from sqlalchemy import Connection, func, inspect, select
from sqlalchemy.exc import DBAPIError

from macao_tg.store.connect import writing
from macao_tg.store.errors import DamagedError, NewerFormatError
from macao_tg.store.faults import is_disk_fault
from macao_tg.store.game_rows import UNREADABLE, table_from
from macao_tg.store.migrate import revision_of, upgrade
from macao_tg.store.schema import games, metadata, moves


def upgrade_and_find_damage(copy: Connection) -> str | None:
    """Bring a copy of a backup to this release's schema, and name the first thing wrong."""
    try:
        with writing(copy):
            if copy.exec_driver_sql("PRAGMA integrity_check").scalar() != "ok":
                return "some of its pages are corrupt"
            if revision_of(copy) is None:
                return "it holds no macao-tg data"
            upgrade(copy)
            return next(_table_damage(copy), None) or next(_game_damage(copy), None)
    except DBAPIError as error:
        if is_disk_fault(error):
            raise
        return "SQLite cannot read it"


def _table_damage(copy: Connection) -> Iterator[str]:
    layout = inspect(copy)
    for name, table in metadata.tables.items():
        if not layout.has_table(name):
            yield f"the table {name} is missing"
        if {column["name"] for column in layout.get_columns(name)} != set(table.columns.keys()):
            yield f"the table {name} has the wrong columns"
        for row in copy.execute(select(table)):
            for column, value in zip(table.columns, row, strict=True):
                if not (
                    column.nullable if value is None else type(value) is column.type.python_type
                ):
                    yield f"{name}.{column.name} holds a value of the wrong type"


def _game_damage(copy: Connection) -> Iterator[str]:
    made = select(func.count()).where(moves.c.game_id == games.c.id).scalar_subquery()
    for row in copy.execute(select(games, made.label("moves")).where(games.c.phase != UNREADABLE)):
        try:
            dealt = table_from(row).dealt
        except NewerFormatError:
            continue
        except DamagedError:
            yield f"game {row.id} cannot be read"
        else:
            if (dealt.move_count if dealt else 0) != row.moves:
                yield f"game {row.id} does not match its moves"
