"""The queue for the next game, the seats that a lobby holds for it, and whom a new lobby mentions.

Nobody is dealt in without tapping Join, since someone who has stopped waiting would be fined.
"""

from collections.abc import Sequence

from engine.rules import MAX_SEATS
from macao_tg.model.people import Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.states import Lobby
from macao_tg.model.table import Table
from macao_tg.services.messages import news
from macao_tg.store.unit_of_work import UnitOfWork

HOLD_SECONDS = 90
MOST_REQUESTS = 20


def drop(work: UnitOfWork, table: Table, person_id: int) -> None:
    """Take away whatever claim they have to a seat, and offer the seat to the queue."""
    table.queue = [person for person in table.queue if person.id != person_id]
    work.games.skip_sync_if_past(table)
    if isinstance(lobby := table.state, Lobby):
        lobby.invited = [person for person in lobby.invited if person.id != person_id]
        lobby.held.pop(person_id, None)
        news.invitation_answered(table, person_id)
        _offer_free_seats(work, table, lobby)


def drop_in_chat(work: UnitOfWork, chat_id: int, person_id: int) -> None:
    """For someone who can no longer play in a group."""
    work.lobby_requests.remove(chat_id, person_id)
    work.weekly.remove_person(chat_id, person_id)
    for table in work.games.open_in(chat_id) + work.games.with_queue(chat_id):
        drop(work, table, person_id)


def take_over(work: UnitOfWork, table: Table, last_players: Sequence[Person]) -> None:
    """Invite to a new lobby whoever waits in its chat or topic, and then the last players."""
    lobby, here = table.lobby, (table.venue, table.group and table.group.other)
    for other in work.games.with_queue(table.venue.chat_id):
        if other.venue in here:
            table.queue += [p for p in other.waiting if p.id not in _ids(table.queue)]
            other.queue = [person for person in other.queue if person not in other.waiting]
            if not other.is_open:
                other.next_id = other.next_id or table.id
                work.games.skip_sync_if_past(other)
    if neighbour := work.games.neighbour_of(table):
        table.queue = [person for person in table.queue if not neighbour.is_busy(person.id)]
    # A player who queued keeps their rank, or whoever was losing could leave and go to the front.
    sat_out = [person for person in table.queue if person.id not in _ids(last_players)]
    lobby.invited = [*sat_out, *last_players][:MAX_SEATS]
    if table.queue:
        # Also reserve the seats of returning players, or whoever came last could tap first.
        lobby.held = dict.fromkeys(_ids(lobby.invited), work.now + HOLD_SECONDS)


def end_holds(work: UnitOfWork, table: Table) -> None:
    """Whoever is late loses their place in the queue, but may still take a free seat."""
    lobby = table.lobby
    late = [person_id for person_id, until in lobby.held.items() if until <= work.now]
    lobby.held = {person_id: at for person_id, at in lobby.held.items() if person_id not in late}
    table.queue = [person for person in table.queue if person.id not in late]
    _offer_free_seats(work, table, lobby)
    if table.free_seats <= 0:
        news.seats_lost(work, table, [person for person in lobby.invited if person.id in late])


def toggle_request(work: UnitOfWork, chat_id: int, person: Person) -> bool:
    """Ask to be told of the group's next lobby, or take that back. True if they will be told."""
    asked = [other.id for other in work.lobby_requests.of(chat_id)]
    if person.id in asked:
        work.lobby_requests.remove(chat_id, person.id)
        return False
    if len(asked) >= MOST_REQUESTS:
        raise RefusedError(Refusal.TOO_MANY_TO_TELL)
    work.people.save(work.people.profile(person))
    work.lobby_requests.add(chat_id, person.id)
    return True


def announce(
    work: UnitOfWork, table: Table, opener: Person | None, last_players: Sequence[Person]
) -> None:
    """A request is answered once, so that opening lobbies cannot pester anyone."""
    known = _ids([*table.lobby.invited, *filter(None, [opener])])
    if asked := work.lobby_requests.of(table.venue.chat_id):
        work.lobby_requests.remove(table.venue.chat_id, *_ids(asked))
    invited = [person for person in table.awaited if not opener or person.id != opener.id]
    news.invited(work, table, invited, [person for person in asked if person.id not in known])
    news.seats_lost(work, table, [p for p in last_players if p.id not in known + _ids(table.queue)])


def _offer_free_seats(work: UnitOfWork, table: Table, lobby: Lobby) -> None:
    welcome = [person for person in table.waiting if person.id not in lobby.banned]
    called = welcome[: table.free_seats]
    lobby.invited += [person for person in called if person.id not in _ids(lobby.invited)]
    lobby.held |= dict.fromkeys(_ids(called), work.now + HOLD_SECONDS)
    news.invited(work, table, called)


def _ids(people: Sequence[Person]) -> list[int]:
    return [person.id for person in people]
