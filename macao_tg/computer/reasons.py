"""Why one move is better than another. The engine plays both, so that the reason is true."""

from collections.abc import Iterator
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from engine.cards import Card
from engine.events import Happened
from engine.game import Debt, Demand, Game, Match
from engine.legal import legal_moves, playable
from engine.moves import Play, TurnMove
from engine.rules import rulebook
from engine.transition import apply
from engine.view import View
from macao_tg.computer.heuristic import next_hand_size
from macao_tg.computer.inference import Dealer, hidden_hands, unseen_cards
from macao_tg.computer.third_out import goes_out_third

SHORT_HAND = 2


class Why(Enum):
    NOTHING_FITS = auto()
    NOT_THIRD = auto()
    GOES_OUT = auto()
    ESCAPES_DEBT = auto()
    ONLY_CARD = auto()
    STOPS_SHORT_HAND = auto()
    MORE_CARDS = auto()
    KEEPS_WILD = auto()
    KEEPS_ATTACK = auto()
    OWN_SUIT = auto()
    OWN_RANK = auto()
    ATTACKS = auto()
    SKIPS = auto()
    FEWER_REPLIES = auto()
    DID_BETTER = auto()
    """No simple fact tells the two apart."""


class Reason(NamedTuple):
    why: Why
    number: int = 0
    card: Card | None = None
    suit: str = ""


class _Effect(NamedTuple):
    laid: tuple[Card, ...]
    owed: int
    """By the next player."""
    skips: bool
    suit: str
    followers: int
    """The mover's remaining cards of the suit or rank that is then wanted."""
    replies: int
    """The unseen cards that could be played next."""


def reason_for(view: View, better: TurnMove, played: TurnMove | None = None) -> Reason:
    """Without `played`, as for a hint, it is compared with every other play."""
    plays = [move for move in legal_moves(view) if isinstance(move, Play) and move != better]
    # What the others hold changes nothing that is read from this deal.
    game = Dealer(view, hidden_hands(view, ())).deal(Random(0))
    others = [_effect(view, game, move) for move in ([played] if played else plays)]
    mine = _effect(view, game, better)
    if not (mine.laid or plays):
        return Reason(Why.NOTHING_FITS)
    if not mine.laid and any(goes_out_third(view, play) for play in plays):
        return Reason(Why.NOT_THIRD)
    return next(_reasons(view, mine, others, is_only=not plays), Reason(Why.DID_BETTER))


def _reasons(view: View, mine: _Effect, others: list[_Effect], is_only: bool) -> Iterator[Reason]:
    """The most telling first."""
    effects, next_holds = rulebook(view.rules).effects, next_hand_size(view.hand_sizes, view.turn)
    kept = [card for other in others for card in other.laid if card not in mine.laid]
    is_against_drawing = not any(other.laid for other in others)
    if len(mine.laid) == len(view.hand):
        yield Reason(Why.GOES_OUT)
    if mine.laid and is_against_drawing and isinstance(view.duty, Debt):
        yield Reason(Why.ESCAPES_DEBT, view.duty.cards)
    attacks = mine.owed and not (others and all(other.owed >= mine.owed for other in others))
    if attacks and next_holds <= SHORT_HAND:
        yield Reason(Why.STOPS_SHORT_HAND, next_holds)
    if mine.laid and is_against_drawing and is_only:
        yield Reason(Why.ONLY_CARD)
    if any(len(mine.laid) > len(other.laid) for other in others):
        yield Reason(Why.MORE_CARDS, len(mine.laid))
    yield from (Reason(Why.KEEPS_WILD, card=card) for card in kept if effects[card].wild)
    if attacks:
        yield Reason(Why.ATTACKS, mine.owed)
    yield from (Reason(Why.KEEPS_ATTACK, card=card) for card in kept if effects[card].attack)
    if mine.skips and not all(other.skips for other in others):
        yield Reason(Why.SKIPS)
    if mine.laid and any(mine.followers > other.followers for other in others):
        yield Reason(Why.OWN_SUIT if mine.suit else Why.OWN_RANK, mine.followers, suit=mine.suit)
    if mine.laid and any(mine.replies < other.replies for other in others):
        yield Reason(Why.FEWER_REPLIES, mine.replies)


def _effect(view: View, game: Game, move: TurnMove) -> _Effect:
    after, events = apply(game, move, list)
    duty, laid = after.duty, move.cards if isinstance(move, Play) else ()
    suit = duty.suit if isinstance(duty, Match | Debt) else ""
    rank = duty.rank if isinstance(duty, Demand) else ""
    left = [card for card in view.hand if card not in laid]
    fitting = () if after.ending else playable(after._replace(drawn=None))
    return _Effect(
        laid,
        owed=duty.cards if isinstance(duty, Debt) and laid else 0,
        skips=any(event.what is Happened.SKIPPED for event in events),
        suit=suit,
        followers=sum(card.suit == suit or card.rank == rank for card in left),
        replies=len({*fitting} & {*unseen_cards(view)}),
    )
