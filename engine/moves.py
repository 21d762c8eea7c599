"""Moves and their notation: `7H`, `AS=D`, `JH=9`, `draw`, `leave:1`, `call`."""

import re
from dataclasses import dataclass
from typing import Never

from engine.cards import RANKS, SUITS, Card, parse_card
from engine.refusals import MalformedError


@dataclass(frozen=True, slots=True)
class Play:
    card: Card
    choice: str | None = None

    def __str__(self) -> str:
        return f"{self.card}={self.choice}" if self.choice else str(self.card)


@dataclass(frozen=True, slots=True)
class Draw:
    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True, slots=True)
class Leave:
    seat: int

    def __str__(self) -> str:
        return f"leave:{self.seat}"


@dataclass(frozen=True, slots=True)
class Call:
    def __str__(self) -> str:
        return "call"


Move = Play | Draw | Leave | Call
DRAW = Draw()
CALL = Call()


def not_a_move(value: Never) -> Never:
    """Like `assert_never`, but the message leaves out the value, which could be a hand."""
    raise TypeError(f"{type(value).__name__} is not a kind of move")


def parse_move(notation: object) -> Move:
    if not isinstance(notation, str):
        raise MalformedError('a move must be text, such as "7H" or "draw"')
    if notation == "draw":
        return DRAW
    if notation == "call":
        return CALL
    if leaver := re.fullmatch(r"leave:([0-9]{1,3})", notation):
        return Leave(int(leaver[1]))
    card, names, choice = notation.partition("=")
    if names and choice not in SUITS + RANKS:
        raise MalformedError(f"{choice!r:.20} is neither a suit nor a rank")
    return Play(parse_card(card), choice or None)
