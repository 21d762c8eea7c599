"""Things that happen to chats, and the updates that tell the bot of them."""

from telegram import ChatMemberAdministrator, ChatMemberRestricted

from macao_tg.playground.server import StandIn
from macao_tg.playground.state import Chat, Json, User
from macao_tg.playground.update_queue import Delivery

_RIGHTS = {
    "administrator": ChatMemberAdministrator.__slots__,
    "restricted": ChatMemberRestricted.__slots__,
}


def set_bot_status(stand_in: StandIn, chat: Chat, status: str, by: User) -> Delivery:
    """Add, promote, mute or kick the bot."""
    before, chat.bot_status = chat.bot_status, status
    return _tell_status(stand_in, chat, by, before, status)


def set_blocked(stand_in: StandIn, user: User, blocked: bool) -> Delivery:
    user.has_blocked_bot = blocked
    before, after = ("member", "kicked") if blocked else ("kicked", "member")
    return _tell_status(stand_in, stand_in.state.chats[user.id], user, before, after)


def leave_group(stand_in: StandIn, chat: Chat, user: User) -> Delivery:
    """An admin bot is told by `chat_member`; any other only by the service message."""
    chat.members.remove(user)
    if chat.bot_status == "administrator":
        change = _change(stand_in, chat, user, user, "member", "left")
        return stand_in.updates.send("chat_member", change)
    return _service(stand_in, chat, user, left_chat_member=user.as_json())


def set_topic_open(stand_in: StandIn, chat: Chat, topic: int, is_open: bool) -> Delivery:
    chat.topics[topic] = is_open
    event: Json = {"forum_topic_reopened" if is_open else "forum_topic_closed": {}}
    return _service(
        stand_in, chat, chat.members[0], message_thread_id=topic, is_topic_message=True, **event
    )


def upgrade_to_supergroup(stand_in: StandIn, old: Chat) -> Chat:
    """The bot learns of it only from `tell_old_chat`, `tell_new_chat` or a failed send."""
    new = stand_in.state.add_group(old.title, old.members)
    new.admins, new.bot_status, old.migrated_to = old.admins, old.bot_status, new.id
    return new


def tell_old_chat(stand_in: StandIn, old: Chat, new: Chat) -> Delivery:
    return _service(stand_in, old, old.members[0], migrate_to_chat_id=new.id)


def tell_new_chat(stand_in: StandIn, old: Chat, new: Chat) -> Delivery:
    return _service(stand_in, new, new.members[0], migrate_from_chat_id=old.id)


def _service(stand_in: StandIn, chat: Chat, by: User, **fields: object) -> Delivery:
    chat.last_message_id += 1
    message = {"message_id": chat.last_message_id, **_event(stand_in, chat, by), **fields}
    return stand_in.updates.send("message", message)


def _tell_status(stand_in: StandIn, chat: Chat, by: User, before: str, after: str) -> Delivery:
    change = _change(stand_in, chat, by, stand_in.state.bot, before, after)
    return stand_in.updates.send("my_chat_member", change)


def _change(stand_in: StandIn, chat: Chat, by: User, who: User, before: str, after: str) -> Json:
    members = {"old_chat_member": _member(who, before), "new_chat_member": _member(who, after)}
    return _event(stand_in, chat, by) | members


def _event(stand_in: StandIn, chat: Chat, by: User) -> Json:
    return {"chat": chat.as_json(), "from": by.as_json(), "date": int(stand_in.state.clock.now())}


def _member(user: User, status: str) -> Json:
    names = _RIGHTS.get(status, ())
    rights = {name: name == "is_member" for name in names if name.startswith(("can_", "is_"))}
    until = {"until_date": 0} if status in ("kicked", "restricted") else {}
    return {"user": user.as_json(), "status": status} | rights | until
