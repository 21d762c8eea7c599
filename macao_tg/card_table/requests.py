"""What a page asks for."""

from macao_tg.card_table import frames
from macao_tg.card_table.frames import Json, Request
from macao_tg.card_table.view import rules_view
from macao_tg.model.actions import Action, Actor, Do, MakeMove, SetDeals
from macao_tg.model.people import Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.seat import Seat
from macao_tg.model.table import Table
from macao_tg.screens.actions import outcome
from macao_tg.screens.formatting import plain
from macao_tg.screens.language import translator
from macao_tg.services.actions import perform
from macao_tg.store.unit_of_work import UnitOfWork

# The next view shows what came of any other action.
_NOT_IN_A_VIEW = (Do.CATCH, Do.HINT, Do.REMATCH, Do.DECLINE, Do.TELL_ME)


def find_table(work: UnitOfWork, person: Person, table_id: int | None) -> Table:
    """Without an id, as from the bot's profile, it is the open game that needs them most."""
    if table_id is not None:
        return _load_seat(work, table_id, person)[0]
    tables = work.games.open_seating(person.id)
    if not tables:
        raise RefusedError(Refusal.NOT_PLAYING_ANYWHERE)
    return max(tables, key=lambda table: (table.mover is table.seat_of(person.id), table.opened_at))


def answer(
    frame: frames.MakeMove | Request, table_id: int, person: Person, work: UnitOfWork
) -> Json:
    """Return what the page is told once this has been committed. The page asks any question."""
    table, seat = _load_seat(work, table_id, person)
    t = translator(table.language_of(seat))
    if frame.type == "rules":
        return {"pages": rules_view(t, table.setup)}
    done = perform(work, Actor(person), _action_in(frame), table, is_confirmed=True)
    if done.action is Do.REMATCH and done.table and not done.table.is_waiting(person.id):
        return {"tableId": done.table.id}
    told = {"text": plain(outcome(t, done, person.id))} if done.action in _NOT_IN_A_VIEW else {}
    return told | {"move": str(done.hint)} if done.hint else told


def _action_in(frame: frames.MakeMove | Request) -> Action:
    if isinstance(frame, frames.MakeMove):
        return MakeMove(frame.turn, frame.move)
    return SetDeals(frame.deals) if frame.type == "deals" else Do(frame.type)


def _load_seat(work: UnitOfWork, table_id: int, person: Person) -> tuple[Table, Seat]:
    table = work.games.get(table_id)
    if table is None:
        raise RefusedError(Refusal.NO_SUCH_TABLE)
    if seat := table.seat_of(person.id):
        return table, seat
    raise RefusedError(Refusal.NOT_SEATED)
