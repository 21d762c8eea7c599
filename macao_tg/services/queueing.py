"""The queue for the next game, and the seats that a lobby holds for it.

Nobody is dealt in without tapping Join, since someone who has stopped waiting would be fined.
"""

from collections.abc import Sequence

from engine.rules import MAX_SEATS
from macao_tg.model.people import Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.states import Lobby
from macao_tg.model.table import Table
from macao_tg.services import lobby_calls
from macao_tg.services.members import require_welcome
from macao_tg.store.unit_of_work import UnitOfWork

LONGEST_QUEUE = 12
HOLD_SECONDS = 90
# Or two people could hold up the deal for ever, by queueing and declining in turn.
AWAITED_FOR_SECONDS = 300


def wait(work: UnitOfWork, table: Table, person: Person) -> None:
    _require_unseated(table, person.id)
    require_welcome(work, table.venue.chat_id, person.id)
    if person.id not in _ids(table.queue):
        if len(table.waiting) >= LONGEST_QUEUE:
            raise RefusedError(Refusal.QUEUE_FULL)
        table.queue.append(person)


def decline(work: UnitOfWork, table: Table, person_id: int) -> None:
    """Give up an invitation, or a place in the queue."""
    _require_unseated(table, person_id)
    invited = table.state.invited if isinstance(table.state, Lobby) else []
    if person_id not in _ids([*table.queue, *invited]):
        raise RefusedError(Refusal.NOT_WAITING)
    drop(work, table, person_id)


def drop(work: UnitOfWork, table: Table, person_id: int) -> None:
    """Take away whatever claim they have to a seat, and offer the seat to the queue."""
    table.queue = [person for person in table.queue if person.id != person_id]
    work.games.skip_sync_if_past(table)
    if isinstance(lobby := table.state, Lobby):
        lobby.invited = [person for person in lobby.invited if person.id != person_id]
        lobby.held.pop(person_id, None)
        _offer_free_seats(work, table, lobby)


def drop_in_chat(work: UnitOfWork, chat_id: int, person_id: int) -> None:
    """For someone who can no longer play in a group."""
    work.lobby_requests.remove(chat_id, person_id)
    for table in work.games.open_in(chat_id) + work.games.with_queue(chat_id):
        drop(work, table, person_id)


def take_over(work: UnitOfWork, table: Table, last_players: Sequence[Person]) -> None:
    """Invite to a new lobby the queue that the last game left, and then its players, best first."""
    lobby = table.require_lobby()
    for past in work.games.with_queue(table.venue.chat_id):
        if past.venue == table.venue and not past.is_open:
            table.queue, past.queue, past.next_id = past.queue, [], past.next_id or table.id
            work.games.skip_sync_if_past(past)
    # A player who queued keeps their rank, or whoever was losing could leave and go to the front.
    sat_out = [person for person in table.queue if person.id not in _ids(last_players)]
    lobby.invited = [*sat_out, *last_players][:MAX_SEATS]
    if table.queue:
        # Those who stay are held for too, or whoever came last could tap faster than they.
        lobby.held = dict.fromkeys(_ids(lobby.invited), work.now + HOLD_SECONDS)


def end_holds(work: UnitOfWork, table: Table) -> None:
    """Whoever is late loses their place in the queue, but may still take a free seat."""
    lobby = table.require_lobby()
    late = [person_id for person_id, until in lobby.held.items() if until <= work.now]
    lobby.held = {person_id: at for person_id, at in lobby.held.items() if person_id not in late}
    table.queue = [person for person in table.queue if person.id not in late]
    _offer_free_seats(work, table, lobby)


def has_seat_for(table: Table, person_id: int) -> bool:
    lobby = table.require_lobby()
    return person_id in lobby.held or _free_seats(table, lobby) > 0


def is_awaiting_queue(work: UnitOfWork, table: Table) -> bool:
    is_held = any(person.id in table.require_lobby().held for person in table.queue)
    return is_held and abs(work.now - table.opened_at) < AWAITED_FOR_SECONDS


def _require_unseated(table: Table, person_id: int) -> None:
    table.require_open()
    if (seat := table.seat_of(person_id)) and not seat.presence.departure:
        raise RefusedError(Refusal.ALREADY_SEATED)


def _offer_free_seats(work: UnitOfWork, table: Table, lobby: Lobby) -> None:
    welcome = [person for person in table.waiting if person.id not in lobby.banned]
    called = welcome[: _free_seats(table, lobby)]
    lobby.invited += [person for person in called if person.id not in _ids(lobby.invited)]
    lobby.held |= dict.fromkeys(_ids(called), work.now + HOLD_SECONDS)
    lobby_calls.mention(work, table, called)


def _free_seats(table: Table, lobby: Lobby) -> int:
    """A computer gives up its seat to any person."""
    return MAX_SEATS - sum(not seat.level for seat in table.seats) - len(lobby.held)


def _ids(people: Sequence[Person]) -> list[int]:
    return [person.id for person in people]
