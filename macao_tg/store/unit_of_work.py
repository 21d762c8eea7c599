from sqlalchemy import Connection

from macao_tg.model.config import GameConfig
from macao_tg.store.chats import Chats
from macao_tg.store.deadlines import Deadlines
from macao_tg.store.erasures import Erasures
from macao_tg.store.games import Games
from macao_tg.store.inbox import Inbox
from macao_tg.store.moments import Moments
from macao_tg.store.outbox import Outbox
from macao_tg.store.people import People
from macao_tg.store.results import Results
from macao_tg.store.seen_updates import SeenUpdates


class UnitOfWork:
    """One transaction at one moment. It saves the tables that changed, unless it fails."""

    def __init__(self, connection: Connection, now: float, config: GameConfig) -> None:
        self.now = now
        self.config = config
        self.games = Games(connection, now, config)
        self.deadlines = Deadlines(connection, now)
        self.chats = Chats(connection)
        self.people = People(connection)
        self.results = Results(connection)
        self.erasures = Erasures(connection)
        self.inbox = Inbox(connection, now)
        self.outbox = Outbox(connection, now)
        self.seen_updates = SeenUpdates(connection, now)
        self.moments = Moments(connection)
