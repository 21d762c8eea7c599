"""When each person last tapped. It is stored, since their next tap may reach another replica."""

from sqlalchemy import Connection, bindparam, delete, select

from macao_tg.store.prepared import Prepared, PreparedQuery
from macao_tg.store.schema import recent_taps
from macao_tg.store.upsert import replacing

KEEP_SECONDS = 10

_SET = Prepared(replacing(recent_taps))
_LAST = PreparedQuery(
    select(recent_taps.c.at).where(
        recent_taps.c.person_id == bindparam("person_id"),
        recent_taps.c.chat_id == bindparam("chat_id"),
    )
)


class RecentTaps:
    def __init__(self, connection: Connection, now: float) -> None:
        self._connection = connection
        self._now = now

    def seconds_since_last(self, person_id: int, chat_id: int) -> float:
        whose = {"person_id": person_id, "chat_id": chat_id}
        last = _LAST.first(self._connection, whose)
        return abs(self._now - (last.at if last else 0))

    def add(self, person_id: int, chat_id: int) -> None:
        _SET.run(self._connection, {"person_id": person_id, "chat_id": chat_id, "at": self._now})

    def erase(self, person_id: int) -> None:
        self._connection.execute(delete(recent_taps).where(recent_taps.c.person_id == person_id))

    def prune(self) -> None:
        too_old = recent_taps.c.at < self._now - KEEP_SECONDS
        self._connection.execute(delete(recent_taps).where(too_old))
