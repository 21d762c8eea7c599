from dataclasses import asdict

from sqlalchemy import Connection, bindparam, delete, select, update

from macao_tg.model.people import Person, Profile
from macao_tg.store.schema import people
from macao_tg.store.upsert import replacing

_GET = select(people).where(people.c.id == bindparam("id")).with_for_update()
_SAVE = replacing(people)
_RENAME = update(people).where(
    people.c.id == bindparam("person"),
    (people.c.name != bindparam("first")) | (people.c.surname != bindparam("last")),
)
_RENAME = _RENAME.values(name=bindparam("first"), surname=bindparam("last"))


class People:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def profile(self, person: Person) -> Profile:
        """What is known of the person, under their present name."""
        row = self._connection.execute(_GET, {"id": person.id}).first()
        if row is None:
            return Profile(person)
        traits = (row.prefers_private, row.reachable, row.has_pressed_panel, row.wants_notice)
        return Profile(person, *traits, row.known_tips.split())

    def save(self, profile: Profile) -> None:
        row = asdict(profile)
        row["known_tips"] = " ".join(profile.known_tips)
        del row["person"]["app_language"]
        _SAVE.run(self._connection, row.pop("person") | row)

    def rename(self, person: Person) -> None:
        """Update the name of someone already known."""
        names = {"person": person.id, "first": person.name, "last": person.surname}
        self._connection.execute(_RENAME, names)

    def set_reachable(self, person_id: int, reachable: bool) -> None:
        known = update(people).where(people.c.id == person_id, people.c.reachable != reachable)
        self._connection.execute(known.values(reachable=reachable))

    def erase(self, person_id: int) -> None:
        self._connection.execute(delete(people).where(people.c.id == person_id))
