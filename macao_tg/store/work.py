from sqlalchemy import Connection

from macao_tg.model.policy import Policy
from macao_tg.store.agenda import Agenda
from macao_tg.store.bookkeeping import Bookkeeping
from macao_tg.store.directory import Directory
from macao_tg.store.games import Games
from macao_tg.store.ledger import Ledger
from macao_tg.store.outbox import Outbox


class Work:
    """One transaction: everything that a use case may read and write, at one moment."""

    def __init__(self, connection: Connection, now: float, policy: Policy) -> None:
        self.now = now
        self.policy = policy
        self.games = Games(connection, now, policy)
        self.agenda = Agenda(connection, now)
        self.directory = Directory(connection)
        self.ledger = Ledger(connection)
        self.outbox = Outbox(connection, now)
        self.bookkeeping = Bookkeeping(connection, now)
