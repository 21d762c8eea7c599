"""`/settings`, which holds a chat's defaults, and a host's options for one game."""

from collections.abc import Callable, Sequence

from engine.presets import Preset
from engine.rules import MAX_SEATS
from engine.scoring import SEATS_FOR_THIRD_OUT
from macao_tg.model.messages import Button, Screen
from macao_tg.model.people import Chat, Profile, is_private
from macao_tg.model.setup import TURN_CLOCKS, Option, Setup, Style
from macao_tg.screens import buttons
from macao_tg.screens.formatting import duration, paragraphs
from macao_tg.screens.keyboards import in_rows, keyboard, switch, ticked
from macao_tg.screens.language import LANGUAGE_NAMES, Translator, phrase
from macao_tg.screens.lobby.setup_text import PRESET_NAMES, STYLE_NAMES, table_rules
from macao_tg.screens.rules import table_rule_lines

LANGUAGES_IN_A_ROW = 3

Setter = Callable[[Option, str], buttons.Set | buttons.Choose]

# "Standard" is also the whole set of rules, which has its own button.
_PRESET_LABELS = PRESET_NAMES | {Preset.STANDARD: phrase("Three Kings")}
_PRESETS = {
    # Translators: These go in the brackets of "Rules: {name} ({summary})".
    Preset.STANDARD: phrase("three Kings attack, K♠ blocks, a 4 skips, an Ace names the suit"),
    Preset.BLACK_KINGS: phrase("as standard, but K♥ is plain and K♠ never blocks"),
    Preset.SEPTAR: phrase("a 7 names the suit, an Ace skips, a 4 cancels a debt"),
}


def settings_screen(
    t: Translator, chat: Chat, profile: Profile | None, *, private_only: bool
) -> Screen:
    """`profile` is given in a private chat."""
    in_group, setup = not is_private(chat.id), chat.defaults._replace(language=t.language)
    styles = [
        buttons.Set("style", style).button(ticked(t(name), style.describes(chat.house_rules)))
        for style, name in STYLE_NAMES.items()
    ]
    rows = _rows(t, setup, TURN_CLOCKS if in_group else (), MAX_SEATS, buttons.Set, styles)
    if in_group:
        note = t(
            "These are the group's defaults, and its admins set them. A host changes their own"
            " game with <b>Options</b> in its lobby."
        )
        slow = switch(t("Hosts may pick slow clocks"), chat.allows_slow_clocks)
        rows.append([buttons.Set("slow", _flipped(chat.allows_slow_clocks)).button(slow)])
    else:
        note = t(
            "These rules are for your games against the computer. The language is also that of"
            " your cards in groups."
        )
    if profile and not private_only:
        for label, name, is_on in (
            (t("My group cards in private chat"), "private", profile.prefers_private),
            (t("Tell me of my turn at once"), "notice", profile.wants_notice),
        ):
            rows.append([buttons.Set(name, _flipped(is_on)).button(switch(label, is_on))])
    text = paragraphs(t("⚙️ <b>Settings</b>"), _lines(t, setup, in_group), note)
    return Screen(text, keyboard(*rows))


def options_screen(t: Translator, chat: Chat, table_id: int, setup: Setup, seats: int) -> Screen:
    rows = _rows(
        t, setup, chat.clocks_for_hosts, seats, lambda o, v: buttons.Choose(table_id, o, v)
    )
    if setup != chat.defaults:
        rows.append([buttons.UseDefaults(table_id).button(t("Back to the group's defaults"))])
    text = paragraphs(
        t("⚙️ <b>Options for this game</b>"),
        _lines(t, setup, in_group=True),
        t("They hold for its rematches too, and for the next game that you open here."),
    )
    return Screen(text, keyboard(*rows, [buttons.Dismiss(0).button(t("Done"))]))


def _lines(t: Translator, setup: Setup, in_group: bool) -> list[str]:
    preset, is_classic = setup.rules.preset, Style.CLASSIC.describes(setup.rules)
    return [
        t("Language: <b>{name}</b>", name=LANGUAGE_NAMES[_language(setup)]),
        t("Turn clock: <b>{time}</b>", time=duration(t, setup.turn_seconds)) if in_group else "",
        t(
            "Rules: <b>{name}</b> ({summary})",
            name=t(STYLE_NAMES[Style.CLASSIC] if is_classic else PRESET_NAMES[preset]),
            summary=t(_PRESETS[preset]),
        ),
        *(f"<i>{line}</i>" for line in table_rule_lines(t, setup.rules)),
        t("<i>With Stack by colour, the 3♦ also answers the 2♥.</i>")
        if preset is not Preset.SEPTAR
        else "",
    ]


def _rows(
    t: Translator,
    setup: Setup,
    clocks: Sequence[int],
    seats: int,
    setter: Setter,
    styles: Sequence[Button] = (),
) -> list[list[Button]]:
    def pick(label: str, option: Option, value: object, chosen: object) -> Button:
        return setter(option, str(value)).button(ticked(label, value == chosen))

    def toggle(label: str, option: Option, is_on: bool) -> Button:
        return setter(option, _flipped(is_on)).button(switch(label, is_on))

    rules = setup.rules
    four = [toggle(*rule) for rule in table_rules(t, rules)]
    colour = toggle(t("Stack by colour"), Option.STACK_BY_COLOUR, rules.stack_by_colour)
    spare = toggle(t("No third-out penalty"), Option.SPARE_THIRD_OUT, not rules.third_out_loses)
    spoken = _language(setup)
    languages = [pick(name, Option.LANGUAGE, code, spoken) for code, name in LANGUAGE_NAMES.items()]
    return [
        *map(list, in_rows(languages, LANGUAGES_IN_A_ROW)),
        [pick(duration(t, s), Option.CLOCK, s, setup.turn_seconds) for s in clocks],
        list(styles),
        [pick(t(name), Option.PRESET, p, rules.preset) for p, name in _PRESET_LABELS.items()],
        four[:2],
        four[2:],
        # A switch that would do nothing is hidden.
        [colour] if rules.preset is not Preset.SEPTAR else [],
        [spare] if seats >= SEATS_FOR_THIRD_OUT and not rules.quick else [],
    ]


def _language(setup: Setup) -> str:
    return setup.language if setup.language in LANGUAGE_NAMES else "en"


def _flipped(is_on: bool) -> str:
    return str(int(not is_on))
