"""What everyone at the table has seen so far. It names no card that was never on the table."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.cards import Card
from engine.events import Event
from engine.game import Duty, Game
from engine.record import Record, positions


class Step(NamedTuple):
    """One move: the table as it stood, and what happened."""

    top: Card | None
    duty: Duty
    has_drawn: bool
    events: tuple[Event, ...]


History = Sequence[Step]
"""Every move since the deal, or empty if they are not known."""


def step_of(before: Game, events: Sequence[Event]) -> Step:
    top = before.discards[-1] if before.discards else None
    return Step(top, before.duty, before.drawn is not None, tuple(events))


def history_of(record: Record) -> History:
    moves = pairwise(positions(record))
    return tuple(step_of(before, events) for (before, _), (_, events) in moves)
