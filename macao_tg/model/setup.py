"""What a game is played with, and the choices that change it."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from engine.presets import Preset
from engine.rules import Rules

LANGUAGES = ("en", "ro")
TURN_CLOCKS = (30, 90, 600, 86_400)
LONGEST_FAST_CLOCK = 90


class Option(StrEnum):
    """Its values are stored, and are in buttons that have been sent."""

    LANGUAGE = "language"
    CLOCK = "clock"
    PRESET = "preset"
    QUICK = "quick"
    JOKERS = "jokers"
    STACK_BY_COLOUR = "colour"
    SPARE_THIRD_OUT = "spare"


Choices = Mapping[Option, str]
"""Each value as a button carries it: a switch is "0" or "1"."""

_SWITCHES = {
    Option.QUICK: "quick",
    Option.JOKERS: "jokers",
    Option.STACK_BY_COLOUR: "stack_by_colour",
}
_VALUES = {
    Option.LANGUAGE: LANGUAGES,
    Option.CLOCK: tuple(map(str, TURN_CLOCKS)),
    Option.PRESET: tuple(Preset),
}


class Setup(NamedTuple):
    language: str
    turn_seconds: int
    rules: Rules

    def with_choices(self, choices: Choices) -> "Setup":
        language, seconds, rules = self
        for option, value in choices.items():
            if option is Option.LANGUAGE:
                language = value
            elif option is Option.CLOCK:
                seconds = int(value)
            elif option is Option.PRESET:
                rules = rules._replace(preset=Preset(value))
            elif option is Option.SPARE_THIRD_OUT:
                rules = rules._replace(third_out_loses=value == "0")
            else:
                switch: dict[str, Any] = {_SWITCHES[option]: value == "1"}
                rules = rules._replace(**switch)
        return Setup(language, seconds, rules)


def is_offered(option: Option, value: str) -> bool:
    return value in _VALUES.get(option, ("0", "1"))
