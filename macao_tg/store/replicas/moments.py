"""A few times that all replicas share."""

from enum import StrEnum

from sqlalchemy import delete, select

from macao_tg.store.db.rows import Rows, replacing
from macao_tg.store.db.schema import moments

_SET = replacing(moments)


class Moment(StrEnum):
    CLOCKS_RAN = "clocks_ran"
    SHARED_UNTIL = "frugal_until"
    PRESSURE_UNTIL = "pressure_until"
    HEALTH_CHECKED = "health_checked"


class Moments(Rows):
    def get(self, name: Moment) -> float | None:
        query = select(moments.c.at).where(moments.c.name == name.value)
        at: float | None = self._connection.scalar(query)
        return at

    def set(self, name: Moment, at: float) -> None:
        _SET.run(self._connection, {"name": name.value, "at": at})

    def merge_by_chat(self, name: Moment, ours: dict[int, float], now: float) -> dict[int, float]:
        """Keep the later time for each chat, drop those that have passed, and return the rest."""
        is_named = moments.c.name.startswith(f"{name} ", autoescape=True)
        self._connection.execute(delete(moments).where(is_named, moments.c.at <= now))
        rows = self._connection.execute(select(moments).where(is_named))
        times = {int(row.name.split()[1]): row.at for row in rows}
        for chat_id, at in sorted(ours.items()):
            if at > times.get(chat_id, now):
                times[chat_id] = at
                _SET.run(self._connection, {"name": f"{name} {chat_id}", "at": at})
        return times
