from sqlalchemy import Connection

from macao_tg.model.config import GameConfig
from macao_tg.store.bookkeeping import Bookkeeping
from macao_tg.store.deadlines import Deadlines
from macao_tg.store.directory import Directory
from macao_tg.store.games import Games
from macao_tg.store.inbox import Inbox
from macao_tg.store.outbox import Outbox
from macao_tg.store.results import Results


class UnitOfWork:
    """One transaction: everything that a use case may read and write, at one moment."""

    def __init__(self, connection: Connection, now: float, config: GameConfig) -> None:
        self.now = now
        self.config = config
        self.games = Games(connection, now, config)
        self.deadlines = Deadlines(connection, now)
        self.directory = Directory(connection)
        self.results = Results(connection)
        self.inbox = Inbox(connection, now)
        self.outbox = Outbox(connection, now)
        self.bookkeeping = Bookkeeping(connection, now)
