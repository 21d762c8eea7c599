"""Who is looking at the card table. Their panels need no edits meanwhile."""

from dataclasses import dataclass

from cachetools import TTLCache

from macao_tg.clock import Clock
from macao_tg.delivery.plan import ScreenUpdate, Shown, is_good_enough
from macao_tg.model.delivery import SlotKey
from macao_tg.model.table import Table
from macao_tg.store.notices import Looking

ACKNOWLEDGE_SECONDS = 2
# A page that is looked at says so every few seconds. This outlasts a replica that has died.
REMEMBERED_SECONDS = 30


@dataclass(slots=True)
class _Viewer:
    revision: int
    behind_since: float | None = None


class Viewers:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._viewers: TTLCache[tuple[int, int | None], _Viewer] = TTLCache(
            100_000, REMEMBERED_SECONDS, clock.monotonic
        )

    def note(self, looking: Looking) -> None:
        key = (looking.table_id, looking.person_id)
        if looking.revision:
            self._viewers[key] = _Viewer(looking.revision)
        else:
            self._viewers.pop(key, None)

    def has_seen(self, table: Table, person_id: int | None) -> bool:
        viewer = self._viewers.get((table.id, person_id))
        return viewer is not None and viewer.revision >= table.revision

    def still_needed(
        self, table: Table, updates: list[ScreenUpdate], shown: dict[SlotKey, Shown]
    ) -> list[ScreenUpdate]:
        """Without those for people who see this state. A page gets a moment to say that it does."""
        needed = []
        for update in updates:
            key = update.key
            viewer = self._viewers.get((table.id, key.person_id))
            if not (
                viewer and (key.is_notice or is_good_enough(shown.get(key), update.slot, table))
            ):
                needed.append(update)
            elif viewer.revision < table.revision:
                viewer.behind_since = viewer.behind_since or self._clock.monotonic()
                start_at = max(update.not_before, viewer.behind_since + ACKNOWLEDGE_SECONDS)
                needed.append(update._replace(not_before=start_at))
        return needed
