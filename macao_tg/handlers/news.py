"""Things that happen to a chat, as opposed to things that people ask for."""

from collections.abc import Callable

from telegram import ChatMember, ChatMemberUpdated, Message, Update

from macao_tg.handlers.game_commands import greet
from macao_tg.handlers.visit import Origin, Visit, origin_of, topic_of
from macao_tg.tables import groups, routes

Reaction = Callable[[Visit], None]


def news_in(update: Update) -> tuple[Origin, Reaction] | None:
    if change := update.my_chat_member:
        return origin_of(change.chat, change.from_user), lambda v: _bot_status_changed(v, change)
    if (member := update.chat_member) and not _is_in(member.new_chat_member):
        return origin_of(member.chat, None), _person_left(member.new_chat_member.user.id)
    if update.message and (reaction := _service(update.message)):
        return origin_of(update.message.chat, None, topic_of(update.message)), reaction
    return None


def _service(message: Message) -> Reaction | None:
    if new_id := message.migrate_to_chat_id:
        return lambda visit: groups.migrate(visit.work, message.chat.id, new_id)
    if old_id := message.migrate_from_chat_id:
        return lambda visit: groups.migrate(visit.work, old_id, message.chat.id)
    if message.left_chat_member:
        return _person_left(message.left_chat_member.id)
    if message.forum_topic_closed or message.forum_topic_reopened:
        return lambda visit: _topic_changed(visit, is_open=bool(message.forum_topic_reopened))
    return None


def _person_left(person_id: int) -> Reaction:
    return lambda visit: groups.person_left(visit.work, visit.origin.chat_id, person_id)


def _topic_changed(visit: Visit, *, is_open: bool) -> None:
    if table := visit.work.games.open_at(visit.origin.chat_id, visit.origin.thread_id):
        groups.set_reachable(visit.work, table, is_open)


def _bot_status_changed(visit: Visit, change: ChatMemberUpdated) -> None:
    is_in = _is_in(change.new_chat_member)
    if visit.in_private:
        routes.set_reachable(visit.work, change.chat.id, is_in)
        return
    tables = visit.work.games.open_in(change.chat.id)
    for table in tables:
        groups.set_reachable(visit.work, table, is_in)
    if is_in and not _is_in(change.old_chat_member) and not tables:
        greet(visit, unless_recent=True)


def _is_in(member: ChatMember) -> bool:
    return member.status not in ("left", "kicked") and getattr(member, "is_member", True)
