"""A table: one game from its lobby to its result.

It is stored as one JSON document, so these field names are a storage format. Add a field only
with a default, and rename none without a migration.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import Field, PlainSerializer, PlainValidator

from engine import saving
from engine.events import Event
from engine.game import Game
from engine.rules import Rules, parse_rules, write_rules
from macao_tg.computer.levels import Level
from macao_tg.model.messages import Address, Slot, Thread
from macao_tg.model.people import Person, is_private

StoredGame = Annotated[Game, PlainValidator(saving.load), PlainSerializer(saving.save)]
StoredRules = Annotated[Rules, PlainValidator(parse_rules), PlainSerializer(write_rules)]
OWN_COLUMN = Field(exclude=True)


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class StopReason(StrEnum):
    """Why a table closed, when the cards did not decide it."""

    AGREED = "agreed"
    BY_ADMIN = "by_admin"
    CALLED_OFF = "called_off"
    IDLE = "idle"
    NO_PEOPLE = "no_people"


class MoveCause(StrEnum):
    """What made a move happen."""

    PLAYER = "player"
    TIMEOUT = "timeout"
    REMOVED = "removed"
    LEFT_GROUP = "left_group"


class Menu(StrEnum):
    MORE = "more"
    LEAVE = "leave"


class Entry(NamedTuple):
    cause: MoveCause
    events: tuple[Event, ...]


@dataclass(slots=True)
class Seat:
    """A player. It holds no cards, so screens may see every seat."""

    person: Person
    level: Level | None = None
    """Set for a computer player."""
    in_private: bool = False
    panel: Slot = field(default_factory=Slot)
    private_thread: Thread = field(default_factory=Thread)
    under_post: int = 0
    """The public message that an ephemeral panel was sent after, counted as `post.posted` is."""
    menu: Menu | None = None
    has_pressed_panel: bool = False
    asked_for_cards_at: float | None = None
    timeouts: int = 0
    timeouts_in_a_row: int = 0
    votes_to_stop: bool = False
    departure: MoveCause | None = None


@dataclass(slots=True)
class Table:
    id: int
    chat_id: int
    thread_id: int
    """The forum topic, or 0."""
    title: str
    language: str
    rules: StoredRules
    turn_seconds: int
    opened_at: float
    phase: Phase = Phase.LOBBY
    seats: list[Seat] = field(default_factory=list)
    invited: list[Person] = field(default_factory=list)
    banned: list[int] = field(default_factory=list)
    """Those removed from the lobby. It lasts as long as the lobby, even for someone forgotten."""
    ended_at: float | None = None
    closure: StopReason | None = None

    deck: str = field(default="", repr=False)
    game: StoredGame | None = field(default=None, repr=False)
    drawn: dict[int, str] = field(default_factory=dict, repr=False)
    """By seat, the cards drawn since that seat last played."""
    choosing: str | None = field(default=None, repr=False)
    """The card for which the player to move is picking a suit or rank."""
    position: int = 0
    """The number of moves made."""
    log: list[Entry] = field(default_factory=list)
    reminded: bool = False

    post: Slot = field(default_factory=Slot)
    moved_to: Thread | None = None
    """Where the table is shown, if not simply in its topic."""
    mentions: list[int] = field(default_factory=list)
    litter: list[Address] = field(default_factory=list)
    """Replaced messages that are still to be deleted."""

    revision: Annotated[int, OWN_COLUMN] = 0
    clock_from: Annotated[float | None, OWN_COLUMN] = None
    """When the wait began. In a game it is unset until the player has been shown their turn."""

    @property
    def is_open(self) -> bool:
        return self.ended_at is None

    @property
    def is_solo(self) -> bool:
        """A game against the computer in private chat, which has no public message."""
        return is_private(self.chat_id)

    @property
    def thread(self) -> Thread:
        return self.moved_to or Thread(self.thread_id)

    @property
    def is_practice(self) -> bool:
        return any(seat.level for seat in self.seats)

    @property
    def dealt(self) -> Game:
        assert self.game, "the cards have not been dealt"
        return self.game

    @property
    def mover(self) -> Seat | None:
        return self.seats[self.dealt.turn] if self.phase is Phase.PLAYING else None

    @property
    def host(self) -> Seat | None:
        """The first person who has not left, so that hosting passes on by itself."""
        return next((s for s in self.seats if s.person.id > 0 and not s.departure), None)

    @property
    def people_holding_cards(self) -> list[Seat]:
        hands = self.dealt.hands
        return [s for s, hand in zip(self.seats, hands, strict=True) if hand and not s.level]

    @property
    def voters(self) -> list[Seat]:
        """Those whose agreement stops the game."""
        return [seat for seat in self.people_holding_cards if not seat.timeouts_in_a_row]

    def seat_of(self, person_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.person.id == person_id), None)

    def number_of(self, seat: Seat) -> int:
        return next(number for number, other in enumerate(self.seats) if other is seat)

    def slot_of(self, person_id: int | None) -> Slot | None:
        """A person's panel, or the public message for `None`."""
        if person_id is None:
            return self.post
        seat = self.seat_of(person_id)
        return seat.panel if seat else None

    def people_ids(self) -> set[int]:
        """Every Telegram user that this table names."""
        people = [*(seat.person for seat in self.seats), *self.invited]
        return {person.id for person in people if person.id > 0}.union(self.banned)

    def repost(self, *to_notify: Person) -> None:
        """Ask for a fresh public message, since an edit notifies nobody."""
        unsent = self.mentions if self.post.wanted > self.post.posted else []
        self.mentions = sorted({*unsent, *(person.id for person in to_notify if person.id > 0)})
        self.post.wanted += 1

    def place(self, slot: Slot, address: Address | None) -> None:
        """Show a screen in another message, or in none, and have the old one deleted."""
        if slot.address and slot.address != address:
            self.litter.append(slot.address)
        slot.address = address
