"""What a backup and a restore share: a database that a kill cannot leave, and copying rows."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from sqlalchemy import URL, Connection, MetaData, Table, insert, select

from macao_tg.store.connect import opened
from macao_tg.store.draft_files import Draft
from macao_tg.store.schema import backups, inbox, outbox, recent_taps

BATCH = 1000
# Unsent replies, unhandled updates and notes of backups would be out of date at a restore.
_NOT_COPIED = ("alembic_version", outbox.name, inbox.name, recent_taps.name, backups.name)


@contextmanager
def opened_nameless(draft: Draft, description: str) -> Iterator[Connection]:
    """The empty draft as a SQLite database, which loses its name before it holds any data."""
    with opened(URL.create("sqlite", database=str(draft.path)), description) as connection:
        # SQLite needs the name only to open the file, unless it keeps a journal beside it.
        with connection.begin():
            connection.exec_driver_sql("PRAGMA journal_mode=MEMORY")
            connection.exec_driver_sql("PRAGMA synchronous=OFF")
        draft.drop_name()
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
