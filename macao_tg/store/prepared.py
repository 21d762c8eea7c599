"""The few statements of every tap, run straight on the driver, for a third of the CPU."""

from collections import namedtuple
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from sqlalchemy import ClauseElement, Connection, Select
from sqlalchemy.exc import DBAPIError

from macao_tg.store.upsert import Upsert

T = TypeVar("T")
Values = Mapping[str, object]


class Prepared:
    """SQLAlchemy writes its SQL, once. Nothing converts its values: only numbers and text."""

    def __init__(self, statement: ClauseElement | Upsert) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], tuple[str, dict[str, Any], list[str] | None]] = {}

    def run(self, connection: Connection, values: Values) -> int:
        """Return the number of rows changed. The connection must be in a transaction already."""
        return self._execute(connection, values, lambda cursor: int(cursor.rowcount))

    def _execute(self, connection: Connection, values: Values, read: Callable[[Any], T]) -> T:
        key = (connection.dialect.name, *values)
        if key not in self._compiled:
            self._compiled[key] = self._compile(connection, list(values))
        sql, constants, order = self._compiled[key]
        named = {**constants, **values}
        driver: Any = connection.connection.dbapi_connection
        try:
            return read(driver.execute(sql, [named[name] for name in order] if order else named))
        except driver.Error as error:
            # Without the values, which may hold hands.
            raise DBAPIError.instance(sql, None, error, driver.Error) from error

    def _compile(self, connection: Connection, names: list[str]) -> Any:
        statement: Any = self._statement
        if isinstance(statement, Upsert):
            statement = statement.statement_for(connection)
        compiled = statement.compile(dialect=connection.dialect, column_keys=names)
        return str(compiled), compiled.params, compiled.positiontup


class PreparedQuery(Prepared):
    def __init__(self, query: Select[Any]) -> None:
        super().__init__(query)
        self._row: Any = namedtuple("Row", query.selected_columns.keys())  # type: ignore[misc]

    def first(self, connection: Connection, values: Values) -> Any:
        rows = self._execute(connection, values, lambda cursor: cursor.fetchall())
        return self._row(*rows[0]) if rows else None
