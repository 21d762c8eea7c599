"""People, and the chats that they play in."""

from dataclasses import dataclass, field

from engine.rules import Rules

TURN_CLOCKS = (30, 90, 600, 86_400)


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    """A Telegram user's. Computer players and forgotten people have negative ones."""
    name: str
    surname: str = ""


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
    turn_seconds: int = 90
    house_rules: Rules = field(default_factory=Rules)
    greeted_at: float | None = None
    moved_to: int | None = None
    """The supergroup that this group became."""


def is_private(chat_id: int) -> bool:
    return chat_id > 0
