"""People, and the chats that they play in."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.rules import Rules

TURN_CLOCKS = (30, 90, 600, 86_400)


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    """A Telegram user's. Computer players and forgotten people have negative ones."""
    name: str
    surname: str = ""


class Actor(NamedTuple):
    """Whoever asks for something."""

    id: int | None
    """`None` for an anonymous admin or a channel."""
    is_admin: Callable[[], bool]
    """It may take a call to Telegram, so ask it last."""


@dataclass(slots=True)
class Profile:
    """What is remembered about a person between games."""

    person: Person
    prefers_private: bool = False
    reachable: bool = False
    """They have started the bot in private, and have not blocked it."""
    has_pressed_panel: bool = False


@dataclass(slots=True)
class Chat:
    """A group or a private chat, with its settings."""

    id: int
    title: str
    language: str
    """Empty until someone's app has told us theirs."""
    turn_seconds: int = 90
    house_rules: Rules = field(default_factory=Rules)
    greeted_at: float | None = None
    moved_to: int | None = None
    """The supergroup that this group became."""


def is_private(chat_id: int) -> bool:
    return chat_id > 0
