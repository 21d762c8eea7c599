"""Bringing a database to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, func, select

from macao_tg.errors import OperatorError
from macao_tg.store.connect import opened, writing

MIGRATION_LOCK = 0x4D4143_01

_PACKAGE = Path(__file__).parents[1]
# The wheel carries the migrations inside the package; a checkout has them beside it.
_SCRIPTS = (_PACKAGE if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent) / "migrations"


def migrate(url: URL) -> None:
    with opened(url) as connection, writing(connection):
        upgrade(connection)


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Apply the missing migrations, inside the caller's transaction."""
    if connection.dialect.name == "postgresql":
        _check_encoding(connection)
        # Replicas that start together take turns, and the later ones find nothing to do.
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    revision_of(connection)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    command.upgrade(config, revision)


def revision_of(connection: Connection) -> str | None:
    """The database's schema revision. One that a newer release wrote is refused."""
    revision = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in ScriptDirectory(_SCRIPTS).walk_revisions()}
    if revision and revision not in known:
        raise OperatorError(
            f"the database was written by a newer release (schema {revision}):"
            " upgrade macao-tg, or restore a backup that this release made."
        )
    return revision


def newest_revision() -> str | None:
    return ScriptDirectory(_SCRIPTS).get_current_head()


def _check_encoding(connection: Connection) -> None:
    """SQL_ASCII keeps any bytes. Other encodings would refuse some players' names."""
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise OperatorError(
            f"the database's encoding, {encoding}, cannot hold every name: create one with"
            " ENCODING 'UTF8', and move any data to it with backup and restore."
        )
