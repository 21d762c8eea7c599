"""`/settings`."""

from engine.presets import Preset
from macao_tg.model.messages import Button, Screen
from macao_tg.model.people import TURN_CLOCKS, Chat, is_private
from macao_tg.screens import buttons
from macao_tg.screens.formatting import PRESET_NAMES, duration, paragraphs
from macao_tg.screens.keyboards import keyboard, switch, ticked
from macao_tg.screens.language import LANGUAGE_NAMES, phrase, translator

_PRESETS = {
    Preset.STANDARD: phrase("three Kings attack, K♠ blocks, a 4 skips, an Ace names the suit"),
    Preset.BLACK_KINGS: phrase("as standard, but K♥ is plain and K♠ never blocks"),
    Preset.SEPTAR: phrase("a 7 names the suit, an Ace skips, a 4 cancels a debt"),
}


def settings_screen(chat: Chat, prefers_private: bool | None = None) -> Screen:
    """`prefers_private` is given in a private chat where there is a choice of route."""
    t, rules, in_group = translator(chat.language), chat.house_rules, not is_private(chat.id)
    text = paragraphs(
        t("⚙️ <b>Settings</b>"),
        [
            t("Language: <b>{name}</b>", name=LANGUAGE_NAMES[t.language]),
            t("Turn clock: <b>{time}</b>", time=duration(t, chat.turn_seconds)) if in_group else "",
            t(
                "Rules: <b>{name}</b> ({summary})",
                name=t(PRESET_NAMES[rules.preset]),
                summary=t(_PRESETS[rules.preset]),
            ),
            t("<i>With Stack by colour, the 3♦ also answers the 2♥.</i>"),
        ],
        t("Admins and the host can change these. A running game keeps its rules and its clock.")
        if in_group
        else t("These rules are for your games against the computer."),
    )
    route = t("My group cards in private chat")
    return Screen(
        text,
        keyboard(
            [_option(n, "language", c, c == t.language) for c, n in LANGUAGE_NAMES.items()],
            [_option(duration(t, s), "clock", s, s == chat.turn_seconds) for s in TURN_CLOCKS]
            if in_group
            else [],
            [_option(t(n), "preset", p, p is rules.preset) for p, n in PRESET_NAMES.items()],
            [_switch(t("Stack by colour"), "colour", rules.stack_by_colour)],
            [_switch(t("No third-out penalty"), "spare", not rules.third_out_loses)]
            if in_group
            else [],
            [] if prefers_private is None else [_switch(route, "private", prefers_private)],
        ),
    )


def _switch(label: str, name: buttons.Setting, is_on: bool) -> Button:
    return buttons.Set(name, str(int(not is_on))).button(switch(label, is_on))


def _option(label: str, name: buttons.Setting, value: object, is_on: bool) -> Button:
    return buttons.Set(name, str(value)).button(ticked(label, is_on))
