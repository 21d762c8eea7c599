"""What must be sent or edited for a table's screens to show its state, most urgent first."""

from typing import NamedTuple

from macao_tg.model.messages import Address, Panel, Screen, Slot
from macao_tg.model.scene import scene, scene_for
from macao_tg.model.table import Phase, Seat, Table
from macao_tg.screens.panel import panel
from macao_tg.screens.table import public_screen

FRUGAL_TABLE_SECONDS = 30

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
    slot: Slot
    content: Screen | Panel
    is_send: bool
    is_ephemeral: bool = False
    not_before: float = 0.0


def plan(
    table: Table, shown: dict[Owner, Shown], *, shared_budget: bool, private_only: bool
) -> list[ScreenUpdate]:
    mover, public = table.mover, scene(table)
    updates = []
    for seat in sorted(table.seats, key=lambda seat: seat is not mover):
        last = shown.get(seat.person.id)
        can_wait = shared_budget and not seat.in_private and seat is not mover
        if not has_panel(table, seat) or (can_wait and _is_good_enough(last, seat.panel, table)):
            continue
        update = ScreenUpdate(
            owner=seat.person.id,
            chat_id=seat.person.id if seat.in_private else table.chat_id,
            slot=seat.panel,
            content=panel(
                scene_for(table, seat, public),
                shared_budget=shared_budget,
                private_only=private_only,
            ),
            is_send=seat.in_private and _needs_send(seat.panel),
            is_ephemeral=not seat.in_private,
        )
        if _changes_something(update, last):
            updates.append(update)
    if table.is_solo or table.post.unreachable:
        return updates

    competes = shared_budget and any(
        seat.panel.address and not seat.in_private for seat in table.seats
    )
    screen, last = public_screen(public, shared_budget=competes), shown.get(None)
    post = ScreenUpdate(None, table.chat_id, table.post, screen, _needs_send(table.post))
    if not _changes_something(post, last):
        return updates
    if competes and mover and last and not post.is_send and _turn_screen(table) is not None:
        post = post._replace(not_before=last.at + FRUGAL_TABLE_SECONDS)
    # The result matters more than the panels that only repeat it.
    return [*updates, post] if table.is_open else [post, *updates]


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


def _changes_something(update: ScreenUpdate, last: Shown | None) -> bool:
    wanted = (update.slot.address, hash(update.content), update.slot.refreshes)
    return update.is_send or last is None or last[:3] != wanted


def _is_good_enough(last: Shown | None, slot: Slot, table: Table) -> bool:
    """A stale panel will do, if it has shown this phase and its owner has not asked again."""
    wanted = (slot.address, slot.refreshes, table.phase)
    return last is not None and (last.address, last.refreshes, last.phase) == wanted
