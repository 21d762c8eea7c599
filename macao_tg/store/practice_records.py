"""How each person has done against each level of computer."""

from sqlalchemy import Connection, delete, select

from macao_tg.computer.levels import Level
from macao_tg.model.standings import PracticeRecord
from macao_tg.store.schema import practice_records
from macao_tg.store.upsert import adding_up

_ADD = adding_up(practice_records, "games", "wins")


class PracticeRecords:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, person_id: int, level: Level, *, has_won: bool) -> None:
        row = {"person_id": person_id, "level": level.value, "games": 1, "wins": int(has_won)}
        _ADD.run(self._connection, row)

    def of(self, person_id: int) -> list[PracticeRecord]:
        theirs = select(practice_records).where(practice_records.c.person_id == person_id)
        rows = {row.level: row for row in self._connection.execute(theirs)}
        return [PracticeRecord(k, rows[k].games, rows[k].wins) for k in Level if k in rows]

    def erase(self, person_id: int) -> None:
        theirs = practice_records.c.person_id == person_id
        self._connection.execute(delete(practice_records).where(theirs))
