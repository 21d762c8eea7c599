"""Buttons that lead to a player's panel, move it, and open its menus."""

from macao_tg.handlers.context import Answer, Tap, UpdateContext
from macao_tg.handlers.router import Router
from macao_tg.model.messages import PanelEnd
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.seat import Seat
from macao_tg.model.table import Phase, Table
from macao_tg.screens import buttons
from macao_tg.screens.formatting import my_cards_name
from macao_tg.screens.language import translator
from macao_tg.screens.links import Link
from macao_tg.services import lobby, routes, stepping_away

router = Router()


def lead_to_cards(context: UpdateContext, table: Table, seat: Seat) -> Answer:
    """Open the player's panel by their route, and say where it is."""
    if not seat.slots.panel.in_private:
        toast = context.t(
            "Your cards go in a message here that only you see. None? Tap {button}.",
            button=translator(table.language)("In private chat"),
        )
        return Answer(toast, panel_for=table)
    if seat.slots.panel.unreachable:
        return Answer(link=context.link(Link.CARDS_THIS_GAME, table))
    return Answer(context.t("Your cards are in our private chat."))


@router.tap(buttons.MyCards, reaches_cards=True)
def my_cards(tap: Tap, button: buttons.MyCards) -> Answer:
    table, seat = tap.load_seat(button)
    stepping_away.come_back(table, seat)
    seat.slots.panel.menu = None
    if (
        seat.slots.panel.in_private
        and seat.slots.panel.unreachable
        and not tap.work.config.private_only
    ):
        routes.show_in_group(table, seat, None)
    if seat.slots.panel.in_private or routes.suggests_old_app(tap.work, seat):
        return Answer(link=tap.link(Link.CARDS_THIS_GAME, table))
    if not routes.ask_for_cards(tap.work, seat, shared_budget=tap.shared_budget):
        return Answer(tap.t("Your cards are on their way. In private chat they come faster."))
    return Answer(
        tap.t(
            "Your cards are below, for your eyes only. Nothing there? Tap {button} again.",
            button=my_cards_name(tap.chat_t),
        ),
        panel_for=table,
    )


@router.tap(buttons.ToPrivate, is_unlimited=True)
def to_private(tap: Tap, button: buttons.ToPrivate) -> Answer:
    """The link opens the private chat and sends /start there, which makes the switch."""
    table = tap.load_table(button)
    table.require_open()
    if table.phase is Phase.LOBBY:
        lobby.join(tap.work, table, tap.person)
    tap.seat_at(table)
    return Answer(link=tap.link(Link.CARDS, table))


@router.tap(buttons.ToGroup)
def to_group(tap: Tap, button: buttons.ToGroup) -> Answer:
    table, seat = tap.load_seat(button)
    if table.is_solo or not table.is_open:
        raise RefusedError(Refusal.OVER)
    routes.remember_route(tap.work, tap.person, private=False)
    if seat.slots.panel.in_private:
        routes.give_up_panel(tap.work, table, seat, PanelEnd.BACK_IN_GROUP)
        routes.show_in_group(table, seat, None)
    t = translator(table.language)
    if table.phase is Phase.LOBBY:
        return Answer(
            tap.t("Done. Tap {button} in the group to see your cards there.", button=t("Join"))
        )
    return Answer(
        tap.t("Done. Tap {button} in the group to see them there.", button=my_cards_name(t))
    )


@router.tap(buttons.OpenMenu, on_panel=True, reaches_cards=True)
def open_menu(tap: Tap, button: buttons.OpenMenu) -> Answer:
    routes.open_menu(*tap.load_seat(button), button.menu)
    return Answer()


@router.tap(buttons.SetAway, on_panel=True, reaches_cards=True)
def set_away(tap: Tap, button: buttons.SetAway) -> Answer:
    table, seat = tap.load_seat(button)
    if not button.is_on:
        stepping_away.come_back(table, seat)
        return Answer(tap.t("Welcome back!"))
    stepping_away.step_away(tap.work, table, seat)
    if not table.is_open:
        return Answer(tap.t("The computers have finished the deal."))
    return Answer(tap.t("The computer plays until you are back. The result counts as yours."))
