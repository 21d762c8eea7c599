"""What happens when a table's alarm comes due."""

from typing import NamedTuple

from engine.game import Opening
from engine.legal import legal_moves
from engine.moves import DRAW, Draw, Play
from engine.presets import Effect
from engine.rules import rulebook
from engine.view import View, view
from macao_tg.computer.levels import Level
from macao_tg.model.deadlines import Deadline, next_deadline
from macao_tg.model.table import MoveCause, StopReason, Table
from macao_tg.services import play, quitting
from macao_tg.services.ending import close
from macao_tg.store.unit_of_work import UnitOfWork

TIMEOUTS_TO_LEAVE = 3


class Question(NamedTuple):
    """A computer's turn, to be thought about outside any transaction."""

    level: Level
    view: View
    position: int


def ring(work: UnitOfWork, table_id: int) -> Question | Deadline | None:
    """Act on a due alarm. A computer's move and a timeout need a second step, and are returned."""
    table = work.games.get(table_id)
    deadline = _due_deadline(work, table) if table else None
    if table is None or deadline is None:
        return None
    mover = table.mover
    if mover is None:
        return deadline
    if mover.level:
        return Question(mover.level, view(table.dealt, table.dealt.turn), table.position)
    if deadline is Deadline.GROUP_GIVEN_UP:
        play.stop(work, table, StopReason.IDLE)
    elif deadline is Deadline.REMINDER:
        table.reminded = True
        table.repost(mover.person)
        work.games.save(table)
    return deadline if deadline is Deadline.TIMEOUT else None


def answer(work: UnitOfWork, table_id: int, question: Question, move: Play | Draw) -> None:
    """Make a computer's move, unless the game has moved on while it thought."""
    table = work.games.get(table_id)
    if table and table.is_open and table.position == question.position:
        play.make_move(work, table, move, MoveCause.PLAYER)


def time_out(work: UnitOfWork, table_id: int) -> None:
    table = work.games.get(table_id)
    deadline = _due_deadline(work, table) if table else None
    if table and deadline is Deadline.LOBBY_EXPIRES:
        close(work, table, StopReason.IDLE)
    if table is None or deadline is not Deadline.TIMEOUT:
        return
    seat = table.seats[table.dealt.turn]
    seat.timeouts += 1
    seat.timeouts_in_a_row += 1
    seat.votes_to_stop = False
    if seat.timeouts_in_a_row >= TIMEOUTS_TO_LEAVE:
        quitting.leave(work, table, seat, MoveCause.TIMEOUT)
    elif isinstance(table.dealt.duty, Opening):
        play.make_move(work, table, _mildest_opening(table), MoveCause.TIMEOUT)
    else:
        play.make_move(work, table, DRAW, MoveCause.TIMEOUT)


def _due_deadline(work: UnitOfWork, table: Table) -> Deadline | None:
    """The table's alarm, if it is due. One whose clock was wound back is set again."""
    if not table.is_open or table.clock_from is None:
        return None
    deadline, delay = next_deadline(table, work.config.computer_pause)
    if table.clock_from + delay <= work.now:
        return deadline
    work.deadlines.postpone(table.id, table.clock_from + delay)
    return None


def _mildest_opening(table: Table) -> Play:
    effects = rulebook(table.rules).effects
    plays = [move for move in legal_moves(table.dealt) if isinstance(move, Play)]
    return min(plays, key=lambda move: (effects[move.card] != Effect(), effects[move.card].skips))
