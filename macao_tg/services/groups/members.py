"""Which groups the bot plays in, and who may play in a group and see its news."""

from collections.abc import Iterable

from macao_tg.model.actions import Actor
from macao_tg.model.people import Chat, Person, is_private
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.seat import MoveCause, Seat
from macao_tg.model.states import Closed
from macao_tg.model.table import Phase, Table
from macao_tg.services.lobby import queue
from macao_tg.services.play import quitting
from macao_tg.store.unit_of_work import UnitOfWork

# Telegram does not always say when someone leaves. For this long after a game, its players are
# taken to be still in the group.
TRUSTED_SECONDS = 6 * 3600
TABLES_SEARCHED = 10


def is_allowed(work: UnitOfWork, chat_id: int) -> bool:
    """A private chat is, once its person has taken a seat in an allowed group."""
    listed = work.config.allowed_groups
    if listed is None or chat_id in listed:
        return True
    groups = work.chats.with_their_supergroups(listed)
    return work.games.has_seated(chat_id, groups) if is_private(chat_id) else chat_id in groups


def admit_new_game(work: UnitOfWork, chat: Chat) -> None:
    if not is_allowed(work, chat.id):
        raise RefusedError(Refusal.MEMBERS_ONLY if is_private(chat.id) else Refusal.OTHER_GROUP)
    if chat.turned_away_at:
        chat.turned_away_at = None  # If it is taken off the list again, it is told again.
        work.chats.save(chat)


def require_allowed_host(work: UnitOfWork, person_ids: Iterable[int]) -> None:
    """Friends need one among them who may play in private chat."""
    if not any(person_id > 0 and is_allowed(work, person_id) for person_id in person_ids):
        raise RefusedError(Refusal.MEMBERS_ONLY)


def turn_away(work: UnitOfWork, chat_id: int) -> bool:
    """True the first time, when the group should be told."""
    chat = work.chats.get(chat_id, lock=True)
    if chat is None or chat.turned_away_at:
        return False
    chat.turned_away_at = work.now
    work.chats.save(chat)
    return True


def why_not_welcome(work: UnitOfWork, chat_id: int, person_id: int) -> Refusal | None:
    if work.kept_out.includes(chat_id, person_id):
        return Refusal.KEPT_OUT
    return Refusal.NOT_IN_GROUP if work.former_members.includes(chat_id, person_id) else None


def require_welcome(work: UnitOfWork, chat_id: int, person_id: int | None) -> None:
    if person_id and (refusal := why_not_welcome(work, chat_id, person_id)):
        raise RefusedError(refusal)


def require_admin(actor: Actor) -> None:
    if not actor.is_admin():
        raise RefusedError(Refusal.ADMIN_ONLY)


def is_known_member(work: UnitOfWork, table: Table, person_id: int | None) -> bool:
    """Whoever leaves a group loses its buttons, but can still open its games at the card table."""
    seat = table.seat_of(person_id)
    if seat is None or table.is_shut_out(seat):
        return False
    if not (table.group and isinstance(table.state, Closed)):
        return True
    is_recent = work.now - table.state.ended_at < TRUSTED_SECONDS
    return is_recent and not why_not_welcome(work, table.group.chat_id, seat.person.id)


def may_act_from_afar(work: UnitOfWork, table: Table, person_id: int | None) -> bool:
    """Outside the table's chat. A watcher has its link, which is as good as its Join button."""
    if table.seat_of(person_id):
        return is_known_member(work, table, person_id)
    if table.is_among_friends:
        return table.is_open or work.games.has_seated(person_id or 0, [table.venue.chat_id])
    return bool(table.group) and table.is_open


def require_may_watch(work: UnitOfWork, table: Table, person_id: int) -> None:
    is_past = isinstance(table.state, Closed) and work.now - table.state.ended_at >= TRUSTED_SECONDS
    if is_past or not table.group:
        raise RefusedError(Refusal.NOT_SEATED)
    require_welcome(work, table.group.chat_id, person_id)


def has_played_lately(work: UnitOfWork, chat_id: int, person_id: int) -> bool:
    return bool(work.results.results_since(chat_id, [person_id], work.now - TRUSTED_SECONDS))


def person_left(work: UnitOfWork, chat_id: int, person_id: int) -> None:
    if work.games.has_seated(person_id, [chat_id]):
        work.former_members.add(chat_id, person_id)
    for table, seat in _withdraw(work, chat_id, person_id):
        seat.presence.has_left_group = True
        if table.is_playing(seat):
            quitting.leave(work, table, seat, MoveCause.LEFT_GROUP)


def recent_players(work: UnitOfWork, chat_id: int, actor: Actor) -> list[Person]:
    """Those whom the admin could keep out, latest first."""
    require_admin(actor)
    tables = work.games.open_in(chat_id) + work.games.last_closed(chat_id, TABLES_SEARCHED)
    people = {seat.person.id: seat.person for table in tables for seat in table.seats}
    others = {actor.id, *(person.id for person in work.kept_out.of(chat_id).values())}
    return [person for person in people.values() if person.id > 0 and person.id not in others]


def keep_out(work: UnitOfWork, chat_id: int, actor: Actor, person: Person) -> None:
    """They lose a seat in a lobby. A game that has been dealt is played to its end.

    So is a match in which the admin may be playing, or they could get rid of its leader.
    """
    require_admin(actor)
    work.kept_out.add(chat_id, person)
    for table, seat in _withdraw(work, chat_id, person.id):
        is_own_match = table.series and (actor.id is None or table.has_stake(actor.id))
        if table.phase is Phase.LOBBY or seat.presence.departure or not is_own_match:
            seat.presence.is_kept_out = True
            if not table.dealt:
                quitting.remove(work, table, actor, person.id)


def let_back(work: UnitOfWork, chat_id: int, actor: Actor, person_hash: str) -> None:
    require_admin(actor)
    work.kept_out.remove(chat_id, person_hash)
    for table in work.games.open_in(chat_id):
        for seat in table.seats:
            seat.presence.is_kept_out &= work.kept_out.includes(chat_id, seat.person.id)


def _withdraw(work: UnitOfWork, chat_id: int, person_id: int) -> list[tuple[Table, Seat]]:
    """Take away their invitations and the standings at their card tables. Return their seats."""
    queue.drop_in_chat(work, chat_id, person_id)
    for table in work.games.closed_naming(chat_id, person_id, work.now - TRUSTED_SECONDS):
        work.games.touch(table)
    return [(t, seat) for t in work.games.open_in(chat_id) if (seat := t.seat_of(person_id))]
