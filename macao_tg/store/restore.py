"""Filling an empty database from a backup, wholly or not at all."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, inspect, literal, select
from sqlalchemy.exc import DataError, IntegrityError

from macao_tg.errors import OperatorError
from macao_tg.store.backup_check import upgrade_and_find_damage
from macao_tg.store.connect import create_private_file, describe, opened, writing
from macao_tg.store.copying import copy_rows, opened_without_log, temporary_file
from macao_tg.store.leader_lock import sole_use
from macao_tg.store.migrate import upgrade
from macao_tg.store.schema import allowances, backups, metadata, moments, recent_taps

_NOT_DATA = {moments.name, recent_taps.name, allowances.name, backups.name}
# In SQLite's file header, these two bytes say that the file has no write-ahead log.
_LOG_FLAGS_AT, _NO_LOG = 18, b"\1\1"


def restore(file: Path, target_url: URL) -> dict[str, int]:
    """Return the row counts."""
    with _temporary_copy(file) as source:
        if damage := upgrade_and_find_damage(source):
            raise _damaged(file, damage)
        create_private_file(target_url)
        with sole_use(target_url), opened(target_url) as target, writing(target):
            if _holds_data(target):
                raise OperatorError(
                    f"{describe(target_url)} already holds data, and restore never"
                    " overwrites: point MACAO_DATABASE_URL at an empty database."
                )
            upgrade(target)
            target.execute(moments.delete())
            try:
                return copy_rows(source, target, metadata.tables)
            except (DataError, IntegrityError):
                raise _damaged(file, "some rows are repeated or out of range") from None


@contextmanager
def _temporary_copy(file: Path) -> Iterator[Connection]:
    """An older backup is migrated, and that must not change the file itself."""
    with file.open("rb") as original, ExitStack() as stack:
        try:
            folder = Path(tempfile.gettempdir())
            draft = stack.enter_context(temporary_file(folder))
            description = f"a temporary copy of {file} in {folder}"
            copy = stack.enter_context(opened_without_log(draft, description))
            # It is filled once it is open, so that `upgrade_and_find_damage` meets any damage.
            with draft.open("wb") as content:
                shutil.copyfileobj(original, content)
                content.seek(_LOG_FLAGS_AT)
                content.write(_NO_LOG)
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
