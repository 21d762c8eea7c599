"""Players who have left a group, and have not been heard from in it since."""

from sqlalchemy import Connection, bindparam, delete, select

from macao_tg.store.chats import move_rows
from macao_tg.store.schema import former_members
from macao_tg.store.upsert import adding_once

_ADD = adding_once(former_members)
_THEIRS = former_members.c.person_id == bindparam("person_id")
_ROW = _THEIRS & (former_members.c.chat_id == bindparam("chat_id"))
_GET, _REMOVE = select(former_members).where(_ROW), delete(former_members).where(_ROW)


class FormerMembers:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def includes(self, chat_id: int, person_id: int) -> bool:
        row = {"chat_id": chat_id, "person_id": person_id}
        return self._connection.execute(_GET, row).first() is not None

    def add(self, chat_id: int, person_id: int) -> None:
        _ADD.run(self._connection, {"chat_id": chat_id, "person_id": person_id})

    def remove(self, chat_id: int, person_id: int) -> None:
        self._connection.execute(_REMOVE, {"chat_id": chat_id, "person_id": person_id})

    def move(self, old_chat_id: int, new_chat_id: int) -> None:
        move_rows(self._connection, former_members, old_chat_id, new_chat_id)

    def erase(self, person_id: int) -> None:
        self._connection.execute(delete(former_members).where(_THEIRS), {"person_id": person_id})
