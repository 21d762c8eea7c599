"""A table as a row of `games`."""

from typing import Any

from sqlalchemy import Row

from macao_tg.model.deadlines import next_deadline
from macao_tg.model.table import Closed, Lobby, Running, Table
from macao_tg.model.turn_clock import AwaitingScreen, Paused, Ticking, TurnClock
from macao_tg.store.document import FORMAT, read_table, write_table

UNREADABLE = "unreadable"
"""The phase of a row that has been set aside as damaged."""
AWAITING, PAUSED = "awaiting", "paused"
TICKING, REMINDED, WARNED = "ticking", "reminded", "warned"


def table_from(row: Row[Any]) -> Table:
    since = row.clock_from or 0
    clock: TurnClock = Ticking(since, row.clock in (REMINDED, WARNED), row.clock == WARNED)
    if row.clock in (AWAITING, PAUSED):
        clock = Paused(since) if row.clock == PAUSED else AwaitingScreen(since)
    columns = {"id": row.id, "chat_id": row.chat_id, "topic": row.thread_id}
    return read_table(row.document, row.format, clock, revision=row.revision, **columns)


def own_columns(table: Table, document: str | None = None) -> dict[str, Any]:
    """Those that hold the table. The rest are worked out from it."""
    clock, since, ended_at = None, None, None
    match table.state:
        case Lobby():
            since = table.state.touched_at
        case Running():
            clock, since = _name_of(table.state.clock), table.state.clock.since
        case Closed():
            ended_at = table.state.ended_at
    return {
        "chat_id": table.chat_id,
        "thread_id": table.topic,
        "ended_at": ended_at,
        "clock": clock,
        "clock_from": since,
        "document": document or write_table(table),
    }


def derived_columns(table: Table, computer_pause: float) -> dict[str, Any]:
    deadline = next_deadline(table, computer_pause)
    return {"phase": table.phase.value, "due_at": deadline and deadline[1], "format": FORMAT}


def _name_of(clock: TurnClock) -> str:
    if isinstance(clock, Ticking):
        return WARNED if clock.warned else REMINDED if clock.reminded else TICKING
    return PAUSED if isinstance(clock, Paused) else AWAITING
