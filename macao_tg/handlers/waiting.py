"""Queueing for the next game, and asking to be told of it."""

from macao_tg.handlers.context import Answer, Command, Tap, UpdateContext
from macao_tg.handlers.panel_taps import lead_to_cards
from macao_tg.handlers.router import Router
from macao_tg.model.table import Table
from macao_tg.screens import buttons
from macao_tg.screens.queueing import place_in_queue, request_outcome
from macao_tg.services import lobby, lobby_calls, queueing, series

router = Router()


@router.tap(buttons.NextGame)
def next_game(tap: Tap, button: buttons.NextGame) -> Answer:
    table = series.current_deal(tap.work, tap.load_table(button))
    lobby.join_or_wait(tap.work, table, tap.person)
    return seat_or_place(tap, table)


@router.tap(buttons.Decline)
def decline(tap: Tap, button: buttons.Decline) -> Answer:
    queueing.decline(tap.work, series.current_deal(tap.work, tap.load_table(button)), tap.person.id)
    return Answer(tap.t("All right, you sit this one out."))


@router.tap(buttons.TellMe)
def tell_me_tap(tap: Tap, _: buttons.TellMe) -> Answer:
    return _toggle_request(tap)


@router.command("tellme")
def tell_me_command(command: Command) -> Answer:
    return _toggle_request(command)


def seat_or_place(tap: Tap, table: Table) -> Answer:
    """For someone who has just been seated, or else put in the queue."""
    place = place_in_queue(tap.t, table.waiting, tap.person.id)
    return Answer(place) if place else lead_to_cards(tap, table, tap.seat_at(table))


def _toggle_request(context: UpdateContext) -> Answer:
    t = context.t
    if context.in_private:
        return Answer(t("Send that in the group."))
    is_on = lobby_calls.toggle_request(context.work, context.origin.chat_id, context.person)
    return Answer(request_outcome(t, will_be_told=is_on))
