"""The things that happen to a group."""

from dataclasses import replace

from macao_tg.model.delivery import Slot
from macao_tg.model.messages import Thread
from macao_tg.model.people import Chat
from macao_tg.model.seat import MoveCause
from macao_tg.model.states import StopReason
from macao_tg.model.table import Phase, Table
from macao_tg.model.venue import Group
from macao_tg.services import members, play, queueing, quitting
from macao_tg.services.ending import close
from macao_tg.services.standings import move_standings
from macao_tg.store.unit_of_work import UnitOfWork


def chat_for(work: UnitOfWork, chat_id: int, title: str, language: str) -> Chat:
    """Store a chat's title and return its settings. It keeps the first language known for it."""
    chat = work.chats.get(chat_id)
    if chat and chat.moved_to:
        return chat_for(work, chat.moved_to, title, language)
    known = chat or Chat(chat_id, title, language)
    current = replace(known, title=title, language=known.language or language)
    if current != chat:
        work.chats.save(current)
    return current


def person_left(work: UnitOfWork, chat_id: int, person_id: int) -> None:
    if work.games.has_seated(person_id, [chat_id]):
        work.former_members.add(chat_id, person_id)
    queueing.drop_in_chat(work, chat_id, person_id)
    members.redraw_recent_results(work, chat_id, person_id)
    for table in work.games.open_in(chat_id):
        if seat := table.seat_of(person_id):
            seat.presence.has_left_group = True
            if quitting.can_leave(table, seat):
                quitting.leave(work, table, seat, MoveCause.LEFT_GROUP)


def set_reachable(work: UnitOfWork, table: Table, reachable: bool) -> None:
    """Pause a table that the bot cannot show, or resume it with a fresh turn clock."""
    if table.delivery.public.unreachable == reachable:
        table.delivery.public.unreachable = not reachable
        table.restart_clock(work.now)
        if reachable:
            table.delivery.repost()


def move_to_main_chat(work: UnitOfWork, table: Table) -> None:
    """Follow a game whose topic is gone."""
    table.delivery.public.thread = Thread()
    set_reachable(work, table, True)
    table.delivery.repost()


def migrate(work: UnitOfWork, old_id: int, new_id: int) -> None:
    """Follow a group that became a supergroup. Either of its two notices may come first."""
    old = work.chats.get(old_id, lock=True)
    if old is None and old_id in (work.config.allowed_groups or ()):
        old = Chat(old_id, "", "")  # It has not played yet, but its supergroup is allowed too.
    if old is None:
        return
    if old.moved_to is None:
        work.chats.save(replace(old, id=new_id))
        work.chats.save(replace(old, moved_to=new_id))
    # First, so that a game which is stopped below is counted once.
    move_standings(work, old_id, new_id)
    for table in work.games.move_settled(old_id, new_id):
        group = Group(new_id, table.group.topic if table.group else 0)
        if table.is_open:
            _make_room(work, group)
        _move(work, table, group)
    for rows in (
        work.former_members,
        work.host_choices,
        work.kept_out,
        work.lobby_requests,
        work.walkovers,
    ):
        rows.move(old_id, new_id)
    work.outbox.readdress(old_id, new_id)


def _make_room(work: UnitOfWork, group: Group) -> None:
    """A table opened in the supergroup before the notice arrived gives way to the older one."""
    newer = work.games.open_at(group.chat_id, group.topic)
    if newer and newer.phase is Phase.PLAYING:
        play.stop(work, newer, StopReason.CALLED_OFF)
    elif newer:
        close(work, newer, StopReason.CALLED_OFF)


def _move(work: UnitOfWork, table: Table, group: Group) -> None:
    # Message ids of the old chat may name other messages in the new one, so all are dropped.
    delivery, old_id, table.venue = table.delivery, table.venue.chat_id, group
    is_unshown = delivery.public.wanted > delivery.public.posted and not delivery.public.unreachable
    delivery.public = Slot(unreachable=not (table.is_open or is_unshown))
    delivery.messages_to_delete = [a for a in delivery.messages_to_delete if a.chat_id != old_id]
    for seat in table.seats:
        if not seat.slots.panel.in_private:
            seat.slots.panel.address = None
    if mover := table.mover:
        table.restart_clock(work.now)
        delivery.repost(*(seat.person.id for seat in (mover, *table.people_holding_cards)))
