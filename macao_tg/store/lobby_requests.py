"""People who asked to be mentioned when a group's next lobby opens."""

from sqlalchemy import Connection, delete, select

from macao_tg.model.people import Person
from macao_tg.store.chats import move_rows
from macao_tg.store.schema import lobby_requests, people
from macao_tg.store.upsert import replacing

KEEP_SECONDS = 30 * 86_400

_ADD = replacing(lobby_requests)
_COLUMNS = lobby_requests.c


class LobbyRequests:
    def __init__(self, connection: Connection, now: float) -> None:
        self._connection = connection
        self._now = now

    def of(self, chat_id: int) -> list[Person]:
        """Oldest first. They are locked, so that two lobbies cannot both answer them."""
        query = (
            select(people.c.id, people.c.name, people.c.surname)
            .join(lobby_requests, _COLUMNS.person_id == people.c.id)
            .where(_COLUMNS.chat_id == chat_id)
            .order_by(_COLUMNS.asked_at, people.c.id)
            .with_for_update(of=lobby_requests)
        )
        return [Person(*row) for row in self._connection.execute(query)]

    def add(self, chat_id: int, person_id: int) -> None:
        row = {"chat_id": chat_id, "person_id": person_id, "asked_at": self._now}
        _ADD.run(self._connection, row)

    def remove(self, chat_id: int, *person_ids: int) -> None:
        theirs = (_COLUMNS.chat_id == chat_id) & _COLUMNS.person_id.in_(person_ids)
        self._connection.execute(delete(lobby_requests).where(theirs))

    def move(self, old_chat_id: int, new_chat_id: int) -> None:
        move_rows(self._connection, lobby_requests, old_chat_id, new_chat_id)

    def erase(self, person_id: int) -> None:
        self._connection.execute(delete(lobby_requests).where(_COLUMNS.person_id == person_id))

    def prune(self) -> None:
        too_old = _COLUMNS.asked_at < self._now - KEEP_SECONDS
        self._connection.execute(delete(lobby_requests).where(too_old))
