"""What a table is waiting for, and for how long."""

from enum import Enum, auto

from macao_tg.model.table import Phase, Table

LOBBY_SECONDS = 30 * 60
LATEST_REMINDER_SECONDS = 30
UNREACHABLE_SECONDS = 7 * 86_400


class Deadline(Enum):
    LOBBY_EXPIRES = auto()
    COMPUTER_MOVES = auto()
    REMINDER = auto()
    TIMEOUT = auto()
    GROUP_GIVEN_UP = auto()


def next_deadline(table: Table, computer_pause: float) -> tuple[Deadline, float]:
    """An open table's next alarm, and its delay from `table.clock_from`."""
    if table.phase is Phase.LOBBY:
        return Deadline.LOBBY_EXPIRES, LOBBY_SECONDS
    if table.seats[table.dealt.turn].level:
        return Deadline.COMPUTER_MOVES, computer_pause
    if table.post.unreachable:
        return Deadline.GROUP_GIVEN_UP, UNREACHABLE_SECONDS
    if table.reminded or table.is_solo:
        return Deadline.TIMEOUT, table.turn_seconds
    return Deadline.REMINDER, min(table.turn_seconds / 3, LATEST_REMINDER_SECONDS)
