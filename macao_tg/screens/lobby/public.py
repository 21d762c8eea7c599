"""The public message before the deal."""

from collections.abc import Mapping
from functools import partial

from engine.rules import MAX_SEATS, MIN_SEATS
from macao_tg.computer.levels import Level
from macao_tg.model.actions import AddComputer, Do
from macao_tg.model.messages import Button, Keyboard, Screen
from macao_tg.model.scene import Scene
from macao_tg.model.states import StopReason
from macao_tg.screens import buttons
from macao_tg.screens.actions import action_buttons
from macao_tg.screens.formatting import paragraphs
from macao_tg.screens.guide import new_game_button
from macao_tg.screens.keyboards import keyboard
from macao_tg.screens.language import Translator
from macao_tg.screens.lobby.queue import invitation_lines, queue_line
from macao_tg.screens.lobby.setup_text import setup_line
from macao_tg.screens.names import names_of, with_level, with_mentions
from macao_tg.screens.play.move_text import why_stopped
from macao_tg.screens.series import dropouts, match_lines


def lobby(t: Translator, scene: Scene) -> Screen:
    names = with_mentions(t, scene)
    awaited = [
        *invitation_lines(t, scene, names),
        queue_line(t, scene, names),
        _unreachable(t, scene),
    ]
    last_line = " · ".join(filter(None, awaited)) or _next_step(t, scene)
    return Screen(paragraphs([*seat_lines(t, scene, names), last_line]), _keyboard(t, scene))


def seat_lines(t: Translator, scene: Scene, names: Mapping[int, str]) -> list[str]:
    """Who is in, and what they will play."""
    seated = [with_level(t, seat, names[seat.person.id]) for seat in scene.seats]
    if scene.host:
        seated[0] = t("{name} (host)", name=seated[0])
    return [
        t("🃏 <b>Macao</b> · {taken} of {seats} seats", taken=len(seated), seats=MAX_SEATS),
        ", ".join(seated),
        setup_line(t, scene) + (f" · {t('practice, not counted')}" if scene.is_practice else ""),
    ]


def computer_button(t: Translator, scene: Scene) -> list[Button]:
    button = buttons.AddComputer(scene.table_id, Level.NORMAL).button(t("+🤖 Computer"))
    return [button] if AddComputer(Level.NORMAL) in scene.actions else []


def closed_lobby(t: Translator, scene: Scene) -> Screen:
    text = closed_lobby_text(t, scene, with_mentions(t, scene))
    return Screen(text, keyboard([new_game_button(t)], action_buttons(t, scene, Do.TELL_ME)))


def closed_lobby_text(t: Translator, scene: Scene, names: Mapping[int, str]) -> str:
    if scene.is_match_over:
        why = "" if scene.stop_reason is StopReason.NO_PEOPLE else why_stopped(t, scene)
        return paragraphs([*match_lines(t, scene, names), *dropouts(t, scene, names), why])
    if scene.stop_reason is StopReason.IDLE and not scene.is_among_friends:
        return t("🃏 This lobby closed after 30 quiet minutes.")
    return t("🃏 This lobby was closed.")


def _next_step(t: Translator, scene: Scene) -> str:
    if not scene.host:
        return t("Whoever taps <b>Join</b> first is the host.")
    if len(scene.seats) < MIN_SEATS:
        return t("Tap <b>Join</b> to play.")
    return t("Tap <b>Join</b> to play. The host taps <b>Start</b> to deal.")


def _unreachable(t: Translator, scene: Scene) -> str:
    names = names_of(t, scene)
    waiting = [names[seat.person.id] for seat in scene.seats if seat.slots.panel.unreachable]
    hint = t("{names}: tap <b>In private chat</b> to get your cards.", names=", ".join(waiting))
    return hint if waiting else ""


def _keyboard(t: Translator, scene: Scene) -> Keyboard:
    """A message grows upwards, so Start comes last: it stays put when Quick start appears."""
    table, offered = scene.table_id, partial(action_buttons, t, scene)
    return keyboard(
        offered(Do.JOIN, Do.LEAVE_UNFINED),
        [*(offered(Do.SECOND_TABLE) or computer_button(t, scene)), *offered(Do.SEE_OPTIONS)],
        [buttons.ToPrivate(table).button(t("In private chat"))],
        offered(Do.QUICK_START),
        offered(Do.START),
    )
