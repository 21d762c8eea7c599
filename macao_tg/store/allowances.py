"""When each person's allowance in a chat will be whole again."""

from sqlalchemy import Connection, delete, select

from macao_tg.store.person_hash import person_hash
from macao_tg.store.schema import allowances
from macao_tg.store.upsert import replacing

_SET_ALLOWANCE = replacing(allowances)


class Allowances:
    """By hash, so that being forgotten does not refill one."""

    def __init__(self, connection: Connection, now: float) -> None:
        self._connection = connection
        self._now = now
        self.paid: dict[int, int] = {}
        """By chat, what this transaction's update has cost so far."""

    def seconds_owed(self, chat_id: int, person_id: int) -> float:
        theirs = allowances.c.person_hash == person_hash(self._connection, person_id)
        query = select(allowances.c.whole_at).where(allowances.c.chat_id == chat_id, theirs)
        return max(0.0, (self._connection.scalar(query.with_for_update()) or 0) - self._now)

    def set_owed(self, chat_id: int, person_id: int, seconds: float) -> None:
        row = {"chat_id": chat_id, "person_hash": person_hash(self._connection, person_id)}
        _SET_ALLOWANCE.run(self._connection, row | {"whole_at": self._now + seconds})

    def prune(self) -> None:
        self._connection.execute(delete(allowances).where(allowances.c.whole_at < self._now))
