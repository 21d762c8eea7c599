"""Connections to SQLite or PostgreSQL, set up for durable and serial work."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

from macao_tg.errors import OperatorError

POSTGRES_CONNECTIONS = 4
# A dead server must fail a request in seconds, not hang it.
POSTGRES_ARGUMENTS: dict[str, Any] = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def make_engine(url: URL) -> Engine:
    # Parameters are hidden from errors because they hold hands.
    if sqlite_path(url):
        engine = create_engine(url, hide_parameters=True, isolation_level="AUTOCOMMIT")
        event.listen(engine, "connect", _prepare_sqlite)
    else:
        engine = create_engine(
            url,
            hide_parameters=True,
            pool_size=POSTGRES_CONNECTIONS,
            connect_args=POSTGRES_ARGUMENTS,
        )
        event.listen(engine, "connect", _prepare_postgres)
    return engine


@contextmanager
def writing(connection: Connection) -> Iterator[Connection]:
    """A transaction that, on SQLite, takes the write lock before it reads."""
    with connection.begin():
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection


@contextmanager
def opened(url: URL) -> Iterator[Connection]:
    """One connection for a command, whose database faults reach the operator as one line."""
    engine = make_engine(url)
    try:
        with engine.connect() as connection:
            yield connection
    except DBAPIError as error:
        raise OperatorError(
            f"cannot use the database {describe(url)}: {cause_of(error).rstrip('.')}."
            " Check MACAO_DATABASE_URL, and that the database is running and writable."
        ) from None
    finally:
        engine.dispose()


def sqlite_is_whole(connection: Connection) -> bool:
    return bool(connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok")


def describe(url: URL) -> str:
    return str(sqlite_path(url) or url.set(drivername="postgresql", query={}))


def cause_of(error: DBAPIError) -> str:
    """The driver's first line. Later ones can quote a row."""
    return str(error.orig).strip().partition("\n")[0]


def _prepare_sqlite(connection: Any, _: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _prepare_postgres(connection: Any, _: object) -> None:
    # A frozen replica must not keep a game locked.
    connection.execute("SET lock_timeout = '10s'; SET idle_in_transaction_session_timeout = '15s'")
    connection.commit()
