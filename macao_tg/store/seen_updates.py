"""The updates already handled."""

from sqlalchemy import Connection, delete

from macao_tg.store.schema import seen_updates
from macao_tg.store.upsert import adding_once

# Telegram keeps trying an update for 24 hours.
KEEP_SECONDS = 26 * 3600

_ADD = adding_once(seen_updates)


class SeenUpdates:
    def __init__(self, connection: Connection, now: float) -> None:
        self._connection = connection
        self._now = now

    def add(self, bot_id: int, update_id: int) -> bool:
        """True only the first time, provided that this transaction commits."""
        row = {"bot_id": bot_id, "update_id": update_id, "seen_at": self._now}
        return _ADD.run(self._connection, row).rowcount == 1

    def prune(self) -> None:
        too_old = seen_updates.c.seen_at < self._now - KEEP_SECONDS
        self._connection.execute(delete(seen_updates).where(too_old))
