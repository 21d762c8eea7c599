"""The running tables that this process wrote last, so that their next move need not parse them."""

import threading
from dataclasses import fields
from operator import attrgetter
from typing import Any

from cachetools import LRUCache

from macao_tg.model.delivery import Chatter, Delivery, PanelSlot, Slot
from macao_tg.model.table import Running, Seat, Table

TABLES_KEPT = 500

_CLASSES = (Table, Running, Seat, Slot, PanelSlot, Delivery, Chatter)
_MUTABLE = {list, dict, *_CLASSES}
_FIELDS_OF = {kind: attrgetter(*(field.name for field in fields(kind))) for kind in _CLASSES}
# The places of the fields that may hold something mutable. Most cannot.
_NESTED_IN = {
    kind: [n for n, field in enumerate(fields(kind)) if field.type not in (bool, int, float, str)]
    for kind in _CLASSES
}


class WrittenTables:
    """A copy is given out once, and only for the very document that it was written as.

    So neither a rollback nor another replica's change can make it wrong.
    """

    def __init__(self) -> None:
        self._by_id: LRUCache[int, tuple[str, Table]] = LRUCache(TABLES_KEPT)
        self._lock = threading.Lock()

    def keep(self, table: Table, document: str) -> None:
        if isinstance(table.state, Running):
            copy = _copied(table)
            with self._lock:
                self._by_id[table.id] = document, copy

    def take(self, table_id: int, document: str) -> Table | None:
        """What is stored in columns may have changed since."""
        with self._lock:
            written, table = self._by_id.pop(table_id, (None, None))
        return table if written == document else None


def _copied(value: Any) -> Any:
    """As `copy.deepcopy`, which is slower than parsing, but sharing whatever cannot change."""
    kind = type(value)
    if kind is dict:
        return {
            key: _copied(part) if type(part) in _MUTABLE else part for key, part in value.items()
        }
    if kind is list:
        return [_copied(part) if type(part) in _MUTABLE else part for part in value]
    parts = list(_FIELDS_OF[kind](value))
    for place in _NESTED_IN[kind]:
        if type(parts[place]) in _MUTABLE:
            parts[place] = _copied(parts[place])
    return kind(*parts)
