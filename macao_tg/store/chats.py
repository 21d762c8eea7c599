import json
from collections.abc import Collection
from dataclasses import asdict

from sqlalchemy import Connection, Table, bindparam, delete, select

from engine.refusals import MalformedError
from engine.rules import parse_rules, write_rules
from macao_tg.model.people import Chat
from macao_tg.store.errors import NewerFormatError
from macao_tg.store.schema import chats
from macao_tg.store.upsert import adding_once, replacing

_GET = select(chats).where(chats.c.id == bindparam("id"))
_CHOSEN_LANGUAGE = select(chats.c.language).where(
    chats.c.id == bindparam("id"), chats.c.admin_set_language
)
_SAVE = replacing(chats)


class Chats:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def get(self, chat_id: int, *, lock: bool = False) -> Chat | None:
        query = _GET.with_for_update() if lock else _GET
        row = self._connection.execute(query, {"id": chat_id}).first()
        if row is None:
            return None
        try:
            house_rules = parse_rules(json.loads(row.house_rules))
        except MalformedError:
            raise NewerFormatError from None
        return Chat(**{**row._asdict(), "house_rules": house_rules})

    def language_chosen_by(self, person_id: int) -> str:
        """It is kept with their private chat. Empty if they have chosen none."""
        return self._connection.scalar(_CHOSEN_LANGUAGE, {"id": person_id}) or ""

    def lock(self, chat_id: int) -> None:
        self._connection.execute(_GET.with_for_update(), {"id": chat_id})

    def save(self, chat: Chat) -> None:
        house_rules = json.dumps(write_rules(chat.house_rules))
        _SAVE.run(self._connection, asdict(chat) | {"house_rules": house_rules})

    def with_their_supergroups(self, chat_ids: Collection[int]) -> set[int]:
        moved = select(chats.c.moved_to).where(chats.c.id.in_(chat_ids))
        return {*chat_ids, *filter(None, self._connection.scalars(moved))}

    def erase(self, chat_id: int) -> None:
        self._connection.execute(delete(chats).where(chats.c.id == chat_id))


def move_rows(connection: Connection, table: Table, old_chat_id: int, new_chat_id: int) -> None:
    """Give a chat's few rows of that table to another chat, unless it has the same ones."""
    in_old = table.c.chat_id == old_chat_id
    for row in connection.execute(select(table).where(in_old)).all():
        adding_once(table).run(connection, row._asdict() | {"chat_id": new_chat_id})
    connection.execute(delete(table).where(in_old))
