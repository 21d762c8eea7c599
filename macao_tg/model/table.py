"""A table: one game from its lobby to its result."""

import secrets
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, NamedTuple

from engine.cards import Card
from engine.events import Event
from engine.game import Game
from engine.rules import Rules
from engine.scoring import Score, scores
from macao_tg.computer.levels import Level
from macao_tg.model.delivery import Delivery, PanelSlot, Slot, SlotKey
from macao_tg.model.people import Person, is_private
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.setup import LONGEST_FAST_CLOCK, Option, Setup
from macao_tg.model.story import Story
from macao_tg.model.turn_clock import AwaitingScreen, Paused, TurnClock

TIMEOUTS_TO_BE_ABSENT = 2
SHORT_TURN_SECONDS = 15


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
    GAVE_WAY = "gave_way"
    NO_PEOPLE = "no_people"


class MoveCause(StrEnum):
    PLAYER = "player"
    TIMEOUT = "timeout"
    REMOVED = "removed"
    LEFT_GROUP = "left_group"


class LoggedMove(NamedTuple):
    cause: MoveCause
    events: tuple[Event, ...]


class FormerPlayer(NamedTuple):
    """Someone who began a match, and has no seat in this deal."""

    person: Person
    match_points: int
    was_removed: bool


class Series(NamedTuple):
    """A match of several deals. Each deal is a table of its own."""

    deals: int
    number: int = 1
    """Which deal this table is."""
    is_over: bool = False
    winner: int | None = None
    """A seat's number. A match that was stopped has none."""
    former_players: tuple[FormerPlayer, ...] = ()


@dataclass(slots=True)
class Seat:
    """A player. It holds no cards, so screens may see every seat."""

    person: Person
    level: Level | None = None
    """Set for a computer player."""
    panel: PanelSlot = field(default_factory=PanelSlot)
    notice: Slot | None = None
    """Set if they are told of each turn in private chat, while their panel is in the group."""
    known_tips: list[str] = field(default_factory=list)
    chosen_language: str = ""
    """A copy of their choice, so that a move need not look it up."""
    timeouts: int = 0
    timeouts_in_a_row: int = 0
    votes_to_stop: bool = False
    departure: MoveCause | None = None
    said_macao: bool = False
    wrong_catch_at: float | None = None
    last_card: Card | None = None
    """The card that they went out with."""
    pays_walkover: bool | None = None
    """For a leaver, once it is known: whether a walkover earns the others points for them."""
    is_away: bool = False
    """The computer plays for them until they are back."""
    has_short_turns: bool = False
    """They have done nothing since a timeout."""
    match_points: int = 0
    """From the deals that are over."""
    last_place: int = 0
    """In the match's latest deal. It settles a tie."""
    is_ready: bool = False
    """For the match's next deal."""
    has_left_group: bool = False
    is_kept_out: bool = False
    """They may play the cards that they hold, but no further deal."""

    @property
    def played_by(self) -> Level | None:
        """The computer that makes this seat's moves, if one does."""
        return Level.EASY if self.is_away else self.level

    @property
    def is_absent(self) -> bool:
        """They have missed their last turns, and have not asked the computer to play."""
        return not self.is_away and self.timeouts_in_a_row >= TIMEOUTS_TO_BE_ABSENT

    @property
    def own_language(self) -> str:
        return self.chosen_language or self.person.app_language


@dataclass(slots=True)
class Lobby:
    kind: ClassVar = "lobby"
    touched_at: float
    invited: list[Person] = field(default_factory=list)
    banned: list[int] = field(default_factory=list)
    """Those removed from it. This lasts as long as the lobby, even for someone forgotten."""
    changed_at: float | None = None
    """When its rules or clock last changed while a guest was seated."""
    held: dict[int, float] = field(default_factory=dict)
    """By id, the invited people for whom a seat is kept, and until when."""
    opening_order: list[int] = field(default_factory=list)
    """After an earlier game: its players' ids round the table, from whoever opens next."""
    last_host_id: int | None = None


@dataclass(slots=True)
class Dealt:
    game: Game = field(repr=False)
    deck: tuple[Card, ...] = field(repr=False)
    move_count: int
    log: list[LoggedMove]
    """The last few moves."""


