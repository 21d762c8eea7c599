"""Chats and people."""

import json
from dataclasses import asdict

from sqlalchemy import Connection, bindparam, delete, select, update

from engine.rules import parse_rules, write_rules
from macao_tg.model.people import Chat, Person, Profile
from macao_tg.store.schema import chats, people
from macao_tg.store.upsert import replacing

_CHAT = select(chats).where(chats.c.id == bindparam("id"))
_PERSON = select(people).where(people.c.id == bindparam("id")).with_for_update()
_SAVE_CHAT = replacing(chats)
_SAVE_PERSON = replacing(people)
_RENAME = update(people).where(
    people.c.id == bindparam("person"),
    (people.c.name != bindparam("first")) | (people.c.surname != bindparam("last")),
)
_RENAME = _RENAME.values(name=bindparam("first"), surname=bindparam("last"))


class Directory:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def chat(self, chat_id: int, *, lock: bool = False) -> Chat | None:
        query = _CHAT.with_for_update() if lock else _CHAT
        row = self._connection.execute(query, {"id": chat_id}).first()
        if row is None:
            return None
        return Chat(**{**row._asdict(), "house_rules": parse_rules(json.loads(row.house_rules))})

    def save_chat(self, chat: Chat) -> None:
        house_rules = json.dumps(write_rules(chat.house_rules))
        _SAVE_CHAT.run(self._connection, asdict(chat) | {"house_rules": house_rules})

    def profile(self, person: Person) -> Profile:
        """What is known of the person, under their present name."""
        row = self._connection.execute(_PERSON, {"id": person.id}).first()
        if row is None:
            return Profile(person)
        return Profile(person, row.prefers_private, row.reachable, row.has_pressed_panel)

    def save_profile(self, profile: Profile) -> None:
        row = asdict(profile)
        _SAVE_PERSON.run(self._connection, row.pop("person") | row)

    def rename(self, person: Person) -> None:
        """Update the name of someone already known."""
        names = {"person": person.id, "first": person.name, "last": person.surname}
        self._connection.execute(_RENAME, names)

    def set_reachable(self, person_id: int, reachable: bool) -> None:
        known = update(people).where(people.c.id == person_id, people.c.reachable != reachable)
        self._connection.execute(known.values(reachable=reachable))

    def erase(self, person_id: int) -> None:
        self._connection.execute(delete(people).where(people.c.id == person_id))
        self._connection.execute(delete(chats).where(chats.c.id == person_id))
