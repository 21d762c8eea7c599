"""The daily deal."""

from dataclasses import dataclass
from typing import NamedTuple

from macao_tg.model.people import Person


@dataclass(slots=True)
class Daily:
    """What makes a table somebody's try at it."""

    day: str
    """Named as a period of the standings."""
    ends_at: float
    """Until then others may still play it, so its cards stay secret."""
    streak: int
    """The days in a row on which they have played it, this one included."""
    turns: int = 0
    """Their own."""


class DailyResult(NamedTuple):
    person: Person
    place: int
    turns: int
    streak: int
