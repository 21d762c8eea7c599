from sqlalchemy import Connection

from macao_tg.model.config import GameConfig
from macao_tg.store.allowances import Allowances
from macao_tg.store.backup_notes import BackupNotes
from macao_tg.store.chats import Chats
from macao_tg.store.deadlines import Deadlines
from macao_tg.store.erasures import Erasures
from macao_tg.store.former_members import FormerMembers
from macao_tg.store.games import Games
from macao_tg.store.host_choices import HostChoices
from macao_tg.store.inbox import Inbox
from macao_tg.store.kept_out import KeptOut
from macao_tg.store.lobby_requests import LobbyRequests
from macao_tg.store.moments import Moments
from macao_tg.store.notices import Notice
from macao_tg.store.outbox import Outbox
from macao_tg.store.people import People
from macao_tg.store.practice_records import PracticeRecords
from macao_tg.store.recent_taps import RecentTaps
from macao_tg.store.results import Results
from macao_tg.store.seen_updates import SeenUpdates
from macao_tg.store.walkovers import Walkovers


class UnitOfWork:
    """One transaction at one moment. It saves the tables that changed, unless it fails."""

    def __init__(self, connection: Connection, now: float, config: GameConfig) -> None:
        self.now = now
        self.config = config
        self.must_empty_log = False
        """Set it after erasing, since SQLite's write-ahead log keeps old copies of pages."""
        self.notices: list[Notice] = []
        """For other replicas, besides the news of what has changed."""
        self.games = Games(connection, now, config)
        self.deadlines = Deadlines(connection, now)
        self.chats = Chats(connection)
        self.people = People(connection)
        self.results = Results(connection)
        self.practice = PracticeRecords(connection)
        self.erasures = Erasures(connection)
        self.host_choices = HostChoices(connection)
        self.kept_out = KeptOut(connection)
        self.former_members = FormerMembers(connection)
        self.lobby_requests = LobbyRequests(connection, now)
        self.walkovers = Walkovers(connection)
        self.recent_taps = RecentTaps(connection, now)
        self.allowances = Allowances(connection, now)
        self.inbox = Inbox(connection, now)
        self.outbox = Outbox(connection, now)
        self.seen_updates = SeenUpdates(connection, now)
        self.backups = BackupNotes(connection)
        self.moments = Moments(connection)
