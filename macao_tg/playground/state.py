"""People, chats and messages: everything that the stand-in holds."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from macao_tg.clock import Clock
from macao_tg.playground.content import Content

Json = dict[str, Any]


@dataclass(eq=False)
class User:
    id: int
    first_name: str
    last_name: str | None = None
    username: str | None = None
    language_code: str | None = None
    is_bot: bool = False
    has_old_app: bool = False
    """Their app silently shows no ephemeral message."""
    has_started_bot: bool = False
    has_blocked_bot: bool = False

    def as_json(self) -> Json:
        fields = ("id", "is_bot", "first_name", "last_name", "username", "language_code")
        return {name: value for name in fields if (value := getattr(self, name)) is not None}


@dataclass(eq=False)
class Chat:
    id: int
    type: str
    title: str
    members: list[User]
    admins: list[User] = field(default_factory=list)
    bot_status: str = "left"
    """Telegram's word for it; "restricted" is muted."""
    topics: dict[int, bool] = field(default_factory=dict)
    """A forum's topics, and whether each is open."""
    migrated_to: int | None = None
    bot_posted_last: bool = False
    """Privacy mode passes a bare command only to the last bot that posted."""
    messages: dict[tuple[int, int], "Message"] = field(default_factory=dict)
    """In order, by message id and ephemeral id, one of which is 0."""
    last_message_id: int = 0

    @property
    def is_private(self) -> bool:
        return self.type == "private"

    def as_json(self) -> Json:
        name = {"first_name" if self.is_private else "title": self.title}
        return (
            {"id": self.id, "type": self.type} | name | ({"is_forum": True} if self.topics else {})
        )


@dataclass(eq=False)
class Message:
    chat: Chat
    sender: User
    content: Content
    thread_id: int = 0
    receiver: User | None = None
    """Set for an ephemeral message."""
    file: tuple[str, bytes] | None = None
    id: int = 0
    ephemeral_id: int = 0
    date: float = 0
    is_lost: bool = False
    """An ephemeral message that its receiver's app has dropped, or never got."""

    @property
    def text(self) -> str:
        return self.content.text

    @property
    def buttons(self) -> list[Json]:
        return [button for row in self.content.keyboard for button in row]

    def is_seen_by(self, user: User) -> bool:
        if self.receiver is None:
            return user in self.chat.members
        return user in (self.receiver, self.sender) and not (self.is_lost or user.has_old_app)

    def as_json(self) -> Json:
        message: Json = {
            "message_id": self.id,
            "date": int(self.date),
            "chat": self.chat.as_json(),
            "from": self.sender.as_json(),
            "text": self.text,
        }
        if self.thread_id:
            message |= {"message_thread_id": self.thread_id, "is_topic_message": True}
        if self.receiver:
            message["ephemeral_message_id"] = self.ephemeral_id
            message["receiver_user"] = self.receiver.as_json()
        if self.content.keyboard:
            message["reply_markup"] = {"inline_keyboard": self.content.keyboard}
        return message


@dataclass
class Query:
    """A tap, and the answer that it is waiting for."""

    user: User
    at: float
    answer: Json | None = None


class TelegramState:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.bot = User(4242, "Macao", username="MacaoBot", is_bot=True)
        self.users: dict[int, User] = {}
        self.chats: dict[int, Chat] = {}
        self.queries: dict[str, Query] = {}
        self.menus: dict[tuple[str, str], list[Json]] = {}
        """By scope and language."""
        self.watchers: list[Callable[[Message, str], None]] = []
        """Told of each message that is "sent", "edited" or "deleted"."""
        self.changed = asyncio.Event()
        """Set, and replaced, at every change."""
        self._ids = count(1001)

    def new_id(self) -> int:
        return next(self._ids)

    def add_user(self, first_name: str, **traits: Any) -> User:
        user = User(self.new_id(), first_name, **traits)
        self.users[user.id] = user
        self.chats[user.id] = Chat(user.id, "private", first_name, [user], bot_status="member")
        return user

    def add_group(self, title: str, members: list[User], kind: str = "supergroup") -> Chat:
        chat_id = -self.new_id() - (10**12 if kind == "supergroup" else 0)
        chat = self.chats[chat_id] = Chat(chat_id, kind, title, list(members))
        return chat

    def menu(self, chat: Chat, user: User) -> list[Json]:
        scope = "all_private_chats" if chat.is_private else "all_group_chats"
        return self.menus.get((scope, user.language_code or "")) or self.menus.get((scope, ""), [])

    def post(self, message: Message) -> Message:
        chat, message.date = message.chat, self.clock.now()
        if message.receiver:
            message.ephemeral_id = self.new_id()
        else:
            message.id = chat.last_message_id = chat.last_message_id + 1
            chat.bot_posted_last |= message.sender is self.bot
        chat.messages[message.id, message.ephemeral_id] = message
        self.announce(message, "sent")
        return message

    def delete(self, message: Message) -> None:
        del message.chat.messages[message.id, message.ephemeral_id]
        self.announce(message, "deleted")

    def announce(self, message: Message, what: str) -> None:
        for watcher in self.watchers:
            watcher(message, what)
        self.changed.set()
        self.changed = asyncio.Event()