@dataclass(slots=True)
class Running(Dealt):
    kind: ClassVar = "running"
    clock: TurnClock
    turn_began_at: float
    drawn: dict[int, tuple[Card, ...]] = field(default_factory=dict, repr=False)
    """By seat, the cards drawn since that seat last played."""
    choosing: tuple[Card, ...] = field(default=(), repr=False)
    """The cards for which the mover is naming a suit or rank."""
    picked: tuple[Card, ...] = field(default=(), repr=False)
    """The cards that the mover has picked so far, to lay together."""
    is_armed: bool = False
    """The mover says "Macao!" if their play leaves them one card."""
    catcher: int | None = None
    """The computer's seat that has noticed a missed "Macao!"."""


@dataclass(slots=True)
class Outcome(Dealt):
    scores: list[Score]
    """As they were given when the game ended."""
    story: Story | None = None
    """`None` if the game counted for nobody."""


def scores_due(game: Game) -> list[Score]:
    """Everyone's score for a finished game, and only the leavers' for a cancelled one."""
    return [score for score in scores(game) if game.ending or score.seat in game.left]


@dataclass(slots=True)
class Closed:
    kind: ClassVar = "closed"
    ended_at: float
    stop_reason: StopReason | None
    outcome: Outcome | None
    """`None` if the cards were never dealt."""
    admin: Person | None = None
    """The one who stopped it."""


def new_table_id() -> int:
    """Random, so that a button from before a restore cannot name someone else's new game."""
    return secrets.randbits(52)


