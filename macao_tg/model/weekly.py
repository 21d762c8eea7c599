"""A group's weekly game."""

from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

from macao_tg.model.people import Person

WEEK = timedelta(weeks=1)


@dataclass(slots=True)
class Weekly:
    chat_id: int
    topic: int
    local_time: str
    """When the first was, on the wall's clock, so that a change to summer time moves nothing."""
    due_at: float = 0
    empty_weeks: int = 0
    """The lobbies opened since anyone last came to one."""

    def move_on(self, after: float, zone: tzinfo) -> None:
        at = datetime.fromisoformat(self.local_time).replace(tzinfo=zone)
        while at.timestamp() <= after:
            at += WEEK
        self.due_at = at.timestamp()


class Recap(NamedTuple):
    """Of the past week."""

    games: int
    best: list[tuple[Person, int]]
    """Each with their points."""
