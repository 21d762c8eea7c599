"""Copies of the data. A backup is itself a SQLite database, at the schema of its source."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, insert, inspect, literal, select
from sqlalchemy import Table as SqlTable
from sqlalchemy.exc import DataError, IntegrityError

from macao_tg.errors import OperatorError
from macao_tg.store.backup_check import upgrade_and_find_damage
from macao_tg.store.connect import describe, opened, opened_if_there, sqlite_is_whole, writing
from macao_tg.store.draft_files import Draft, draft_in, publish
from macao_tg.store.leader_lock import sole_use
from macao_tg.store.migrate import revision_of, upgrade
from macao_tg.store.schema import backups, inbox, metadata, moments, outbox, recent_taps

BATCH = 1000
# Unsent replies, unhandled updates and notes of backups would be out of date at a restore.
_NOT_COPIED = ("alembic_version", outbox.name, inbox.name, recent_taps.name, backups.name)
_NOT_DATA = {moments.name, recent_taps.name, backups.name}


def back_up(source_url: URL, file: Path) -> dict[str, int]:
    """Write one consistent moment of a database, even a busy one. Return its row counts."""
    try:
        if file.exists():
            raise OperatorError(f"{file} already exists: choose another name.")
        with draft_in(file.parent) as draft:
            counts = _fill(draft, source_url, f"the new backup {file}")
            publish(draft.content, file)
    except OSError as error:
        raise OperatorError(f"cannot write {file}: {error.strerror}.") from None
    return counts


def _fill(draft: Draft, source_url: URL, name: str) -> dict[str, int]:
    with opened(_url(draft.path), name) as target:
        # SQLite needs the name only to open the file, unless it keeps a journal beside it.
        with target.begin():
            target.exec_driver_sql("PRAGMA journal_mode=MEMORY")
            target.exec_driver_sql("PRAGMA synchronous=OFF")
        draft.drop_name()
        with opened_if_there(source_url) as source, writing(target):
            _begin_snapshot(source)
            revision = revision_of(source)
            if revision is None:
                raise OperatorError(f"{describe(source_url)} holds no macao-tg data.")
            upgrade(target, revision)
            counts = _copy(source, target, inspect(target).get_table_names())
        if not sqlite_is_whole(target):
            raise OperatorError(f"{name} came out damaged: check that its disk is sound.")
    return counts


def restore(file: Path, target_url: URL) -> dict[str, int]:
    """Fill an empty database from a backup, wholly or not at all. Return its row counts."""
    with _temporary_copy(file) as copy:
        name = f"a temporary copy of {file} in {copy.parents[1]}"
        if damage := upgrade_and_find_damage(_url(copy), name):
            raise _damaged(file, damage)
        with (
            opened(_url(copy), name) as source,
            sole_use(target_url),
            opened(target_url) as target,
            writing(target),
        ):
            if _holds_data(target):
                raise OperatorError(
                    f"{describe(target_url)} already holds data, and restore never"
                    " overwrites: point MACAO_DATABASE_URL at an empty database."
                )
            upgrade(target)
            target.execute(moments.delete())
            try:
                return _copy(source, target, metadata.tables)
            except (DataError, IntegrityError):
                raise _damaged(file, "some rows are repeated or out of range") from None


@contextmanager
def _temporary_copy(file: Path) -> Iterator[Path]:
    """An older backup is migrated, and that must not change the file itself."""
    with file.open("rb") as original, ExitStack() as stack:
        try:
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), "backup.db")
            with copy.open("wb") as duplicate:
                shutil.copyfileobj(original, duplicate)
        except OSError as error:
            raise OperatorError(
                f"cannot copy {file} to the temporary folder: {error.strerror}."
                " Free some space there, or set TMPDIR to another folder."
            ) from None
        yield copy


def _damaged(file: Path, damage: str) -> OperatorError:
    return OperatorError(f"{file} is not a macao-tg backup, or is damaged: {damage}. Use another.")


def _holds_data(connection: Connection) -> bool:
    """A database that the bot has only started on still counts as empty."""
    present = set(inspect(connection).get_table_names()) - _NOT_DATA
    return any(
        connection.scalar(select(literal(1)).select_from(table).limit(1))
        for name, table in metadata.tables.items()
        if name in present
    )


def _begin_snapshot(source: Connection) -> None:
    if source.dialect.name == "sqlite":
        source.exec_driver_sql("BEGIN")
    else:
        source.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        source.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")


def _copy(source: Connection, target: Connection, tables: Iterable[str]) -> dict[str, int]:
    counts = {}
    for name in sorted(set(tables).difference(_NOT_COPIED)):
        table = SqlTable(name, MetaData(), autoload_with=target)
        rows = source.execute(select(table).execution_options(yield_per=BATCH)).mappings()
        counts[name] = 0
        for batch in rows.partitions():
            target.execute(insert(table), [dict(row) for row in batch])
            counts[name] += len(batch)
    return counts


def _url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))
