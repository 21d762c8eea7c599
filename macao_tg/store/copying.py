"""What a backup and a restore share: a temporary database, and copying rows."""

import os
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, Table, insert, select

from macao_tg.store.connect import opened
from macao_tg.store.schema import allowances, backups, inbox, outbox, recent_taps

BATCH = 1000
ABANDONED_SECONDS = 600
# Unsent replies, unhandled updates and notes of backups would be out of date at a restore.
_NOT_COPIED = (
    "alembic_version",
    outbox.name,
    inbox.name,
    recent_taps.name,
    allowances.name,
    backups.name,
)


@contextmanager
def temporary_file(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. Any that a killed run left are deleted first."""
    for left in folder.glob(".macao-*.partial*"):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > ABANDONED_SECONDS:
                left.unlink()
    descriptor, name = tempfile.mkstemp(".partial", ".macao-", folder)
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def opened_without_log(file: Path, description: str) -> Iterator[Connection]:
    """A SQLite database that is one file, with no journal or write-ahead log beside it."""
    with opened(URL.create("sqlite", database=str(file)), description) as connection:
        with connection.begin():
            connection.exec_driver_sql("PRAGMA journal_mode=MEMORY")
        yield connection


def copy_rows(source: Connection, target: Connection, tables: Iterable[str]) -> dict[str, int]:
    counts = {}
    for name in sorted(set(tables).difference(_NOT_COPIED)):
        table = Table(name, MetaData(), autoload_with=target)
        rows = source.execute(select(table).execution_options(yield_per=BATCH)).mappings()
        counts[name] = 0
        for batch in rows.partitions():
            target.execute(insert(table), [dict(row) for row in batch])
            counts[name] += len(batch)
    return counts
