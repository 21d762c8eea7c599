"""The JSON document in which a table is stored.

Any change to these classes needs a higher `FORMAT` and a step in `upgrades.py`. A field is read
from, and given to, the model's attribute of the same name. What the leader's queries need or
change, such as the chat and the clock, is in columns beside the document.
"""

import json
from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    create_model,
)

from engine import saving
from engine.cards import parse_card, parse_cards
from engine.events import Event, Happened
from engine.game import Ending, Game
from engine.rules import Rules
from engine.scoring import Loss, Score
from macao_tg.computer.levels import Level
from macao_tg.model import table
from macao_tg.model.delivery import Chatter, Delivery, Menu, PanelSlot, Slot
from macao_tg.model.messages import Address, Thread
from macao_tg.model.people import Person
from macao_tg.model.setup import Option
from macao_tg.model.story import Change, Crown, Overtake, Story
from macao_tg.model.turn_clock import TurnClock
from macao_tg.store.errors import DamagedError, NewerFormatError
from macao_tg.store.upgrades import UPGRADES

FORMAT = 3

_PLAIN = {int, float, str, bool, type(None)}
_SIGNS_OF_A_NEWER_RELEASE = {"extra_forbidden", "enum", "literal_error", "union_tag_invalid"}


class _Part(BaseModel):
    # An error's text must not quote its input, which may be a hand.
    model_config = ConfigDict(extra="forbid", from_attributes=True, hide_input_in_errors=True)
    builds: ClassVar[Callable[..., Any]]

    def build(self, **columns: object) -> Any:
        values = vars(self) | columns
        values.pop("kind", None)
        for name, value in values.items():
            if type(value) not in _PLAIN and name not in columns:
                values[name] = _built(value)
        return type(self).builds(**values)


def _built(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_built, value)) if value else value
    return value.build() if hasattr(value, "builds") else value


OneCard = Annotated[str, AfterValidator(parse_card)]
Cards = Annotated[str, BeforeValidator(lambda c: " ".join(c) if isinstance(c, tuple) else c)]
_RULE_FIELDS: dict[str, Any] = {n: (type(v), v) for n, v in Rules._field_defaults.items()}
RulesPart: Any = create_model("RulesPart", __base__=_Part, **_RULE_FIELDS)
RulesPart.builds = Rules


class GamePart(_Part):
    """As `engine.saving` writes it."""

    rules: RulesPart
    hands: list[str]
    stock: str
    discards: str
    turn: int
    duty: (
        tuple[Literal["match", "demand"], str]
        | tuple[Literal["debt"], int, int, str]
        | tuple[Literal["opening"]]
    )
    out: list[int]
    left: list[int]
    turns_taken: int
    ending: Ending | None
    drawn: str | None = None
    exposed: int | None = None
    builds = Game

    def build(self, **columns: object) -> Game:
        return saving.load(self.model_dump())


class EventPart(_Part):
    what: Happened
    seat: int
    card: str | None
    choice: str | None
    cards_drawn: int
    under: tuple[str, ...]
    by: int | None
    builds = Event


class MovePart(_Part):
    cause: table.MoveCause
    events: tuple[EventPart, ...]
    builds = table.LoggedMove


class ScorePart(_Part):
    seat: int
    place: int
    points: int
    loss: Loss | None
    builds = Score


class PersonPart(_Part):
    id: int
    name: str
    surname: str
    app_language: str
    builds = Person


class ChangePart(_Part):
    seat: int
    today: int
    rating: int
    rating_change: int
    builds = Change


class OvertakePart(_Part):
    seat: int
    passed: list[PersonPart]
    builds = Overtake


class CrownPart(_Part):
    month: str
    champions: list[PersonPart]
    points: int
    builds = Crown


class StoryPart(_Part):
    changes: list[ChangePart]
    overtakes: list[OvertakePart]
    crown: CrownPart | None
    builds = Story


class FormerPlayerPart(_Part):
    person: PersonPart
    match_points: int
    was_removed: bool
    builds = table.FormerPlayer


class SeriesPart(_Part):
    deals: int
    number: int
    is_over: bool
    winner: int | None
    former_players: tuple[FormerPlayerPart, ...]
    builds = table.Series


class AddressPart(_Part):
    chat_id: int
    message_id: int
    receiver_id: int | None
    builds = Address


