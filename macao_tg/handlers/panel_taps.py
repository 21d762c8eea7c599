"""Buttons on a player's panel, and those that lead to it."""

from collections.abc import Callable
from functools import wraps

from engine.moves import Draw, Play, parse_move
from engine.refusals import MalformedError
from macao_tg.handlers.context import Answer, Tap, UpdateContext
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import Menu, Phase, Seat, Table
from macao_tg.screens.buttons import Link
from macao_tg.screens.formatting import face, faces
from macao_tg.screens.refusals import explain
from macao_tg.services import lobby, play, routes

RENEW_AFTER_SECONDS = 120
# Renewing costs two calls, which is too much when they come out of the group's budget.
FRUGAL_RENEW_AFTER_SECONDS = 600


def lead_to_cards(context: UpdateContext, table: Table, seat: Seat) -> Answer:
    """Open the player's panel by their route, and say where it is."""
    if not seat.in_private:
        toast = context.t(
            "Your cards go in a message here that only you see. None? Tap In private chat."
        )
        return Answer(toast, panel_for=table)
    if seat.panel.unreachable:
        return Answer(link=context.link(Link.CARDS, table))
    return Answer(context.t("Your cards are in our private chat."))


def my_cards(tap: Tap) -> Answer:
    table, seat = tap.table, tap.seat
    if not table.is_open:
        raise RefusedError(Refusal.OVER)
    if seat.in_private and seat.panel.unreachable and not tap.work.config.private_only:
        routes.show_in_group(tap.work, table, seat, None)
    if seat.in_private or routes.ask_for_cards(tap.work, table, seat):
        return to_private(tap)
    return Answer(
        tap.t("Your cards are below, for your eyes only. Nothing there? Tap My cards again."),
        panel_for=table,
    )


def to_private(tap: Tap) -> Answer:
    """The link opens the private chat and sends /start there, which makes the switch."""
    table = tap.table
    if not table.is_open:
        raise RefusedError(Refusal.OVER)
    if table.phase is Phase.LOBBY:
        lobby.join(tap.work, table, tap.person)
    tap.seat_at(table)
    return Answer(link=tap.link(Link.CARDS, table))


def to_group(tap: Tap) -> Answer:
    if tap.table.is_solo or not tap.table.is_open:
        raise RefusedError(Refusal.OVER)
    seat = tap.seat
    routes.remember_route(tap.work, tap.person, private=False)
    routes.show_in_group(tap.work, tap.table, seat, None)
    if tap.table.phase is Phase.LOBBY:
        return Answer(tap.t("Done. Tap Join in the group to see your cards there."))
    return Answer(tap.t("Done. Tap My cards in the group to see them there."))


def on_panel(handler: Callable[[Tap], Answer]) -> Callable[[Tap], Answer]:
    """A refused press refreshes the panel, and a press on a forgotten panel replaces it."""

    @wraps(handler)
    def handle(tap: Tap) -> Answer:
        table, seat = tap.table, tap.seat
        if tap.message.receiver_id:
            routes.note_panel_press(tap.work, table, seat)
        try:
            answer = handler(tap)
        except RefusedError as refused:
            if tap.is_rate_limited or not table.is_open:
                raise
            routes.refresh(tap.work, table, seat)
            answer = Answer(explain(tap.t, refused.reason))
        is_forgotten = tap.message.receiver_id and tap.message != seat.panel.address
        if (is_forgotten or answer.is_renewal) and table.is_open and not seat.in_private:
            return answer._replace(panel_for=table, is_renewal=True)
        return answer

    return handle


@on_panel
def move(tap: Tap) -> Answer:
    table, seat, chosen = tap.table, tap.seat, _move_of(tap)
    hand_before = table.game.hands[table.number_of(seat)] if table.game else ()
    play.play(tap.work, table, seat, tap.number(), chosen)
    if isinstance(chosen, Play):
        toast = tap.t("You played {card}", card=face(chosen.card, table.rules))
    elif drawn := table.dealt.hands[table.number_of(seat)][len(hand_before) :]:
        toast = tap.t("You drew {cards}", cards=faces(drawn, table.rules))
    else:
        toast = tap.t("There was nothing left to draw.")
    return Answer(toast, is_renewal=_should_renew(tap, table, seat), is_free=True)


@on_panel
def pick(tap: Tap) -> Answer:
    chosen = _move_of(tap)
    if not isinstance(chosen, Play):
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    play.begin_choice(tap.work, tap.table, tap.seat, tap.number(), chosen.card)
    return Answer(is_free=True)


@on_panel
def menu(tap: Tap) -> Answer:
    routes.open_menu(tap.work, tap.table, tap.seat, tap.choice(Menu) if tap.detail() else None)
    return Answer()


def _should_renew(tap: Tap, table: Table, seat: Seat) -> bool:
    """Panels expire at an unknown age, and a reposted table pushes them up the screen."""
    if not tap.message.receiver_id:
        return False
    if tap.shared_budget:
        return tap.message_age > FRUGAL_RENEW_AFTER_SECONDS
    return tap.message_age > RENEW_AFTER_SECONDS or seat.under_post < table.post.posted


def _move_of(tap: Tap) -> Play | Draw:
    try:
        chosen = parse_move(tap.detail(1))
    except MalformedError:
        raise RefusedError(Refusal.UNKNOWN_BUTTON) from None
    if not isinstance(chosen, Play | Draw):
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    return chosen
