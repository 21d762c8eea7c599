"""What is done round a button's handler, inside the tap's transaction."""

from contextlib import suppress

from engine.refusals import Refusal as IllegalMove
from macao_tg.handlers.context import Answer, Tap
from macao_tg.handlers.router import TapRoute
from macao_tg.model.refusals import Reason, Refusal, RefusedError
from macao_tg.screens.button_data import ButtonData, TableButton
from macao_tg.screens.refusals import explain
from macao_tg.services import routes
from macao_tg.store.errors import NewerFormatError

# A double tap's halves are 0.3 s apart at most, and nobody reads new buttons and aims in this.
DOUBLE_TAP_SECONDS = 0.5

_END_A_PROMPT = {
    Refusal.NO_SUCH_TABLE,
    Refusal.OVER,
    Refusal.ALREADY_DEALT,
    Refusal.TOO_LATE,
    Refusal.ALREADY_GONE,
    Refusal.NO_CARDS,
    IllegalMove.GAME_OVER,
}


def run_tap(
    tap: Tap, route: TapRoute, button: ButtonData, refusal: Reason | None, *, is_rate_limited: bool
) -> Answer:
    """`refusal` is set in the second transaction of a tap that was refused."""
    if tap.work.config.has_time_guards and tap.origin.person and not route.is_never_a_slip:
        # Buttons change under the finger, so a tap that comes too soon after another does nothing.
        taps, whose = tap.work.recent_taps, (tap.person.id, tap.message.chat_id)
        if refusal:
            taps.add(*whose)
        elif not taps.add_unless_within(DOUBLE_TAP_SECONDS, *whose):
            return Answer(is_free=True)
    if is_rate_limited and route.reaches_cards:
        is_rate_limited = not routes.is_to_move(tap.work, tap.origin.person_id)
    if is_rate_limited and not route.is_unlimited:
        refusal = Refusal.TOO_FAST
    if refusal:
        return _refuse(tap, route, button, refusal, may_refresh=not is_rate_limited)
    if route.on_panel and isinstance(button, TableButton):
        return _after_panel_press(tap, button, route.handle(tap, button))
    _note_sender(tap)
    return route.handle(tap, button)


def _refuse(
    tap: Tap, route: TapRoute, button: ButtonData, reason: Reason, *, may_refresh: bool
) -> Answer:
    """What outlives a refusal: the sender's name, that the group is alive, and true screens."""
    _note_sender(tap)
    if route.is_prompt and reason in _END_A_PROMPT:
        tap.replace_message(None)
    if isinstance(button, TableButton):
        with suppress(RefusedError):
            table, seat = tap.load_seat(button)
            if route.on_panel and may_refresh and table.is_open:
                table.note_present(seat)
                seat.slots.panel.refreshes += 1
                return _after_panel_press(tap, button, Answer(explain(tap.t, reason)))
    return Answer(explain(tap.t, reason), is_free=True)


def _note_sender(tap: Tap) -> None:
    with suppress(NewerFormatError):
        tap.load_chat()
    tap.note_sender()


def _after_panel_press(tap: Tap, button: TableButton, answer: Answer) -> Answer:
    table, seat = tap.load_seat(button)
    if not tap.message.receiver_id:
        return answer
    routes.note_panel_press(tap.work, seat)
    is_forgotten = tap.message != seat.slots.panel.address
    if (is_forgotten or answer.is_renewal) and table.is_open and not seat.slots.panel.in_private:
        return answer._replace(panel_for=table, is_renewal=True)
    return answer
