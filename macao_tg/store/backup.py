"""Making a backup, which is itself a SQLite database, at the schema of its source."""

import os
from pathlib import Path

from sqlalchemy import URL, Connection, inspect

from macao_tg.errors import OperatorError
from macao_tg.store.connect import describe, opened_if_there, sqlite_is_whole, writing
from macao_tg.store.copying import copy_rows, opened_without_log, temporary_file
from macao_tg.store.migrate import revision_of, upgrade


def back_up(source_url: URL, file: Path) -> dict[str, int]:
    """Write one consistent moment of a database, even a busy one. Return its row counts."""
    try:
        if file.exists():
            raise OperatorError(f"{file} already exists: choose another name.")
        with temporary_file(file.parent) as draft:
            counts = _fill(draft, source_url, f"the new backup {file}")
            # `os.replace` would overwrite a file made meanwhile. This fails if there is one.
            file.touch(0o600, exist_ok=False)
            os.replace(draft, file)
    except OSError as error:
        raise OperatorError(f"cannot write {file}: {error.strerror}.") from None
    return counts


def _fill(draft: Path, source_url: URL, name: str) -> dict[str, int]:
    with opened_without_log(draft, name) as target:
        with opened_if_there(source_url) as source, writing(target):
            _begin_snapshot(source)
            revision = revision_of(source)
            if revision is None:
                raise OperatorError(f"{describe(source_url)} holds no macao-tg data.")
            upgrade(target, revision)
            counts = copy_rows(source, target, inspect(target).get_table_names())
        if not sqlite_is_whole(target):
            raise OperatorError(f"{name} came out damaged: check that its disk is sound.")
    return counts


def _begin_snapshot(source: Connection) -> None:
    if source.dialect.name == "sqlite":
        source.exec_driver_sql("BEGIN")
    else:
        source.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        source.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