class ThreadPart(_Part):
    topic: int
    reply_to: int
    builds = Thread


class SlotPart(_Part):
    address: AddressPart | None
    thread: ThreadPart
    wanted: int
    posted: int
    refreshes: int
    unreachable: bool
    builds = Slot


class PanelPart(SlotPart):
    in_private: bool
    menu: Menu | None
    under_public: int
    was_pressed: bool
    asked_for_at: float | None
    builds = PanelSlot


class ChatterPart(_Part):
    is_countable: bool
    per_second: float | None
    posted_at: float
    repost_at: float
    builds = Chatter


class DeliveryPart(_Part):
    public: SlotPart
    mentions: list[int]
    messages_to_delete: list[AddressPart]
    chatter: ChatterPart
    builds = Delivery


class SeatPart(_Part):
    person: PersonPart
    level: Level | None
    panel: PanelPart
    notice: SlotPart | None
    known_tips: list[str]
    chosen_language: str
    timeouts: int
    timeouts_in_a_row: int
    votes_to_stop: bool
    departure: table.MoveCause | None
    said_macao: bool
    wrong_catch_at: float | None
    last_card: OneCard | None
    pays_walkover: bool | None
    is_away: bool
    has_short_turns: bool
    match_points: int
    last_place: int
    is_ready: bool
    has_left_group: bool
    is_kept_out: bool
    builds = table.Seat


class LobbyPart(_Part):
    kind: Literal["lobby"]
    invited: list[PersonPart]
    banned: list[int]
    changed_at: float | None
    held: dict[int, float]
    opening_order: list[int]
    last_host_id: int | None
    builds = table.Lobby


class _DealtPart(_Part):
    game: Annotated[GamePart, BeforeValidator(lambda g: saving.save(g) if type(g) is Game else g)]
    deck: Cards
    move_count: int
    log: list[MovePart]

    def build(self, **columns: object) -> Any:
        return super().build(deck=parse_cards(self.deck), **columns)


class RunningPart(_DealtPart):
    kind: Literal["running"]
    drawn: dict[int, Cards]
    choosing: Cards
    picked: Cards
    is_armed: bool
    catcher: int | None
    turn_began_at: float
    builds = table.Running

    def build(self, **columns: object) -> Any:
        drawn = {seat: parse_cards(cards) for seat, cards in self.drawn.items()}
        choosing, picked = parse_cards(self.choosing), parse_cards(self.picked)
        return super().build(drawn=drawn, choosing=choosing, picked=picked, **columns)


class OutcomePart(_DealtPart):
    scores: list[ScorePart]
    story: StoryPart | None
    builds = table.Outcome


class ClosedPart(_Part):
    kind: Literal["closed"]
    ended_at: float
    stop_reason: table.StopReason | None
    outcome: OutcomePart | None
    admin: PersonPart | None
    builds = table.Closed


class Document(_Part):
    title: str
    language: str
    rules: RulesPart
    turn_seconds: int
    opened_at: float
    state: LobbyPart | RunningPart | ClosedPart = Field(discriminator="kind")
    seats: list[SeatPart]
    delivery: DeliveryPart
    choices: dict[Option, str]
    defaults_revision: int
    is_guided: bool
    series: SeriesPart | None
    host_seat: int
    queue: list[PersonPart]
    next_id: int | None
    builds = table.Table


def write_table(stored: table.Table) -> str:
    return Document.model_validate(stored).model_dump_json()


def read_table(text: str, format_number: int, clock: TurnClock, **columns: int) -> table.Table:
    """Raises `NewerFormatError` or `DamagedError`."""
    if format_number > FORMAT:
        raise NewerFormatError
    try:
        document = Document.model_validate_json(_upgraded(text, format_number))
        timing: dict[str, Any] = {"lobby": {"touched_at": clock.since}, "running": {"clock": clock}}
        state = document.state.build(**timing.get(document.state.kind, {}))
        built: table.Table = document.build(state=state, **columns)
    except ValidationError as error:
        if any(fault["type"] in _SIGNS_OF_A_NEWER_RELEASE for fault in error.errors()):
            raise NewerFormatError from None
        raise DamagedError from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise DamagedError from None
    return built


def _upgraded(text: str, format_number: int) -> str:
    for number in range(format_number, FORMAT):
        text = json.dumps(UPGRADES[number](json.loads(text)))
    return text
