"""What the painter has achieved, gathered so that many games share one write."""

import asyncio
from dataclasses import dataclass, field

from macao_tg.store.deadlines import Deadlines, Synced, TurnShown


@dataclass
class Marks:
    synced: dict[int, Synced] = field(default_factory=dict)
    turns_shown: dict[int, TurnShown] = field(default_factory=dict)
    held_back: list[tuple[int, float]] = field(default_factory=list)
    """Tables whose player had to wait for their panel in mid-turn, and for how long."""

    def write(self, deadlines: Deadlines) -> None:
        deadlines.start_clocks(self.turns_shown.values())
        deadlines.mark_synced(self.synced.values())
        for table_id, seconds in self.held_back:
            deadlines.give_back(seconds, table_id)


class Progress:
    """Losing these marks loses nothing: the games stay stale, and are painted again."""

    def __init__(self) -> None:
        self.marks = Marks()
        self.made = asyncio.Event()
        self.urgent = asyncio.Event()

    def take(self) -> Marks:
        marks, self.marks = self.marks, Marks()
        self.made.clear()
        self.urgent.clear()
        return marks
