"""A table's rules, length and clock, in a few words."""

from engine.presets import Preset
from engine.rules import Rules
from macao_tg.model.scene import Scene
from macao_tg.model.setup import Option, Style
from macao_tg.screens.formatting import duration
from macao_tg.screens.language import Translator, phrase

PRESET_NAMES = {
    Preset.STANDARD: phrase("Standard"),
    Preset.BLACK_KINGS: phrase("Black Kings"),
    # Translators: The name of a Romanian variant, after its wild 7s.
    Preset.SEPTAR: phrase("Șeptar"),
}
STYLE_NAMES = {Style.STANDARD: phrase("Standard"), Style.CLASSIC: phrase("Classic")}


def setup_line(t: Translator, scene: Scene) -> str:
    rules = scene.rules
    parts = [
        *([match_length(t, scene.series.deals)] if scene.series else []),
        t("Quick game") if rules.quick else t("Full game"),
        t("Jokers on") if rules.jokers else t("Jokers off"),
        *house_rules(t, rules),
        t("{time} a turn", time=duration(t, scene.turn_seconds)),
    ]
    line = " · ".join(parts)
    return t("❗ <b>Changed:</b> {rules}", rules=line) if scene.has_changed else line


def match_length(t: Translator, deals: int) -> str:
    return t.plural("Match of {n} deal", "Match of {n} deals", deals)


def table_rules(t: Translator, rules: Rules) -> list[tuple[str, Option, bool]]:
    return [
        # Translators: A switch: several cards of one rank may be laid at once.
        (t("Pairs"), Option.SEVERAL, rules.several),
        # Translators: A switch: a card that was just drawn may be played.
        (t("Play drawn"), Option.PLAY_DRAWN, rules.play_drawn),
        # Translators: A switch: the first card is turned from the stock.
        (t("Turned start"), Option.TURNED_FIRST, rules.turned_first),
        (t("Call Macao!"), Option.CALL_MACAO, rules.call_macao),
    ]


def house_rules(t: Translator, rules: Rules) -> list[str]:
    """The ways in which these rules differ from the standard."""
    if Style.CLASSIC.describes(rules):
        return [t(STYLE_NAMES[Style.CLASSIC])]
    differences = [
        (rules.preset is not Preset.STANDARD, t(PRESET_NAMES[rules.preset])),
        # Translators: A switch: a 2 and a 3 of one colour answer each other.
        (rules.stack_by_colour and rules.preset is not Preset.SEPTAR, t("Stack by colour")),
        (not rules.third_out_loses, t("No third-out penalty")),
        *((is_on, name) for name, _, is_on in table_rules(t, rules)),
    ]
    return [name for differs, name in differences if differs]
