"""Saying "Macao!", and catching whoever has not."""

from engine.moves import Catch, SayMacao
from engine.view import view
from macao_tg.model.plays import could_leave_one_card
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.seat import MoveCause, Seat
from macao_tg.model.table import Table
from macao_tg.services import play
from macao_tg.store.unit_of_work import UnitOfWork

WRONG_CATCH_SECONDS = 3


def say_macao(work: UnitOfWork, table: Table, seat: Seat) -> bool:
    """Say it now, or else arm it for this turn's play. True if it has been said."""
    running, number = table.require_running(), table.number_of(seat)
    table.note_present(seat)
    if running.game.exposed == number:
        play.make_move(work, table, SayMacao(number), MoveCause.PLAYER)
    elif could_leave_one_card(view(running.game, number)):
        running.is_armed = True
    elif not seat.said_macao:
        raise RefusedError(Refusal.NO_MACAO_NOW)
    return seat.said_macao


def catch(work: UnitOfWork, table: Table, seat: Seat) -> Seat | None:
    """Return who was caught. A wrong try is no refusal, since its lock must be stored."""
    game, number = table.require_running().game, table.number_of(seat)
    if not game.hands[number]:
        raise RefusedError(Refusal.NO_CARDS)
    if seat.wrong_catch_at and abs(work.now - seat.wrong_catch_at) < WRONG_CATCH_SECONDS:
        raise RefusedError(Refusal.CATCH_LOCKED)
    table.note_present(seat)
    if game.exposed is None or game.exposed == number:
        seat.wrong_catch_at = work.now if work.config.has_time_guards else None
        return None
    play.make_move(work, table, Catch(game.exposed, number), MoveCause.PLAYER)
    return table.seats[game.exposed]
