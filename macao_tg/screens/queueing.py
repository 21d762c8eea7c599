"""Who waits for the next game, and telling people that a lobby has opened."""

from collections.abc import Mapping, Sequence

from macao_tg.model.messages import Button, LobbyCall, Screen
from macao_tg.model.people import Person
from macao_tg.model.scene import Scene
from macao_tg.screens import buttons
from macao_tg.screens.keyboards import keyboard
from macao_tg.screens.language import Translator, translator
from macao_tg.screens.names import mention, names_among


def queue_line(t: Translator, scene: Scene, names: Mapping[int, str]) -> str:
    if not scene.waiting:
        return ""
    waiting = ", ".join(names[person.id] for person in scene.waiting)
    return t("⏭ Waiting to play: {names}", names=waiting)


def place_in_queue(t: Translator, waiting: Sequence[Person], person_id: int) -> str:
    """Empty for someone who is not in it."""
    ids = [person.id for person in waiting]
    if person_id not in ids:
        return ""
    return t(
        "You are number {place} in the queue. I will mention you when you have a seat.",
        place=ids.index(person_id) + 1,
    )


def request_outcome(t: Translator, *, will_be_told: bool) -> str:
    if will_be_told:
        return t("🔔 I will mention you when the next lobby opens. Ask again to cancel.")
    return t("🔕 I will not mention you when the next lobby opens.")


def invitation_lines(t: Translator, scene: Scene, names: Mapping[int, str]) -> list[str]:
    seated = {seat.person.id for seat in scene.seats}
    awaited = [guest.id for guest in scene.invited if guest.id not in seated]
    held = ", ".join(names[guest] for guest in awaited if guest in scene.held)
    others = ", ".join(names[guest] for guest in awaited if guest not in scene.held)
    return [
        t("Seats held for: {names}", names=held) if held else "",
        t("Invited: {names}", names=others) if others else "",
    ]


def queue_buttons(t: Translator, scene: Scene, *, has_room: bool = False) -> list[Button]:
    seated = {seat.person.id for seat in scene.seats}
    can_decline = scene.waiting or any(guest.id not in seated for guest in scene.invited)
    # Translators: Queue for a seat in the next game.
    row = [] if has_room else [buttons.NextGame(scene.table_id).button(t("⏭ Next game"))]
    if can_decline:
        # Translators: Decline an invitation, or leave the queue.
        row.append(buttons.Decline(scene.table_id).button(t("Not this time")))
    return row


def tell_me_button(t: Translator) -> Button:
    return buttons.TellMe().button(t("🔔 Tell me of the next game"))


def lobby_call(call: LobbyCall) -> Screen:
    t = translator(call.language)
    names = names_among(t, call.people)
    people = ", ".join(mention(person.id, names[person.id]) for person in call.people)
    return Screen(
        t("🔔 {names}: a lobby is open.", names=people),
        keyboard([buttons.Join(call.table_id).button(t("Join"), "primary")]),
    )
