"""How well a computer plays, and how reliably it says "Macao!" or catches others."""

from enum import StrEnum
from random import Random


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


_REMEMBERS = {Level.EASY: 0.6, Level.NORMAL: 0.9, Level.HARD: 1.0}
_NOTICES = {Level.EASY: 0.3, Level.NORMAL: 0.7, Level.HARD: 1.0}


def remembers_to_call(level: Level, chance: Random) -> bool:
    """Ask once, when its own play leaves it one card."""
    return chance.random() < _REMEMBERS[level]


def notices_a_missed_call(level: Level, chance: Random) -> bool:
    """Ask once each time that another seat is left exposed."""
    return chance.random() < _NOTICES[level]
