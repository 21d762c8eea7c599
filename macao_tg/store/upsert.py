from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, CursorResult, Executable, Table
from sqlalchemy.dialects import postgresql, sqlite

OnConflict = Callable[[postgresql.Insert | sqlite.Insert], Executable]


class Upsert:
    """An INSERT ... ON CONFLICT, which SQLAlchemy builds separately for each database."""

    def __init__(self, table: Table, on_conflict: OnConflict) -> None:
        self._by_dialect = {
            "postgresql": on_conflict(postgresql.insert(table)),
            "sqlite": on_conflict(sqlite.insert(table)),
        }

    def run(self, connection: Connection, values: Any) -> CursorResult[Any]:
        """The result's `rowcount` says whether a row was written."""
        statement = self._by_dialect[connection.dialect.name]
        return connection.execute(statement, values, execution_options={"preserve_rowcount": True})


def replacing(table: Table) -> Upsert:
    """Insert a row, or overwrite the one that has its key."""
    return Upsert(
        table,
        lambda insert: insert.on_conflict_do_update(
            index_elements=list(table.primary_key),
            set_={c.name: insert.excluded[c.name] for c in table.c if not c.primary_key},
        ),
    )


def adding_once(table: Table) -> Upsert:
    """Insert a row unless one has its key."""
    return Upsert(table, lambda insert: insert.on_conflict_do_nothing())


def adding_up(table: Table, *totals: str) -> Upsert:
    """Insert a row, or add to these columns of the one that has its key."""
    return Upsert(
        table,
        lambda insert: insert.on_conflict_do_update(
            index_elements=list(table.primary_key),
            set_={total: table.c[total] + insert.excluded[total] for total in totals},
        ),
    )
