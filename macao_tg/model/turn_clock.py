"""The clock of one turn. Each state has a deadline: see `deadlines.py`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class AwaitingScreen:
    """The player has not yet been shown that it is their turn."""

    since: float


@dataclass(frozen=True, slots=True)
class Ticking:
    since: float
    reminded: bool = False
    warned: bool = False
    """On a slow clock, a second mention comes shortly before the time is up."""


@dataclass(frozen=True, slots=True)
class Paused:
    """The bot may not write in the group."""

    since: float


TurnClock = AwaitingScreen | Ticking | Paused
