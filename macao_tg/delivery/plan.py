"""What must be sent or edited for a table's screens to show its state, most urgent first."""

from typing import NamedTuple

from macao_tg.model.messages import Address, Panel, Screen, Slot, Thread
from macao_tg.model.scene import scene, scene_for
from macao_tg.model.table import Phase, Seat, Table
from macao_tg.screens.panel import panel
from macao_tg.screens.table import public_screen

SHARED_BUDGET_TABLE_SECONDS = 30

Owner = int | None
"""The person whose panel a screen is, or `None` for the public message."""


class Shown(NamedTuple):
    """What a message was last made to show. Kept in memory: forgetting it costs one edit."""

    address: Address
    digest: int
    refreshes: int
    phase: Phase
    at: float


class ScreenUpdate(NamedTuple):
    owner: Owner
    chat_id: int
    thread: Thread
    slot: Slot
    content: Screen | Panel
    digest: int
    is_send: bool
    is_ephemeral: bool = False
    not_before: float = 0.0

    def changes(self, last: Shown | None) -> bool:
        wanted = (self.slot.address, self.digest, self.slot.refreshes)
        return self.is_send or last is None or last[:3] != wanted


def render(table: Table, *, shared_budget: bool, private_only: bool) -> list[ScreenUpdate]:
    """Every screen of the table as it should be, most urgent first."""
    mover, public = table.mover, scene(table)
    panels = []
    for seat in sorted(table.seats, key=lambda seat: seat is not mover):
        if has_panel(table, seat):
            mine = scene_for(table, seat, public)
            content = panel(mine, shared_budget=shared_budget, private_only=private_only)
            update = ScreenUpdate(
                owner=seat.person.id,
                chat_id=seat.person.id if seat.in_private else table.chat_id,
                thread=seat.private_thread,
                slot=seat.panel,
                content=content,
                digest=hash(content),
                is_send=seat.in_private and _needs_send(seat.panel),
                is_ephemeral=not seat.in_private,
            )
            panels.append(update)
    if table.is_solo or table.post.unreachable:
        return panels
    screen = public_screen(public, shared_budget=shared_budget and _has_ephemeral_panel(table))
    post = ScreenUpdate(
        None, table.chat_id, table.thread, table.post, screen, hash(screen), _needs_send(table.post)
    )
    # The result matters more than the panels that only repeat it.
    return [*panels, post] if table.is_open else [post, *panels]


def outstanding(
    table: Table, screens: list[ScreenUpdate], shown: dict[Owner, Shown], *, shared_budget: bool
) -> list[ScreenUpdate]:
    """Those that Telegram does not show yet. On a shared budget, the less useful ones wait."""
    updates = [screen for screen in screens if screen.changes(shown.get(screen.owner))]
    if not (shared_budget and _has_ephemeral_panel(table)):
        return updates
    mover, kept = table.mover, []
    for update in updates:
        last, is_movers = shown.get(update.owner), mover and update.owner == mover.person.id
        if update.is_ephemeral and not is_movers and _is_good_enough(last, update.slot, table):
            continue
        if update.owner is None and last and not update.is_send and _turn_screen(table):
            update = update._replace(not_before=last.at + SHARED_BUDGET_TABLE_SECONDS)
        kept.append(update)
    return kept


def _has_ephemeral_panel(table: Table) -> bool:
    return any(seat.panel.address and not seat.in_private for seat in table.seats)


def has_panel(table: Table, seat: Seat) -> bool:
    if seat.in_private:
        return not seat.panel.unreachable
    return seat.panel.address is not None and not table.post.unreachable


def is_awaited(table: Table, update: ScreenUpdate) -> bool:
    """Whether it shows whoever is to move their turn, or is the mention that reminds them."""
    is_reminder = table.reminded and update.owner is None and update.is_send
    return is_reminder or update.owner == _turn_screen(table)


def _turn_screen(table: Table) -> Owner:
    """The screen from which whoever is to move learns of it."""
    mover = table.mover
    return mover.person.id if mover and (mover.level or has_panel(table, mover)) else None


def _needs_send(slot: Slot) -> bool:
    return slot.address is None or slot.wanted > slot.posted


def _is_good_enough(last: Shown | None, slot: Slot, table: Table) -> bool:
    """A stale panel will do, if it has shown this phase and its owner has not asked again."""
    wanted = (slot.address, slot.refreshes, table.phase)
    return last is not None and (last.address, last.refreshes, last.phase) == wanted
