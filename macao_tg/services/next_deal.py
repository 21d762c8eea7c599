"""The break between two deals of a match. Dropping out is leaving a lobby."""

from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.series import is_everyone_ready
from macao_tg.model.table import MoveCause, Seat, StopReason, Table
from macao_tg.services import lobby, series
from macao_tg.services.ending import close
from macao_tg.store.unit_of_work import UnitOfWork


def set_ready(work: UnitOfWork, table: Table, seat: Seat) -> None:
    """The deal waits for everyone, so that nobody loses their chance to drop out."""
    table.require_lobby()
    if not table.is_between_deals:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    table.note_present(seat)
    seat.is_ready = True
    if is_everyone_ready(table.seats) or not work.config.has_time_guards:
        deal(work, table)


def deal(work: UnitOfWork, table: Table) -> None:
    """Whoever missed their last two turns and is still silent drops out, rather than be fined."""
    for seat in list(table.seats):
        if table.is_open and seat.is_absent and not (seat.is_away or seat.is_ready):
            lobby.unseat(work, table, seat, MoveCause.TIMEOUT)
        seat.timeouts_in_a_row = 0
    if table.is_open and series.can_go_on(table.seats):
        lobby.deal_cards(work, table)
    elif table.is_open:
        close(work, table, StopReason.IDLE)
