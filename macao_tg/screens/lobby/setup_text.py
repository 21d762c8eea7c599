"""A table's rules, length and clock, in a few words."""

from engine.presets import Preset
from engine.rules import MIN_SEATS, Rules
from macao_tg.computer.lengths import median_turns
from macao_tg.model.scene import Scene
from macao_tg.model.setup import Option, Setup, Style, is_on
from macao_tg.screens.formatting import duration
from macao_tg.screens.language import Translator, phrase

# What we take a person, and a computer, to need for a turn.
PERSON_SECONDS = 6
COMPUTER_SECONDS = 2

STYLE_NAMES = {
    Style.STANDARD: phrase("Standard"),
    Style.CLASSIC: phrase("Classic"),
    Style.BLACK_KINGS: phrase("Black Kings"),
    # Translators: The name of a Romanian variant, after its wild 7s.
    Style.SEPTAR: phrase("Șeptar"),
}
SWITCH_NAMES = {
    Option.QUICK: phrase("Quick game"),
    Option.JOKERS: phrase("Jokers"),
    # Translators: A switch: several cards of one rank may be laid at once.
    Option.SEVERAL: phrase("Pairs"),
    # Translators: A switch: a card that was just drawn may be played.
    Option.PLAY_DRAWN: phrase("Play drawn"),
    # Translators: A switch: the first card is turned from the stock.
    Option.TURNED_FIRST: phrase("Turned start"),
    Option.CALL_MACAO: phrase("Call Macao!"),
    # Translators: A switch: a 2 and a 3 of one colour answer each other.
    Option.STACK_BY_COLOUR: phrase("Stack by colour"),
    Option.SPARE_THIRD_OUT: phrase("No third-out penalty"),
}


def setup_line(t: Translator, scene: Scene) -> str:
    parts = [
        *([match_length(t, scene.series.deals)] if scene.series else []),
        summary(t, Setup("", scene.turn_seconds, scene.rules), has_clock=not scene.is_solo),
    ]
    line = " · ".join(parts)
    return t("❗ <b>Changed:</b> {rules}", rules=line) if scene.has_changed else line


def summary(t: Translator, setup: Setup, *, has_clock: bool) -> str:
    clock = t("{time} a turn", time=duration(t, setup.turn_seconds))
    return " · ".join([*rule_names(t, setup.rules), *([clock] if has_clock else [])])


def rule_names(t: Translator, rules: Rules) -> list[str]:
    """The set of rules, and the switches that differ from it."""
    style = Style.CLASSIC if Style.CLASSIC.describes(rules) else Style(rules.preset)
    changed = [
        t(SWITCH_NAMES[switch])
        for switch in switches_that_matter(rules)
        if switch is not Option.JOKERS and is_on(rules, switch) and style.choices.get(switch) != "1"
    ]
    return [t(STYLE_NAMES[style]), *changed, *([] if rules.jokers else [t("Jokers off")])]


def switches_that_matter(rules: Rules) -> list[Option]:
    idle = {
        Option.STACK_BY_COLOUR: rules.preset is Preset.SEPTAR,
        Option.SPARE_THIRD_OUT: rules.quick,
    }
    return [switch for switch in SWITCH_NAMES if not idle.get(switch)]


def match_length(t: Translator, deals: int) -> str:
    return t.plural("Match of {n} deal", "Match of {n} deals", deals)


def minutes(scene: Scene, *, quick: bool) -> int:
    """About how long its game, or its whole match, will take."""
    seats, computers = max(MIN_SEATS, len(scene.seats)), sum(bool(s.level) for s in scene.seats)
    seconds = (PERSON_SECONDS * (seats - computers) + COMPUTER_SECONDS * computers) / seats
    turns = median_turns(scene.rules._replace(quick=quick), seats)
    exact = turns * (scene.series.deals if scene.series else 1) * seconds / 60
    return max(1, round(exact) if exact < 15 else 5 * round(exact / 5))
