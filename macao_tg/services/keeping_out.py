"""Admins keep someone out of a group's games, and let them back."""

from macao_tg.model.messages import PanelEnd
from macao_tg.model.people import Actor, Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.seat import MoveCause
from macao_tg.model.table import Phase
from macao_tg.services import members, queueing, quitting, routes
from macao_tg.store.unit_of_work import UnitOfWork

TABLES_SEARCHED = 10


def recent_players(work: UnitOfWork, chat_id: int, actor: Actor) -> list[Person]:
    """Those whom the admin could keep out, latest first."""
    _require_admin(actor)
    tables = work.games.open_in(chat_id) + work.games.last_closed(chat_id, TABLES_SEARCHED)
    people = {seat.person.id: seat.person for table in tables for seat in table.seats}
    others = {actor.id, *(person.id for person in work.kept_out.of(chat_id).values())}
    return [person for person in people.values() if person.id > 0 and person.id not in others]


def keep_out(work: UnitOfWork, chat_id: int, actor: Actor, person: Person) -> None:
    """They lose a seat in a lobby. A game that has been dealt is played to its end.

    So is a match in which the admin may be playing, or they could get rid of its leader.
    """
    _require_admin(actor)
    work.kept_out.add(chat_id, person)
    queueing.drop_in_chat(work, chat_id, person.id)
    members.redraw_recent_results(work, chat_id, person.id)
    for table in work.games.open_in(chat_id):
        is_own_match = table.series and (actor.id is None or table.has_stake(actor.id))
        seat = table.seat_of(person.id)
        if seat and (table.phase is Phase.LOBBY or seat.presence.departure or not is_own_match):
            seat.presence.is_kept_out = True
            if not table.dealt:
                routes.give_up_panel(work, table, seat, PanelEnd.KEPT_OUT)
                quitting.leave(work, table, seat, MoveCause.REMOVED)
                quitting.note_who_stopped(table, actor)


def let_back(work: UnitOfWork, chat_id: int, actor: Actor, person_hash: str) -> None:
    _require_admin(actor)
    work.kept_out.remove(chat_id, person_hash)
    for table in work.games.open_in(chat_id):
        for seat in table.seats:
            seat.presence.is_kept_out &= work.kept_out.includes(chat_id, seat.person.id)


def _require_admin(actor: Actor) -> None:
    if not actor.is_admin():
        raise RefusedError(Refusal.ADMIN_ONLY)
