"""Letting the computer hold a seat. Whatever its owner does next takes it back."""

from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.seat import Seat
from macao_tg.model.table import Table
from macao_tg.services import play, routes
from macao_tg.store.unit_of_work import UnitOfWork


def step_away(work: UnitOfWork, table: Table, seat: Seat) -> None:
    """The turn's clock runs on, or stepping away and back would renew a turn for ever."""
    table.require_running()
    if table.is_solo:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    if seat not in table.people_holding_cards:
        raise RefusedError(Refusal.NO_CARDS)
    if seat.presence.is_away:
        return
    routes.open_menu(table, seat, None)
    seat.presence.is_away, seat.presence.votes_to_stop = True, False
    if seat.slots.notice:
        table.delivery.place(seat.slots.notice, None)
    play.end_if_due(work, table)


def come_back(table: Table, seat: Seat) -> None:
    table.require_open()
    table.note_present(seat)
