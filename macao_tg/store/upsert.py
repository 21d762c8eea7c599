from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, CursorResult, Executable, Table
from sqlalchemy.dialects import postgresql, sqlite

Insert = postgresql.Insert | sqlite.Insert


class Upsert:
    """An INSERT ... ON CONFLICT, built once for each database."""

    def __init__(self, table: Table, on_conflict: Callable[[Insert], Executable]) -> None:
        self._by_dialect = {
            "sqlite": on_conflict(sqlite.insert(table)),
            "postgresql": on_conflict(postgresql.insert(table)),
        }

    def run(self, connection: Connection, values: Any) -> CursorResult[Any]:
        return connection.execute(self._by_dialect[connection.dialect.name], values)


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
    """Insert a row unless one has its key. The result's `rowcount` says which."""
    return Upsert(
        table,
        lambda insert: insert.on_conflict_do_nothing().execution_options(preserve_rowcount=True),
    )


def adding_up(table: Table, *totals: str) -> Upsert:
    """Insert a row, or add to these columns of the one that has its key."""
    return Upsert(
        table,
        lambda insert: insert.on_conflict_do_update(
            index_elements=list(table.primary_key),
            set_={total: table.c[total] + insert.excluded[total] for total in totals},
        ),
    )
