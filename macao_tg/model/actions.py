"""What a person can ask for, in the chat or at the card table."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from engine.cards import Card
from engine.moves import TurnMove
from macao_tg.computer.levels import Level
from macao_tg.model.messages import Thread
from macao_tg.model.people import Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.seat import Seat
from macao_tg.model.setup import Choices
from macao_tg.model.table import Table


class Actor(NamedTuple):
    """Whoever asks."""

    person: Person | None
    """`None` for an anonymous admin or a channel."""
    is_admin: Callable[[], bool] = lambda: False
    """It may take a call to Telegram, so ask it last."""
    chat_id: int = 0
    """Where they ask, or 0 at the card table."""
    thread: Thread = Thread()

    @property
    def id(self) -> int | None:
        return self.person.id if self.person else None

    @property
    def named(self) -> Person:
        if self.person is None:
            raise RefusedError(Refusal.ANONYMOUS)
        return self.person


class Do(StrEnum):
    """The actions that need no details. The card table asks for one by its value."""

    OPEN_LOBBY = "openLobby"
    NEW_GAME = "newGame"
    """Open a lobby or, if a table is open here, `QUEUE` at it. So does `REMATCH`."""
    REMATCH = "rematch"
    PLAY_FRIEND = "playFriend"
    """Open a lobby that has a link, and no group."""
    PLAY_DAILY = "daily"
    WEEKLY = "weekly"
    """Put one's name down for the group's weekly game."""
    SECOND_TABLE = "secondTable"
    """Open a lobby beside a table that is full or dealt, or join the one that is there."""
    TELL_ME = "tellMe"
    JOIN = "join"
    """Take a seat in a lobby or, if none is free, wait for the next game."""
    QUEUE = "queue"
    """The same at a table in any state."""
    DECLINE = "decline"
    SEE_OPTIONS = "options"
    START = "start"
    QUICK_START = "quickStart"
    """Start, and end this one game or match's deals when the first player is out."""
    CANCEL = "cancel"
    READY = "ready"
    LEAVE = "leave"
    LEAVE_UNFINED = "leaveLobby"
    """Give up a seat before a deal. In a lobby it also does what `DECLINE` does."""
    STOP = "stop"
    PLAY_ON = "playOn"
    STEP_AWAY = "away"
    COME_BACK = "back"
    SAY_MACAO = "macao"
    CATCH = "catch"
    HINT = "hint"


@dataclass(frozen=True)
class PlayAlone:
    levels: tuple[Level, ...]
    """Without any it is the guided game."""


@dataclass(frozen=True)
class SetDeals:
    deals: int
    """1 for a single game."""


@dataclass(frozen=True)
class AddComputer:
    level: Level


@dataclass(frozen=True)
class Choose:
    changes: Choices | None
    """`None` goes back to the group's defaults."""


@dataclass(frozen=True)
class Remove:
    person_id: int


@dataclass(frozen=True)
class MakeMove:
    turn: int
    move: TurnMove = field(repr=False)


Action = Do | PlayAlone | SetDeals | AddComputer | Choose | Remove | MakeMove


def kind_of(action: Action) -> object:
    return action if isinstance(action, Do) else type(action)


@dataclass(slots=True)
class Done:
    """What came of an action."""

    action: Action
    table: Table | None
    """The one that it applied to, or opened."""
    needs_yes: bool = False
    """Nothing has been done, since it cannot be undone and has not been confirmed."""
    is_new_table: bool = False
    drawn: tuple[Card, ...] = ()
    caught: Seat | None = None
    hint: TurnMove | None = None
    will_be_told: bool = False
    next_weekly: datetime | None = None
    """Set if their name is now down for it."""
