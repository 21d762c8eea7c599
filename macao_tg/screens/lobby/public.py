"""The public message before the deal."""

from collections.abc import Mapping
from functools import partial

from engine.rules import MAX_SEATS, MIN_SEATS
from macao_tg.computer.lengths import median_turns
from macao_tg.computer.levels import Level
from macao_tg.model.actions import AddComputer, Do
from macao_tg.model.messages import Keyboard, Screen
from macao_tg.model.scene import Scene
from macao_tg.model.setup import Style
from macao_tg.model.states import StopReason
from macao_tg.screens import buttons
from macao_tg.screens.actions import action_buttons
from macao_tg.screens.formatting import paragraphs
from macao_tg.screens.guide import new_game_button
from macao_tg.screens.keyboards import keyboard, switch, ticked
from macao_tg.screens.language import Translator, phrase
from macao_tg.screens.lobby.queue import invitation_lines, queue_line
from macao_tg.screens.lobby.setup_text import STYLE_NAMES, setup_line
from macao_tg.screens.names import names_of, with_level, with_mentions
from macao_tg.screens.play.move_text import why_stopped
from macao_tg.screens.series import length_buttons, match_lines, match_switch, opener_line

# What we take a person, and a computer, to need for a turn.
PERSON_SECONDS = 6
COMPUTER_SECONDS = 2

_STYLES = {
    Style.STANDARD: phrase("<b>Standard</b>: one card a turn, Kings attack."),
    Style.CLASSIC: phrase("<b>Classic</b>: pairs, wild 7s, call “Macao!”."),
}


def lobby(t: Translator, scene: Scene) -> Screen:
    names = with_mentions(scene)
    seated = [with_level(t, seat, names[seat.person.id]) for seat in scene.seats]
    if scene.host:
        seated[0] = t("{name} (host)", name=seated[0])
    text = paragraphs(
        [
            t("🃏 <b>Macao</b> · {taken} of {seats} seats", taken=len(seated), seats=MAX_SEATS),
            ", ".join(seated),
            *invitation_lines(t, scene, names),
            queue_line(t, scene, names),
            opener_line(t, scene, names_of(scene)) if len(seated) >= MIN_SEATS else "",
        ],
        [setup_line(t, scene), f"<i>{_length(t, scene)}</i>"],
        [t(summary) for summary in _STYLES.values()],
        t("Practice: a game with a computer does not count in the standings.")
        if scene.is_practice
        else "",
        [_next_step(t, scene), _unreachable(t, scene)],
    )
    return Screen(text, _keyboard(t, scene))


def closed_lobby(t: Translator, scene: Scene) -> Screen:
    text = closed_lobby_text(t, scene, with_mentions(scene))
    return Screen(text, keyboard([new_game_button(t)], action_buttons(t, scene, Do.TELL_ME)))


def closed_lobby_text(t: Translator, scene: Scene, names: Mapping[int, str]) -> str:
    if scene.is_match_over:
        why = "" if scene.stop_reason is StopReason.NO_PEOPLE else why_stopped(t, scene)
        return paragraphs([*match_lines(t, scene, names), why])
    if scene.stop_reason is StopReason.IDLE:
        return t("🃏 This lobby closed after 30 quiet minutes.")
    return t("🃏 This lobby was closed.")


def _length(t: Translator, scene: Scene) -> str:
    seats, computers = max(MIN_SEATS, len(scene.seats)), sum(bool(s.level) for s in scene.seats)
    seconds = (PERSON_SECONDS * (seats - computers) + COMPUTER_SECONDS * computers) / seats

    def minutes(*, quick: bool) -> int:
        exact = median_turns(scene.rules._replace(quick=quick), seats) * seconds / 60
        return max(1, round(exact) if exact < 15 else 5 * round(exact / 5))

    if seats == MIN_SEATS:
        return t("For two, about {minutes} min.", minutes=minutes(quick=False))
    lengths = {"quick": minutes(quick=True), "full": minutes(quick=False)}
    return t("Quick, about {quick} min; full, about {full}.", **lengths)


def _next_step(t: Translator, scene: Scene) -> str:
    if not scene.host:
        return t("Whoever taps <b>Join</b> first is the host.")
    if len(scene.seats) < MIN_SEATS:
        return t("Tap <b>Join</b> to play.")
    return t("Tap <b>Join</b> to play. The host taps <b>Start</b> to deal.")


def _unreachable(t: Translator, scene: Scene) -> str:
    names = names_of(scene)
    waiting = [names[seat.person.id] for seat in scene.seats if seat.slots.panel.unreachable]
    hint = t("{names}: tap <b>In private chat</b> to get your cards.", names=", ".join(waiting))
    return hint if waiting else ""


def _keyboard(t: Translator, scene: Scene) -> Keyboard:
    table, rules = scene.table_id, scene.rules
    offered = partial(action_buttons, t, scene)
    remove = [buttons.WhomToRemove(table).button(t("Remove…"))] if len(scene.seats) > 1 else []
    return keyboard(
        offered(Do.JOIN, Do.LEAVE_UNFINED),
        offered(Do.QUEUE, Do.DECLINE),
        [
            buttons.SetStyle(table, style).button(ticked(t(name), style.describes(rules)))
            for style, name in STYLE_NAMES.items()
        ],
        [
            buttons.SetQuick(table, not rules.quick).button(switch(t("Quick game"), rules.quick)),
            buttons.SetJokers(table, not rules.jokers).button(switch(t("Jokers"), rules.jokers)),
            match_switch(t, scene),
        ],
        length_buttons(t, scene),
        offered(*map(AddComputer, Level)),
        [*offered(Do.SEE_OPTIONS), *remove, *offered(Do.CANCEL)],
        [*offered(Do.START), buttons.ToPrivate(table).button(t("In private chat"))],
    )
