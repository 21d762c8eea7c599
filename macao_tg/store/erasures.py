"""People who asked to be forgotten, and whom some stored tables still name."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from macao_tg.store.game_rows import UNREADABLE
from macao_tg.store.schema import erasures, game_people, games


class Erasure(NamedTuple):
    alias: int
    """The id that replaces theirs. The tables still to be rewritten are indexed under it."""
    person_id: int


class Erasures:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def begin(self, erasure: Erasure) -> None:
        theirs = game_people.c.person_id == erasure.person_id
        self._connection.execute(update(game_people).where(theirs).values(person_id=erasure.alias))
        self._connection.execute(insert(erasures), erasure._asdict())

    def unfinished(self) -> list[Erasure]:
        return [Erasure(*row) for row in self._connection.execute(select(erasures))]

    def note_done(self, erasure: Erasure, table_ids: Collection[int]) -> None:
        """Strike these tables off, and end the erasure if none is left."""
        run, theirs = self._connection.execute, game_people.c.person_id == erasure.alias
        run(delete(game_people).where(theirs, game_people.c.game_id.in_(table_ids)))
        left = games.c.id.in_(select(game_people.c.game_id).where(theirs))
        if not run(select(games.c.id).where(left, games.c.phase != UNREADABLE).limit(1)).first():
            run(delete(games).where(left))  # A damaged table cannot be rewritten.
            run(delete(game_people).where(theirs))
            run(delete(erasures).where(erasures.c.alias == erasure.alias))
