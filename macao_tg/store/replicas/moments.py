"""A few times that all replicas share."""

from enum import StrEnum

from sqlalchemy import delete, select

from macao_tg.store.db.rows import Rows, adding_once, replacing
from macao_tg.store.db.schema import moments

_SET = replacing(moments)
_ADD = adding_once(moments)


class Moment(StrEnum):
    CLOCKS_RAN = "clocks_ran"
    SHARED_UNTIL = "frugal_until"
    PRESSURE_UNTIL = "pressure_until"
    HEALTH_CHECKED = "health_checked"
    ADDRESS_SHOWN = "address_shown"
    """For the card table's address that the screens have."""
    PROBLEM_SEEN = "problem_seen"
    """For each problem that the operator has been told of."""


class Moments(Rows):
    def get(self, name: Moment) -> float | None:
        query = select(moments.c.at).where(moments.c.name == name.value)
        at: float | None = self._connection.scalar(query)
        return at

    def set(self, name: Moment, at: float) -> None:
        _SET.run(self._connection, {"name": name.value, "at": at})

    def subjects(self, name: Moment) -> dict[str, float]:
        """The times of a moment that is kept for each of several things."""
        query = select(moments).where(moments.c.name.startswith(f"{name} ", autoescape=True))
        return {row.name.partition(" ")[2]: row.at for row in self._connection.execute(query)}

    def add(self, name: Moment, subject: str, at: float) -> bool:
        """Set one subject's time. Of replicas that race to add it, only one gets True."""
        row = {"name": f"{name} {subject}", "at": at}
        is_new = _ADD.run(self._connection, row).rowcount == 1
        _SET.run(self._connection, row)
        return is_new

    def remove(self, name: Moment, subject: str) -> bool:
        """Of replicas that race to remove it, only one gets True."""
        statement = delete(moments).filter_by(name=f"{name} {subject}")
        return self._connection.execute(statement).rowcount == 1

    def merge_by_chat(self, name: Moment, ours: dict[int, float], now: float) -> dict[int, float]:
        """Keep the later time for each chat, drop those that have passed, and return the rest."""
        is_named = moments.c.name.startswith(f"{name} ", autoescape=True)
        self._connection.execute(delete(moments).where(is_named, moments.c.at <= now))
        times = {int(chat_id): at for chat_id, at in self.subjects(name).items()}
        for chat_id, at in sorted(ours.items()):
            if at > times.get(chat_id, now):
                times[chat_id] = at
                _SET.run(self._connection, {"name": f"{name} {chat_id}", "at": at})
        return times
