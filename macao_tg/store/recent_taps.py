"""When each person last tapped. It is stored, since their next tap may reach another replica."""

from sqlalchemy import Connection, bindparam, delete, func

from macao_tg.store.schema import recent_taps
from macao_tg.store.upsert import Upsert, replacing

KEEP_SECONDS = 10

_SET = replacing(recent_taps)
_SET_UNLESS_RECENT = Upsert(
    recent_taps,
    lambda insert: insert.on_conflict_do_update(
        index_elements=list(recent_taps.primary_key),
        set_={"at": insert.excluded.at},
        where=func.abs(insert.excluded.at - recent_taps.c.at) >= bindparam("seconds"),
    ),
)


class RecentTaps:
    def __init__(self, connection: Connection, now: float) -> None:
        self._connection = connection
        self._now = now

    def add_unless_within(self, seconds: float, person_id: int, chat_id: int) -> bool:
        """False if their last tap was that recent. One statement, since every tap makes it."""
        tap = {"person_id": person_id, "chat_id": chat_id, "at": self._now, "seconds": seconds}
        return _SET_UNLESS_RECENT.run(self._connection, tap).rowcount == 1

    def add(self, person_id: int, chat_id: int) -> None:
        _SET.run(self._connection, {"person_id": person_id, "chat_id": chat_id, "at": self._now})

    def erase(self, person_id: int) -> None:
        self._connection.execute(delete(recent_taps).where(recent_taps.c.person_id == person_id))

    def prune(self) -> None:
        too_old = recent_taps.c.at < self._now - KEEP_SECONDS
        self._connection.execute(delete(recent_taps).where(too_old))
