"""Things that happen to a chat, as opposed to things that people ask for."""

from collections.abc import Callable

from macao_tg.handlers.context import Origin, UpdateContext, origin_of
from macao_tg.handlers.groups import greet
from macao_tg.handlers.updates import MemberChange, Message, Update
from macao_tg.services.groups import events, members
from macao_tg.services.messages import routes

Reaction = Callable[[UpdateContext], None]


def chat_event_in(update: Update) -> tuple[Origin, Reaction] | None:
    if change := update.my_chat_member:
        return origin_of(change.chat, change.sender), lambda v: _bot_status_changed(v, change)
    if (member := update.chat_member) and not member.new_chat_member.is_in:
        return origin_of(member.chat, None), _person_left(member.new_chat_member.user.id)
    if update.message and (reaction := _service(update.message)):
        return origin_of(update.message.chat, None, update.message.thread), reaction
    return None


def _service(message: Message) -> Reaction | None:
    if new_id := message.migrate_to_chat_id:
        return lambda context: events.migrate(context.work, message.chat.id, new_id)
    if old_id := message.migrate_from_chat_id:
        return lambda context: events.migrate(context.work, old_id, message.chat.id)
    if message.left_chat_member:
        return _person_left(message.left_chat_member.id)
    if message.forum_topic_closed is not None or message.forum_topic_reopened is not None:
        return lambda context: _topic_changed(context, is_open=message.forum_topic_closed is None)
    return None


def _person_left(person_id: int) -> Reaction:
    return lambda context: members.person_left(context.work, context.origin.chat_id, person_id)


def _topic_changed(context: UpdateContext, *, is_open: bool) -> None:
    for table in context.work.games.open_in(context.origin.chat_id):
        if table.group and table.group.topic == context.origin.thread.topic:
            events.set_reachable(context.work, table, is_open)


def _bot_status_changed(context: UpdateContext, change: MemberChange) -> None:
    is_in = change.new_chat_member.is_in
    if context.in_private:
        routes.set_reachable(context.work, change.chat.id, is_in)
        return
    tables = context.work.games.open_in(change.chat.id)
    for table in tables:
        events.set_reachable(context.work, table, is_in)
    if not is_in:
        context.work.weekly.end(change.chat.id)
    was_in = change.old_chat_member and change.old_chat_member.is_in
    if is_in and not was_in and not tables:
        greet(context, unless_recent=True)
