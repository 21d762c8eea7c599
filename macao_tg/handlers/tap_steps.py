"""What is done round a button's handler, inside the tap's transaction."""

from contextlib import suppress

from engine.refusals import Refusal as IllegalMove
from macao_tg.handlers.context import Answer, Tap
from macao_tg.handlers.router import TapRoute
from macao_tg.model.refusals import Reason, Refusal, RefusedError
from macao_tg.screens.button_data import ButtonData, TableButton
from macao_tg.screens.buttons import NewGame
from macao_tg.screens.refusals import explain
from macao_tg.services import allowance
from macao_tg.services.groups import events
from macao_tg.services.messages import news, routes

# A double tap's halves are 0.3 s apart at most, and nobody reads new buttons and aims in this.
DOUBLE_TAP_SECONDS = 0.5
# Where ephemeral messages share the group's budget, a new one takes calls from the mover.
SHARED_BUDGET_SEND_COST = 5 * allowance.SHARED_MESSAGE

_END_A_PROMPT = {
    Refusal.NO_SUCH_TABLE,
    Refusal.OVER,
    Refusal.ALREADY_DEALT,
    Refusal.TOO_LATE,
    Refusal.ALREADY_GONE,
    Refusal.NO_CARDS,
    IllegalMove.GAME_OVER,
}


def run_tap(tap: Tap, route: TapRoute, button: ButtonData, refusal: Reason | None) -> Answer:
    """`refusal` is set in the second transaction of a tap that was refused."""
    if tap.work.config.has_time_guards and tap.origin.person and not route.skips_double_tap_guard:
        # Buttons change under the finger, so a tap that comes too soon after another does nothing.
        taps, whose = tap.work.recent_taps, (tap.person.id, tap.message.chat_id)
        if refusal:
            taps.add(*whose)
        elif not taps.add_unless_within(DOUBLE_TAP_SECONDS, *whose):
            return Answer()
    if refusal or not route.on_panel:
        tap.note_sender()
        if isinstance(button, TableButton | NewGame):
            tap.note_games()
    if refusal:
        return _refuse(tap, route, button, refusal)
    if not route.is_free:
        allowance.charge(
            tap.work, tap.actor, tap.origin.chat_id, _cost(tap), reaches_cards=route.reaches_cards
        )
    if route.on_panel and isinstance(button, TableButton):
        events.heard_from(tap.work, tap.load_table(button), tap.actor, is_forum=tap.origin.is_forum)
        return _after_panel_press(tap, button, route.handle(tap, button))
    answer = route.handle(tap, button)
    if tap.shared_budget and (answer.panel_for or (tap.personal and not tap.message.receiver_id)):
        allowance.pay(tap.work, tap.actor, tap.origin.chat_id, SHARED_BUDGET_SEND_COST)
    return answer


def _cost(tap: Tap) -> int:
    """A tap on one's own message costs the group nothing, unless the budget is shared."""
    is_own = tap.message.receiver_id and not tap.shared_budget
    return allowance.OWN_MESSAGE if is_own else allowance.SHARED_MESSAGE


def _refuse(tap: Tap, route: TapRoute, button: ButtonData, reason: Reason) -> Answer:
    """Leave true screens behind: no prompt whose moment has passed, and a fresh panel."""
    if route.is_prompt and reason in _END_A_PROMPT:
        tap.replace_message(None)
    if isinstance(button, TableButton):
        with suppress(RefusedError):
            table, seat = tap.load_seat(button)
            may_refresh = route.on_panel and table.is_open
            if may_refresh and allowance.pay(tap.work, tap.actor, tap.origin.chat_id, _cost(tap)):
                table.note_present(seat)
                news.panel_changed(seat)
                return _after_panel_press(tap, button, Answer(explain(tap.t, reason)))
    return Answer(explain(tap.t, reason))


def _after_panel_press(tap: Tap, button: TableButton, answer: Answer) -> Answer:
    table, seat = tap.load_seat(button)
    if not tap.message.receiver_id:
        return answer
    routes.note_panel_press(tap.work, seat)
    is_forgotten = tap.message != seat.slots.panel.address
    if (is_forgotten or answer.is_renewal) and table.is_open and not seat.slots.panel.in_private:
        return answer._replace(panel_for=table, is_renewal=True)
    return answer
