"""The updates already handled, and a few moments that the whole bot shares."""

from enum import StrEnum

from sqlalchemy import Connection, bindparam, delete, select

from macao_tg.store.schema import moments, seen_updates
from macao_tg.store.upsert import Upsert, replacing

# Telegram keeps trying an update for 24 hours.
SEEN_SECONDS = 26 * 3600

_SEE = Upsert(
    seen_updates,
    lambda insert: insert.on_conflict_do_nothing().execution_options(preserve_rowcount=True),
)
_MOMENT = select(moments.c.at).where(moments.c.name == bindparam("moment"))
_SET_MOMENT = replacing(moments)


class Moment(StrEnum):
    CLOCKS_RAN = "clocks_ran"
    SHARED_UNTIL = "frugal_until"
    HEALTH_CHECKED = "health_checked"


class Bookkeeping:
    def __init__(self, connection: Connection, now: float) -> None:
        self._connection = connection
        self._now = now

    def is_new_update(self, bot_id: int, update_id: int) -> bool:
        """True only the first time, provided that this transaction commits."""
        row = {"bot_id": bot_id, "update_id": update_id, "seen_at": self._now}
        return _SEE.run(self._connection, row).rowcount == 1

    def moment(self, name: Moment) -> float | None:
        at: float | None = self._connection.scalar(_MOMENT, {"moment": name.value})
        return at

    def set_moment(self, name: Moment, at: float) -> None:
        _SET_MOMENT.run(self._connection, {"name": name.value, "at": at})

    def prune(self) -> None:
        forgotten = seen_updates.c.seen_at < self._now - SEEN_SECONDS
        self._connection.execute(delete(seen_updates).where(forgotten))
