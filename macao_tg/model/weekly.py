"""A group's weekly game."""

from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

from macao_tg.model.people import Person

WEEK = timedelta(weeks=1)
SECONDS_TO_GO = (WEEK - timedelta(hours=6)).total_seconds()
"""Whoever joins a game while the next is further off than this has come to this week's."""
EMPTY_WEEKS_TO_END = 2


@dataclass(slots=True)
class Weekly:
    chat_id: int
    topic: int
    local_time: str
    """When the first was, on the wall's clock, so that a change to summer time moves nothing."""
    due_at: float = 0
    empty_weeks: int = 0
    """The lobbies opened since anyone last came to one."""

    def has_lapsed(self, now: float) -> bool:
        is_too_late_to_come = self.due_at - now <= SECONDS_TO_GO
        return self.empty_weeks >= EMPTY_WEEKS_TO_END and is_too_late_to_come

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
