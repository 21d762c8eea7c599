"""Who waits for the next game, and telling people that a lobby has opened."""

from collections.abc import Mapping

from macao_tg.model.messages import LobbyMention, Screen
from macao_tg.model.scene import Scene
from macao_tg.screens import buttons
from macao_tg.screens.keyboards import keyboard
from macao_tg.screens.language import Translator, translator
from macao_tg.screens.names import at_table, mention, names_among


def queue_line(t: Translator, scene: Scene, names: Mapping[int, str]) -> str:
    if not scene.waiting:
        return ""
    waiting = ", ".join(names[person.id] for person in scene.waiting)
    return t("⏭ Waiting to play: {names}", names=waiting)


def invitation_lines(t: Translator, scene: Scene, names: Mapping[int, str]) -> list[str]:
    awaited = [guest.id for guest in scene.invited]
    held = ", ".join(names[guest] for guest in awaited if guest in scene.held)
    others = ", ".join(names[guest] for guest in awaited if guest not in scene.held)
    return [
        t("Seats held for: {names}", names=held) if held else "",
        t("Invited: {names}", names=others) if others else "",
    ]


def lobby_mention(call: LobbyMention) -> Screen:
    t = translator(call.language)
    names = names_among(t, call.people)
    people = ", ".join(mention(person.id, names[person.id]) for person in call.people)
    if call.has_lost_seat:
        text = t("{names}: your seat has gone to the queue this time.", names=people)
        button = buttons.NextGame(call.table_id).button(t("⏭ Next game"))
    else:
        text = t("🔔 {names}: a lobby is open.", names=people)
        button = buttons.Join(call.table_id).button(t("Join"), "primary")
    return at_table(t, call.number, Screen(text, keyboard([button])))
