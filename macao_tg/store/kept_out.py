"""People whom a group's admins keep out of its games."""

from sqlalchemy import Connection, delete, select, update

from macao_tg.model.people import Person
from macao_tg.store.chats import move_rows
from macao_tg.store.person_hash import person_hash
from macao_tg.store.schema import kept_out
from macao_tg.store.upsert import replacing

_ADD = replacing(kept_out)


class KeptOut:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of(self, chat_id: int) -> dict[str, Person]:
        """By hash. Someone who has been forgotten has no name, and a negative id."""
        query = select(kept_out).where(kept_out.c.chat_id == chat_id).order_by(kept_out.c.name)
        rows = enumerate(self._connection.execute(query), start=1)
        return {row.person_hash: Person(row.person_id or -n, row.name) for n, row in rows}

    def includes(self, chat_id: int, person_id: int) -> bool:
        people = self.of(chat_id)
        return bool(people) and person_hash(self._connection, person_id) in people

    def add(self, chat_id: int, person: Person) -> None:
        row = {"chat_id": chat_id, "person_id": person.id, "name": person.name}
        _ADD.run(self._connection, row | {"person_hash": person_hash(self._connection, person.id)})

    def remove(self, chat_id: int, hashed: str) -> None:
        row = (kept_out.c.chat_id == chat_id) & (kept_out.c.person_hash == hashed)
        self._connection.execute(delete(kept_out).where(row))

    def move(self, old_chat_id: int, new_chat_id: int) -> None:
        move_rows(self._connection, kept_out, old_chat_id, new_chat_id)

    def erase_name(self, person_id: int) -> None:
        theirs = update(kept_out).where(kept_out.c.person_id == person_id)
        self._connection.execute(theirs.values(person_id=None, name=""))
