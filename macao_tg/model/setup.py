"""What a game is played with, and the choices that change it."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from engine.presets import Preset
from engine.rules import CLASSIC, Rules
from macao_tg.model.refusals import Refusal, RefusedError

LANGUAGES = ("en", "ro", "ru", "pl")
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
    SEVERAL = "several"
    PLAY_DRAWN = "drawn"
    TURNED_FIRST = "turned"
    CALL_MACAO = "macao"


class Style(StrEnum):
    """A whole set of rules that one tap chooses. Quick games and Jokers are chosen beside it."""

    STANDARD = "standard"
    CLASSIC = "classic"
    BLACK_KINGS = "black_kings"
    SEPTAR = "septar"

    @property
    def choices(self) -> dict[Option, str]:
        rules = CLASSIC if self is Style.CLASSIC else Rules()._replace(preset=Preset(self))
        switches = {option: is_on(rules, option) for option in SWITCHES}
        del switches[Option.QUICK], switches[Option.JOKERS]
        return {o: str(int(on)) for o, on in switches.items()} | {Option.PRESET: rules.preset.value}

    def describes(self, rules: Rules) -> bool:
        return Setup("", 0, rules).with_choices(self.choices).rules == rules


Choices = Mapping[Option, str]
"""Each value as a button carries it: a switch is "0" or "1"."""

_FIELDS = {
    Option.QUICK: "quick",
    Option.JOKERS: "jokers",
    Option.STACK_BY_COLOUR: "stack_by_colour",
    Option.SEVERAL: "several",
    Option.PLAY_DRAWN: "play_drawn",
    Option.TURNED_FIRST: "turned_first",
    Option.CALL_MACAO: "call_macao",
}
SWITCHES = (*_FIELDS, Option.SPARE_THIRD_OUT)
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
                switch: dict[str, Any] = {_FIELDS[option]: value == "1"}
                rules = rules._replace(**switch)
        return Setup(language, seconds, rules)


def is_on(rules: Rules, switch: Option) -> bool:
    if switch is Option.SPARE_THIRD_OUT:
        return not rules.third_out_loses
    return bool(getattr(rules, _FIELDS[switch]))


def choices_for(setting: str, value: str) -> Choices:
    """Those of a button, whose setting is an `Option` or "style"."""
    try:
        return Style(value).choices if setting == "style" else {Option(setting): value}
    except ValueError:
        raise RefusedError(Refusal.UNKNOWN_BUTTON) from None


def is_offered(option: Option, value: str) -> bool:
    return value in _VALUES.get(option, ("0", "1"))


def require_offered(choices: Choices) -> None:
    if not all(is_offered(option, value) for option, value in choices.items()):
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
