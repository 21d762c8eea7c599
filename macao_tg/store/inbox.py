"""Polled updates that were confirmed to Telegram before they had been handled."""

from collections.abc import Mapping

from sqlalchemy import Connection, delete, select

from macao_tg.store.schema import inbox
from macao_tg.store.upsert import replacing

# As long as Telegram would have kept them, and less than an update is remembered as seen.
KEEP_SECONDS = 86_400

_ADD = replacing(inbox)


class Inbox:
    def __init__(self, connection: Connection, now: float) -> None:
        self._connection = connection
        self._now = now

    def add(self, bot_id: int, documents: Mapping[int, str]) -> None:
        rows = [
            {"bot_id": bot_id, "update_id": update_id, "received_at": self._now, "document": text}
            for update_id, text in documents.items()
        ]
        _ADD.run(self._connection, rows)

    def waiting(self, bot_id: int) -> list[str]:
        """Oldest first."""
        self._connection.execute(
            delete(inbox).where(inbox.c.received_at < self._now - KEEP_SECONDS)
        )
        query = select(inbox.c.document).where(inbox.c.bot_id == bot_id)
        return list(
            self._connection.scalars(query.order_by(inbox.c.received_at, inbox.c.update_id))
        )

    def remove(self, bot_id: int, update_id: int) -> None:
        row = (inbox.c.bot_id == bot_id) & (inbox.c.update_id == update_id)
        self._connection.execute(delete(inbox).where(row))
