"""Who may play in a group and see its news. Telegram does not always say when someone leaves."""

from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.seat import Seat
from macao_tg.model.states import Closed
from macao_tg.model.table import Table
from macao_tg.store.unit_of_work import UnitOfWork

# For this long after a game, its players are taken to be still in the group.
TRUSTED_SECONDS = 6 * 3600


def why_not_welcome(work: UnitOfWork, chat_id: int, person_id: int) -> Refusal | None:
    if work.kept_out.includes(chat_id, person_id):
        return Refusal.KEPT_OUT
    return Refusal.NOT_IN_GROUP if work.former_members.includes(chat_id, person_id) else None


def require_welcome(work: UnitOfWork, chat_id: int, person_id: int | None) -> None:
    if person_id and (refusal := why_not_welcome(work, chat_id, person_id)):
        raise RefusedError(refusal)


def is_known_member(work: UnitOfWork, table: Table, seat: Seat) -> bool:
    """Whoever leaves a group loses its buttons, but can still open its games at the card table."""
    if table.is_shut_out(seat):
        return False
    if table.is_solo or not isinstance(table.state, Closed):
        return True
    is_recent = work.now - table.state.ended_at < TRUSTED_SECONDS
    return is_recent and not why_not_welcome(work, table.venue.chat_id, seat.person.id)


def redraw_recent_results(work: UnitOfWork, chat_id: int, person_id: int) -> None:
    """A card table that is open on one of them must learn that its player has gone."""
    for table in work.games.closed_naming(chat_id, person_id, work.now - TRUSTED_SECONDS):
        work.games.touch(table)