@dataclass(slots=True)
class Table:
    id: int
    chat_id: int
    topic: int
    """The forum topic that it was opened in, or 0."""
    title: str
    language: str
    rules: Rules
    turn_seconds: int
    opened_at: float
    state: Lobby | Running | Closed
    seats: list[Seat] = field(default_factory=list)
    delivery: Delivery = field(default_factory=Delivery)
    choices: dict[Option, str] = field(default_factory=dict)
    """What its hosts chose over the group's defaults."""
    defaults_revision: int = 0
    """That of the defaults over which they chose."""
    is_guided: bool = False
    """It is the guided first game, and has kept to its script."""
    series: Series | None = None
    host_seat: int = 0
    """Where the host sat at the deal. Seat 0 is always the one that opens."""
    queue: list[Person] = field(default_factory=list)
    """Those who asked for the next game. They keep their place in it until they are dealt in."""
    next_id: int | None = None
    """The table that followed it: a match's next deal, or a rematch."""
    revision: int = 0
    """How many times it has been stored."""

    @property
    def phase(self) -> Phase:
        if isinstance(self.state, Closed):
            return Phase.FINISHED if self.game and self.game.ending else Phase.CANCELLED
        return Phase.LOBBY if isinstance(self.state, Lobby) else Phase.PLAYING

    @property
    def is_open(self) -> bool:
        return not isinstance(self.state, Closed)

    @property
    def is_solo(self) -> bool:
        """A game against the computer in private chat, which has no public message."""
        return is_private(self.chat_id)

    @property
    def is_practice(self) -> bool:
        return any(seat.level for seat in self.seats)

    @property
    def is_between_deals(self) -> bool:
        """A match's later deal waits for its players in the state of a lobby."""
        return isinstance(self.state, Lobby) and self.series is not None and self.series.number > 1

    @property
    def is_gathering(self) -> bool:
        return isinstance(self.state, Lobby) and not self.is_between_deals

    @property
    def setup(self) -> Setup:
        return Setup(self.language, self.turn_seconds, self.rules)

    @property
    def dealt(self) -> Dealt | None:
        if isinstance(self.state, Closed):
            return self.state.outcome
        return self.state if isinstance(self.state, Running) else None

    @property
    def game(self) -> Game | None:
        return dealt.game if (dealt := self.dealt) else None

    @property
    def mover(self) -> Seat | None:
        return self.seats[self.state.game.turn] if isinstance(self.state, Running) else None

    @property
    def host(self) -> Seat | None:
        """The first person who has not left, so that hosting passes on by itself."""
        return next((s for s in self.seats_from_host if s.person.id > 0 and not s.departure), None)

    @property
    def seats_from_host(self) -> list[Seat]:
        return self.seats[self.host_seat :] + self.seats[: self.host_seat]

    @property
    def waiting(self) -> list[Person]:
        """Those in the queue who have no seat in this lobby yet, and none kept for them."""
        if not isinstance(self.state, Lobby):
            return self.queue
        return [p for p in self.queue if not (self.seat_of(p.id) or p.id in self.state.held)]

    @property
    def seconds_for_this_turn(self) -> int:
        is_fast = self.turn_seconds <= LONGEST_FAST_CLOCK
        is_short = is_fast and (mover := self.mover) and mover.has_short_turns
        return SHORT_TURN_SECONDS if is_short else self.turn_seconds

    @property
    def people_holding_cards(self) -> list[Seat]:
        hands = game.hands if (game := self.game) else ()
        return [s for s, hand in zip(self.seats, hands, strict=False) if hand and not s.level]

    @property
    def voters(self) -> list[Seat]:
        """Those who must all agree to stop it."""
        if self.dealt:
            return self.people_holding_cards
        return [seat for seat in self.seats if not seat.level]

    @property
    def former_players(self) -> list[Person]:
        return [former.person for former in self.series.former_players] if self.series else []

    @property
    def story(self) -> Story | None:
        return dealt.story if isinstance(dealt := self.dealt, Outcome) else None

    def has_stake(self, person_id: int | None) -> bool:
        """They have a seat, even with no cards, or had one earlier in this match."""
        return any(
            p.id == person_id for p in (*(s.person for s in self.seats), *self.former_players)
        )

    def is_shut_out(self, seat: Seat) -> bool:
        """They have gone from the group and hold no cards, so they may see only their result."""
        return (seat.has_left_group or seat.is_kept_out) and seat not in self.people_holding_cards

    def require_open(self) -> None:
        if not self.is_open:
            raise RefusedError(Refusal.OVER)

    def require_lobby(self) -> Lobby:
        self.require_open()
        if not isinstance(self.state, Lobby):
            raise RefusedError(Refusal.ALREADY_DEALT)
        return self.state

    def require_running(self) -> Running:
        self.require_open()
        if not isinstance(self.state, Running):
            raise RefusedError(Refusal.NOT_DEALT)
        return self.state

    def seat_of(self, person_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.person.id == person_id), None)

    def language_of(self, seat: Seat | None) -> str:
        """The language of what only that player sees."""
        return (seat and seat.own_language) or self.language

    def number_of(self, seat: Seat) -> int:
        return next(number for number, other in enumerate(self.seats) if other is seat)

    def slot_of(self, key: SlotKey) -> Slot | None:
        if key.person_id is None:
            return self.delivery.public
        if seat := self.seat_of(key.person_id):
            return seat.notice if key.is_notice else seat.panel
        return None

    def people_ids(self) -> set[int]:
        """Every Telegram user that this table names."""
        ids = {*(seat.person.id for seat in self.seats), *self.delivery.mentions}
        ids.update(old.receiver_id or old.chat_id for old in self.delivery.messages_to_delete)
        ids.update(person.id for person in (*self.queue, *self.former_players))
        if isinstance(lobby := self.state, Lobby):
            ids.update([person.id for person in lobby.invited], lobby.banned, lobby.opening_order)
        elif story := self.story:
            ids.update(person.id for person in story.people)
        if isinstance(self.state, Closed) and self.state.admin:
            ids.add(self.state.admin.id)
        return {person_id for person_id in ids if person_id > 0}

    def note_present(self, seat: Seat) -> None:
        """They have acted, so the seat is theirs again, with whole turns."""
        if self.is_open and (seat.is_away or seat.has_short_turns):
            seat.is_away = seat.has_short_turns = False
            if isinstance(self.state, Running) and self.state.catcher == self.number_of(seat):
                self.state.catcher = None

    def restart_clock(self, now: float) -> None:
        """Give the mover a whole turn, counted from when they can see it."""
        if isinstance(self.state, Running):
            is_computer = self.seats[self.state.game.turn].played_by
            is_paused = self.delivery.public.unreachable and not is_computer
            self.state.clock = Paused(now) if is_paused else AwaitingScreen(now)
            self.state.turn_began_at = now
