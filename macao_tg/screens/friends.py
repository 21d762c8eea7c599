"""A table of friends: its lobby in each player's private chat, and its invitations."""

from functools import partial

from engine.rules import MAX_SEATS, MIN_SEATS
from macao_tg.model.actions import Do
from macao_tg.model.messages import Button, LobbyMention, Screen
from macao_tg.model.people import Person
from macao_tg.model.scene import Scene
from macao_tg.model.table import Phase
from macao_tg.screens import buttons
from macao_tg.screens.actions import action_buttons
from macao_tg.screens.formatting import paragraphs
from macao_tg.screens.keyboards import keyboard
from macao_tg.screens.language import Translator, translator
from macao_tg.screens.links import Link, card_table_button, private_link, share_button
from macao_tg.screens.lobby.public import closed_lobby_text, computer_button, seat_lines
from macao_tg.screens.lobby.queue import invitation_lines
from macao_tg.screens.names import names_among, names_of
from macao_tg.screens.people import friend_button
from macao_tg.screens.play import move_text
from macao_tg.screens.play.result import result_text
from macao_tg.screens.series import deal_line, match_lines


def lobby(t: Translator, scene: Scene) -> Screen:
    names, offered = names_of(t, scene), partial(action_buttons, t, scene)
    is_host, has_room = scene.me is scene.host, sum(not s.level for s in scene.seats) < MAX_SEATS
    lines = [*seat_lines(t, scene, names), *invitation_lines(t, scene, names)]
    link = private_link(scene.bot_name, Link.JOIN, scene.table_id)
    if not is_host:
        step = t("The host deals, and your cards appear here. Be the first to get rid of them.")
    elif len(scene.seats) < MIN_SEATS:
        step = t("Whoever opens this link gets a seat: {link}", link=link)
    else:
        step = t("Tap <b>Start</b> to deal, or invite more: {link}", link=link)
    rules = buttons.ShowRules(scene.table_id).button(t("Rules"))
    return Screen(
        paragraphs(lines, step if has_room or not is_host else ""),
        keyboard(
            [share_button(t, scene)] if has_room else [],
            [*computer_button(t, scene), *(offered(Do.SEE_OPTIONS) or [rules])],
            [*card_table_button(t, scene, in_private=True), *offered(Do.LEAVE_UNFINED)],
            offered(Do.QUICK_START),
            offered(Do.START),
        ),
    )


def rematch_invitation(invitation: LobbyMention) -> Screen:
    t, [opener], table_id = translator(invitation.language), invitation.people, invitation.table_id
    text = t("🔁 {name} asks for a rematch.", name=names_among(t, [opener])[opener.id])
    no, yes = buttons.Decline(table_id), buttons.Join(table_id)
    return Screen(text, keyboard([no.button(t("Not this time")), yes.button(t("Join"), "primary")]))


def no_seat(t: Translator, why: str) -> Screen:
    """For an invitation that leads nowhere."""
    own = t("You can open a game of your own.")
    return Screen(f"{why} {own}", keyboard([friend_button(t)]))


def inline_invitation(t: Translator, host: Person, data: str) -> Screen:
    text = t(
        "🃏 {name} invites you to a game of <b>Macao</b>. Tap <b>Join</b> to play.",
        name=names_among(t, [host])[host.id],
    )
    return Screen(text, keyboard([Button(t("Join"), data, style="primary")]))


def inline_screen(scene: Scene) -> Screen:
    """What a posted invitation becomes. Its buttons are links, since cards need private chat."""
    t = translator(scene.language)
    names, label, link = names_of(t, scene), t("🃏 My cards"), Link.JOIN
    if scene.phase is Phase.LOBBY:
        text, label = paragraphs(seat_lines(t, scene, names)), t("Join")
    elif scene.phase is Phase.BETWEEN_DEALS:
        text = paragraphs(match_lines(t, scene, names))
    elif scene.phase is Phase.PLAYING:
        turn = t("⏳ {name} is to move", name=names[scene.seats[scene.cards.turn].person.id])
        heading = deal_line(t, scene) or "🃏 <b>Macao</b>"
        text = paragraphs([heading, turn, move_text.hand_sizes(t, scene, names)])
    else:
        text = (result_text if scene.view else closed_lobby_text)(t, scene, names)
        label, link = t("🔁 Rematch"), Link.REMATCH
    url = private_link(scene.bot_name, link, scene.table_id)
    return Screen(text, keyboard([Button(label, url=url, style="primary")]))
