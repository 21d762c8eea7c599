"""Which process paints and runs the clocks: the only one on SQLite, an elected one otherwise."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL

from macao_tg.errors import OperatorError
from macao_tg.store.connect import POSTGRES_ARGUMENTS, sqlite_path
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.store import CHANNEL

LEADER_LOCK = 0x4D4143_02
CAMPAIGN_SECONDS = 0.5
PING_SECONDS = 1
# The server ends a leader's connection, and so frees its lock, after this much silence.
SILENCE_SECONDS = 6

log = logging.getLogger(__name__)


@contextmanager
def sole_use(url: URL) -> Iterator[None]:
    """Refuse a second process on one SQLite file. The lock dies with its holder."""
    path = sqlite_path(url)
    if path is None:
        yield
        return
    lock = FileLock(f"{path.resolve()}.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise OperatorError(
            f"another macao-tg is using {path}: stop it first. Replicas need PostgreSQL."
        ) from None
    except OSError as error:
        raise OperatorError(
            f"cannot write beside the database {path}: {error.strerror}. Check MACAO_DATABASE_URL."
        ) from None
    try:
        yield
    finally:
        lock.release()


class LeaderLock:
    """One spell as the leader of several replicas."""

    def __init__(self, connection: Any) -> None:
        self._connection = connection

    async def listen(
        self, table_changed: Callable[[int, int], None], letter_written: Callable[[int], None]
    ) -> None:
        """Pass on every replica's commits, until the connection and its lock are lost."""
        while True:
            async for notice in self._connection.notifies(timeout=PING_SECONDS):
                match notice.payload.split():
                    case ["table", table_id, revision]:
                        table_changed(int(table_id), int(revision))
                    case ["letter", chat_id]:
                        letter_written(int(chat_id))
            async with asyncio.timeout(SILENCE_SECONDS / 2):
                await self._connection.execute("SELECT 1")


@asynccontextmanager
async def elected(url: URL) -> AsyncIterator[LeaderLock]:
    """Wait for PostgreSQL's advisory lock and hold it."""
    import psycopg  # Loaded here, so that SQLite hosts do not pay for it in memory.

    address = url.set(drivername="postgresql").render_as_string(hide_password=False)
    try:
        connecting = psycopg.AsyncConnection.connect(address, autocommit=True, **POSTGRES_ARGUMENTS)
        async with await connecting as connection:
            await connection.execute(f"SET idle_session_timeout = '{SILENCE_SECONDS}s'")
            while True:
                cursor = await connection.execute("SELECT pg_try_advisory_lock(%s)", [LEADER_LOCK])
                if await cursor.fetchone() == (True,):
                    break
                await asyncio.sleep(CAMPAIGN_SECONDS)
            await connection.execute(f"LISTEN {CHANNEL}")
            log.info("This replica is now the leader")
            yield LeaderLock(connection)
    except (psycopg.Error, TimeoutError) as error:
        raise StoreUnavailableError(str(error).partition("\n")[0]) from None
