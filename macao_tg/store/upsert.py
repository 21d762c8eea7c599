from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, CursorResult, Executable, Table

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

OnConflict = Callable[["postgresql.Insert | sqlite.Insert"], Executable]


class Upsert:
    """An INSERT ... ON CONFLICT, built on first use, so that only one dialect is loaded."""

    def __init__(self, table: Table, on_conflict: OnConflict) -> None:
        self._table = table
        self._on_conflict = on_conflict
        self._by_dialect: dict[str, Executable] = {}

    def run(self, connection: Connection, values: Any) -> CursorResult[Any]:
        return connection.execute(self.statement_for(connection), values)

    def statement_for(self, connection: Connection) -> Executable:
        dialect = connection.dialect.name
        if dialect not in self._by_dialect:
            insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(self._table)
            self._by_dialect[dialect] = self._on_conflict(insert)
        return self._by_dialect[dialect]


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
