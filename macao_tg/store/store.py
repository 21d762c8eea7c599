"""Transactions, run off the event loop."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import URL, Connection, func, select
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError

from macao_tg.clock import Clock
from macao_tg.model.config import GameConfig
from macao_tg.store.connect import POSTGRES_CONNECTIONS, cause_of, make_engine, sqlite_path, writing
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.unit_of_work import UnitOfWork

CHANNEL = "macao"
ATTEMPTS = 3

log = logging.getLogger(__name__)
T = TypeVar("T")


class Store:
    def __init__(self, url: URL, clock: Clock, config: GameConfig) -> None:
        self.url = url
        self.config = config
        self.failed_at: float | None = None
        self.after_commit: list[Callable[[UnitOfWork], None]] = []
        self._clock = clock
        self._engine = make_engine(url)
        self._is_shared = not sqlite_path(url)
        threads = POSTGRES_CONNECTIONS if self._is_shared else 1
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="store")
        self._connections: dict[int, Connection] = {}

    async def run(self, job: Callable[[UnitOfWork], T]) -> T:
        """Run the job in a transaction. It may run again, so it must touch nothing else."""
        loop = asyncio.get_running_loop()
        try:
            result, work = await loop.run_in_executor(self._threads, self._with_retries, job)
        except StoreUnavailableError as error:
            now = self._clock.now()
            if self.failed_at is None or now - self.failed_at > 10:
                log.error("The database is unavailable: %s", error)
            self.failed_at = now
            raise
        for listener in self.after_commit:
            listener(work)
        return result

    def close(self) -> None:
        self._threads.shutdown()
        for connection in self._connections.values():
            connection.close()
        self._engine.dispose()

    def _with_retries(self, job: Callable[[UnitOfWork], T]) -> tuple[T, UnitOfWork]:
        """A second try settles a lost race, a deadlock or a connection that had dropped."""
        attempts_left = ATTEMPTS
        while True:
            attempts_left -= 1
            try:
                return self._transact(job)
            except (DataError, ProgrammingError):
                raise
            except IntegrityError:
                if not attempts_left:
                    raise
            except DBAPIError as error:
                self._drop_connection()
                if not attempts_left:
                    raise StoreUnavailableError(cause_of(error)) from None

    def _transact(self, job: Callable[[UnitOfWork], T]) -> tuple[T, UnitOfWork]:
        thread = threading.get_ident()
        if thread not in self._connections:
            self._connections[thread] = self._engine.connect()
        with writing(self._connections[thread]) as connection:
            work = UnitOfWork(connection, self._clock.now(), self.config)
            result = job(work)
            work.games.flush()
            if self._is_shared:
                _announce(connection, work)
        return result, work

    def _drop_connection(self) -> None:
        if connection := self._connections.pop(threading.get_ident(), None):
            connection.invalidate()
            connection.close()


def _announce(connection: Connection, work: UnitOfWork) -> None:
    """Tell the leader, which may be another replica. PostgreSQL delivers these at commit."""
    news = [f"table {table.id} {table.revision}" for table in work.games.to_sync()]
    news += [f"letter {chat_id}" for chat_id in work.outbox.chats_written_to]
    for item in news:
        connection.execute(select(func.pg_notify(CHANNEL, item)))
