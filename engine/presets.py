"""The schools of Macao, each as two tables: what a card does, and what answers a debt."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from engine.cards import JOKER, SUITS, Card

DEMANDABLE_RANKS = ("5", "6", "7", "8", "9", "10", "Q")


class Preset(StrEnum):
    STANDARD = "standard"
    BLACK_KINGS = "black_kings"
    SEPTAR = "septar"


@dataclass(frozen=True, slots=True)
class Effect:
    attack: int = 0
    skips: bool = False
    wild: bool = False
    """It fits on any card and names a suit."""
    demands: bool = False

    @property
    def choices(self) -> tuple[str, ...]:
        return SUITS if self.wild else DEMANDABLE_RANKS if self.demands else ()

    def is_like(self, other: "Effect") -> bool:
        """Whether both do the same kind of thing. Attacks of any size do."""
        return replace(self, attack=bool(self.attack)) == replace(other, attack=bool(other.attack))


class Answer(Enum):
    STACK = auto()
    """Adds to the debt and passes it on."""
    BLOCK = auto()
    """Makes the attacker draw the debt."""
    CANCEL = auto()
    """Nobody draws."""


Kinship = Callable[[Card, Card], bool]
"""Whether two cards of different ranks are close enough to cross-stack."""


@dataclass(frozen=True, slots=True)
class School:
    effects: Mapping[str, Effect]
    """By card, or else by rank. Any other card is plain."""
    answer: Callable[[Card, Card, Kinship], Answer | None]
    """What a card does on an attack that is still owed: (attack, card, kinship)."""


def _black_kings_answer(top: Card, card: Card, akin: Kinship) -> Answer | None:
    if top.rank == "K":
        return Answer.STACK if card in ("KS", "KC") else None
    if top.rank == JOKER:
        return Answer.STACK if card.rank == JOKER else None
    crosses = card.rank in ("2", "3") and akin(top, card)
    return Answer.STACK if card.rank == top.rank or crosses else None


def _standard_answer(top: Card, card: Card, akin: Kinship) -> Answer | None:
    crosses = top.rank in ("2", "3") and akin(top, card)
    if card == "KS" and (crosses or top == "KH"):
        return Answer.BLOCK
    if card == "KH" and crosses:
        return Answer.STACK
    return _black_kings_answer(top, card, akin)


def _septar_answer(top: Card, card: Card, akin: Kinship) -> Answer | None:
    if card.rank == "4":
        return Answer.CANCEL
    return Answer.STACK if card.rank in ("2", "3", JOKER) else None


_EVERY_SCHOOL = {"2": Effect(attack=2), "3": Effect(attack=3), JOKER: Effect(attack=5, wild=True)}
_BLACK_KINGS = _EVERY_SCHOOL | {
    "4": Effect(skips=True),
    "KS": Effect(attack=5),
    "KC": Effect(attack=5),
    "JH": Effect(demands=True),
    "JS": Effect(demands=True),
    "A": Effect(wild=True),
}
_STANDARD = _BLACK_KINGS | {"KH": Effect(attack=5)}
_SEPTAR = _EVERY_SCHOOL | {
    "7": Effect(wild=True),
    "A": Effect(skips=True),
    "XR": Effect(attack=10, wild=True),
}

SCHOOLS = {
    Preset.STANDARD: School(_STANDARD, _standard_answer),
    Preset.BLACK_KINGS: School(_BLACK_KINGS, _black_kings_answer),
    Preset.SEPTAR: School(_SEPTAR, _septar_answer),
}
