"""A few times that all replicas share."""

from enum import StrEnum

from sqlalchemy import Connection, select

from macao_tg.store.schema import moments
from macao_tg.store.upsert import replacing

_SET = replacing(moments)


class Moment(StrEnum):
    CLOCKS_RAN = "clocks_ran"
    SHARED_UNTIL = "frugal_until"
    HEALTH_CHECKED = "health_checked"


class Moments:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def get(self, name: Moment) -> float | None:
        query = select(moments.c.at).where(moments.c.name == name.value)
        at: float | None = self._connection.scalar(query)
        return at

    def set(self, name: Moment, at: float) -> None:
        _SET.run(self._connection, {"name": name.value, "at": at})
