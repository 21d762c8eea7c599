"""What each person chose when they last hosted in a group."""

import json

from sqlalchemy import Connection, delete, select

from macao_tg.model.setup import Choices, Option, is_offered
from macao_tg.store.chats import move_rows
from macao_tg.store.schema import host_choices
from macao_tg.store.upsert import replacing

_SAVE = replacing(host_choices)


class HostChoices:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def get(self, chat_id: int, person_id: int) -> dict[Option, str]:
        """A newer release's options are left out."""
        whose = (host_choices.c.person_id == person_id) & (host_choices.c.chat_id == chat_id)
        stored = self._connection.scalar(select(host_choices.c.choices).where(whose))
        chosen = json.loads(stored or "{}")
        return {
            option: chosen[option] for option in Option if is_offered(option, chosen.get(option))
        }

    def save(self, chat_id: int, person_id: int, choices: Choices) -> None:
        row = {"person_id": person_id, "chat_id": chat_id, "choices": json.dumps(choices)}
        _SAVE.run(self._connection, row)

    def clear(self, chat_id: int) -> None:
        self._connection.execute(delete(host_choices).where(host_choices.c.chat_id == chat_id))

    def move(self, old_chat_id: int, new_chat_id: int) -> None:
        move_rows(self._connection, host_choices, old_chat_id, new_chat_id)

    def erase(self, person_id: int) -> None:
        self._connection.execute(delete(host_choices).where(host_choices.c.person_id == person_id))
