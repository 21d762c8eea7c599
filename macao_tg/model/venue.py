"""Where a table is played. A venue has one open table at a time."""

from dataclasses import dataclass, replace

from macao_tg.model.people import is_private


@dataclass(frozen=True, slots=True)
class Group:
    """It has a public message, any member may join, and the group's standings count its games."""

    chat_id: int
    topic: int = 0
    """The forum topic that the table was opened in, or 0."""
    number: int = 1
    """A chat or topic has room for two tables, 1 and 2."""

    @property
    def other(self) -> "Group":
        return replace(self, number=3 - self.number)


@dataclass(frozen=True, slots=True)
class Solo:
    """One person against computers, in private chat."""

    person_id: int

    @property
    def chat_id(self) -> int:
        return self.person_id


Venue = Group | Solo


def venue_at(chat_id: int, topic: int = 0, number: int = 1) -> Venue:
    return Solo(chat_id) if is_private(chat_id) else Group(chat_id, topic, number)
