"""Tables and their moves. A table that is read is locked until the transaction ends."""

import logging
from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from engine.cards import Card, parse_cards
from engine.record import Record
from macao_tg.model.config import GameConfig
from macao_tg.model.deadlines import next_deadline
from macao_tg.model.table import Phase, Table
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.schema import game_people, games, moves

FORMAT = 1
UNREADABLE = "unreadable"

log = logging.getLogger(__name__)

_DOCUMENT = TypeAdapter(Table)
_PEEK = select(games.c.id, games.c.revision, games.c.clock_from, games.c.format, games.c.document)
_PEEK = _PEEK.where(games.c.phase != UNREADABLE)
_LOCK = _PEEK.with_for_update(of=games)
_IS_OPEN = games.c.ended_at.is_(None)
_BY_ID = _LOCK.where(games.c.id == bindparam("id"))
_OPEN_IN_CHAT = _LOCK.where(games.c.chat_id == bindparam("chat"), _IS_OPEN).order_by(games.c.id)
_OPEN_IN_TOPIC = _OPEN_IN_CHAT.where(games.c.thread_id == bindparam("thread"))
_NAMING = games.c.id.in_(
    select(game_people.c.game_id).where(game_people.c.person_id == bindparam("person"))
)
_UPDATE = update(games).where(games.c.id == bindparam("game"))
_ADD_MOVE = insert(moves)


class Games:
    def __init__(self, connection: Connection, now: float, config: GameConfig) -> None:
        self._connection = connection
        self._now = now
        self._config = config
        self._loaded: dict[int, Table] = {}
        self._people_on_load: dict[int, set[int]] = {}
        self._place_on_load: dict[int, dict[str, Any]] = {}
        self._resync: set[int] = set()
        self.changed: dict[int, Table] = {}
        self.moves_made = 0

    def get(self, table_id: int) -> Table | None:
        return next(iter(self._load(_BY_ID, id=table_id)), None)

    def open_at(self, chat_id: int, thread_id: int) -> Table | None:
        return next(iter(self._load(_OPEN_IN_TOPIC, chat=chat_id, thread=thread_id)), None)

    def open_in(self, chat_id: int) -> list[Table]:
        return self._load(_OPEN_IN_CHAT, chat=chat_id)

    def open_seating(self, person_id: int) -> list[Table]:
        tables = self._load(_LOCK.where(_NAMING, _IS_OPEN).order_by(games.c.id), person=person_id)
        return [t for t in tables if (seat := t.seat_of(person_id)) and not seat.departure]

    def all_in(self, chat_id: int) -> list[Table]:
        return self._load(_LOCK.where(games.c.chat_id == chat_id).order_by(games.c.id))

    def all_naming(self, person_id: int) -> list[Table]:
        return self._load(_LOCK.where(_NAMING).order_by(games.c.id), person=person_id)

    def last_finished(self, chat_id: int, person_id: int | None, limit: int) -> list[Table]:
        """A chat's latest games or, given a person, theirs in any chat."""
        finished = _PEEK.where(games.c.phase == Phase.FINISHED, games.c.ended_at.is_not(None))
        whose = _NAMING if person_id else games.c.chat_id == chat_id
        latest = finished.where(whose).order_by(games.c.ended_at.desc()).limit(limit)
        return self._load(latest, person=person_id)

    def save(self, table: Table, *, resync: bool = True) -> None:
        """Write the table when the transaction ends, and mark its screens stale."""
        self.changed[table.id] = self._loaded[table.id] = table
        if resync:
            self._resync.add(table.id)

    def add_move(self, table: Table, move: str, shuffle: Sequence[Card]) -> None:
        row = {"number": table.position, "move": move, "shuffle": " ".join(shuffle) or None}
        self._connection.execute(_ADD_MOVE, {"game_id": table.id, **row})
        self.moves_made += 1

    def record(self, table: Table) -> Record:
        made = select(moves).where(moves.c.game_id == table.id).order_by(moves.c.number)
        rows = self._connection.execute(made).all()
        shuffles = [parse_cards(row.shuffle) for row in rows if row.shuffle]
        deck = parse_cards(table.deck)
        return Record(len(table.seats), table.rules, deck, shuffles, [row.move for row in rows])

    def erase(self, table: Table) -> None:
        self.changed.pop(table.id, None)
        self._connection.execute(delete(moves).where(moves.c.game_id == table.id))
        self._connection.execute(delete(games).where(games.c.id == table.id))
        self._index_people(table.id, set())

    def flush(self) -> None:
        # Closed tables go first: one of them may be giving its place to an open one.
        for table in sorted(self.changed.values(), key=lambda table: table.is_open):
            table.revision += 1
            if table.revision == 1:
                self._connection.execute(insert(games), {"id": table.id, **self._row(table)})
            else:
                self._connection.execute(_UPDATE, {"game": table.id, **self._row(table)})
            self._index_people(table.id, table.people_ids())

    def to_sync(self) -> list[Table]:
        return [table for table in self.changed.values() if table.id in self._resync]

    def _row(self, table: Table) -> dict[str, Any]:
        due_at = None
        if table.is_open and table.clock_from is not None:
            due_at = table.clock_from + next_deadline(table, self._config.computer_pause)[1]
        row = {
            "phase": table.phase.value,
            "revision": table.revision,
            "clock_from": table.clock_from,
            "due_at": due_at,
            "format": FORMAT,
            "document": _DOCUMENT.dump_json(table).decode(),
        }
        # Setting an indexed column rewrites its index even if the value is the same.
        if _place(table) != self._place_on_load.get(table.id):
            row |= _place(table)
        return row | {"stale_since": self._now} if table.id in self._resync else row

    def _index_people(self, table_id: int, named: set[int]) -> None:
        before = self._people_on_load.get(table_id, set())
        for person_id in named - before:
            row = {"game_id": table_id, "person_id": person_id}
            self._connection.execute(insert(game_people), row)
        if gone := before - named:
            rows = (game_people.c.game_id == table_id) & game_people.c.person_id.in_(gone)
            self._connection.execute(delete(game_people).where(rows))

    def _load(self, query: Any, **parameters: int | None) -> list[Table]:
        rows = self._connection.execute(query, parameters).all()
        return [table for row in rows if (table := self._loaded.get(row.id) or self._read(row))]

    def _read(self, row: Row[Any]) -> Table | None:
        if row.format > FORMAT:
            raise StoreUnavailableError(f"game {row.id} was saved by a newer release")
        try:
            table = _DOCUMENT.validate_json(row.document)
        except ValidationError:
            self._set_aside(row.id)
            return None
        table.revision, table.clock_from = row.revision, row.clock_from
        self._loaded[table.id] = table
        self._people_on_load[table.id] = table.people_ids()
        self._place_on_load[table.id] = _place(table)
        return table

    def _set_aside(self, table_id: int) -> None:
        """Keep a damaged game's data, but free its group for a new game."""
        log.error("Game %d cannot be read and has been set aside", table_id)
        closed = {"ended_at": self._now, "stale_since": None, "clock_from": None, "due_at": None}
        self._connection.execute(_UPDATE, {"game": table_id, "phase": UNREADABLE, **closed})


def _place(table: Table) -> dict[str, Any]:
    return {"chat_id": table.chat_id, "thread_id": table.thread_id, "ended_at": table.ended_at}
