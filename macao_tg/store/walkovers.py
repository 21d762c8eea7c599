"""The leavers for whom a walkover has paid today, in each group."""

from sqlalchemy import Connection, delete

from macao_tg.store.chats import move_rows
from macao_tg.store.person_hash import person_hash
from macao_tg.store.schema import walkovers
from macao_tg.store.upsert import adding_once

_ADD = adding_once(walkovers)


class Walkovers:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, chat_id: int, leaver_id: int, day: str) -> bool:
        """True only the first time."""
        hashed = person_hash(self._connection, leaver_id)
        row = {"day": day, "chat_id": chat_id, "person_hash": hashed}
        return _ADD.run(self._connection, row).rowcount == 1

    def move(self, old_chat_id: int, new_chat_id: int) -> None:
        move_rows(self._connection, walkovers, old_chat_id, new_chat_id)

    def prune(self, before_day: str) -> None:
        self._connection.execute(delete(walkovers).where(walkovers.c.day < before_day))
