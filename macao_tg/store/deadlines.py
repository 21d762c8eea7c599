"""What the leader has to do next: stale screens and deadlines. No game document is read here."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, Double, bindparam, case, func, select, update

from macao_tg.store.games import UNREADABLE
from macao_tg.store.schema import games


class Synced(NamedTuple):
    game: int
    seen: int
    """The revision that the screens now show."""


class TurnShown(NamedTuple):
    game: int
    seen: int
    shown_at: float
    alarm_at: float


_AT_REVISION = update(games).where(
    games.c.id == bindparam("game"), games.c.revision == bindparam("seen")
)
# An open game with no clock stays stale, so that it is looked at again.
_IS_TIMED_OR_OVER = games.c.clock_from.is_not(None) | games.c.ended_at.is_not(None)
_SYNCED = _AT_REVISION.where(_IS_TIMED_OR_OVER).values(stale_since=None)
_START_CLOCK = _AT_REVISION.where(games.c.clock_from.is_(None)).values(
    clock_from=bindparam("shown_at"), due_at=bindparam("alarm_at")
)
_LATER = games.c.clock_from + bindparam("seconds", type_=Double)
_NOW = bindparam("now", type_=Double)
_GIVE_BACK = (
    update(games)
    .where(games.c.due_at.is_not(None))
    .values(clock_from=case((_LATER < _NOW, _LATER), else_=_NOW))
)
_DUE = select(games.c.id).where(games.c.due_at <= _NOW).order_by(games.c.due_at).limit(200)
_NEXT_DUE = select(func.min(games.c.due_at)).where(games.c.due_at > _NOW)


class Deadlines:
    def __init__(self, connection: Connection, now: float) -> None:
        self._connection = connection
        self._now = now

    def stale(self) -> list[int]:
        query = select(games.c.id).where(games.c.stale_since.is_not(None))
        return list(self._connection.scalars(query.order_by(games.c.stale_since)))

    def mark_synced(self, marks: Collection[Synced]) -> None:
        if marks:
            self._connection.execute(_SYNCED, [mark._asdict() for mark in marks])

    def start_clocks(self, marks: Collection[TurnShown]) -> None:
        if marks:
            self._connection.execute(_START_CLOCK, [mark._asdict() for mark in marks])

    def give_back(self, seconds: float, table_id: int | None = None) -> None:
        """Wind back one running clock, or all, but not past its start.

        `due_at` stays: an alarm that comes early is checked against `clock_from` and set again.
        """
        statement = _GIVE_BACK if table_id is None else _GIVE_BACK.where(games.c.id == table_id)
        self._connection.execute(statement, {"seconds": seconds, "now": self._now})

    def due(self) -> list[int]:
        return list(self._connection.scalars(_DUE, {"now": self._now}))

    def next_due_at(self) -> float | None:
        due_at: float | None = self._connection.scalar(_NEXT_DUE, {"now": self._now})
        return due_at

    def postpone(self, table_id: int, until: float) -> None:
        running = (games.c.id == table_id) & games.c.due_at.is_not(None)
        self._connection.execute(update(games).where(running).values(due_at=until))

    def unreadable_count(self) -> int:
        query = select(func.count()).select_from(games).where(games.c.phase == UNREADABLE)
        return self._connection.scalar(query) or 0

    def open_count(self) -> int:
        query = select(func.count()).select_from(games).where(games.c.ended_at.is_(None))
        return self._connection.scalar(query) or 0
