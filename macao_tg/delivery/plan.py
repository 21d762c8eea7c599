"""What must be sent or edited for a table's screens to show its state, most urgent first."""

import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from macao_tg.model.delivery import Slot
from macao_tg.model.messages import Address, Panel, Screen
from macao_tg.model.scene import Scene, scene, scene_for
from macao_tg.model.table import Phase, Running, Seat, Table
from macao_tg.model.turn_clock import Ticking
from macao_tg.screens.panel import panel
from macao_tg.screens.table import public_screen

SHARED_BUDGET_TABLE_SECONDS = 30

log = logging.getLogger(__name__)

Owner = int | None
"""The person whose panel a screen is, or `None` for the public message."""


class Shown(NamedTuple):
    """What a message was last made to show. Kept in memory: forgetting it costs one edit."""

    address: Address
    digest: int
    refreshes: int
    phase: Phase
    at: float
    turn: tuple[int, int] | None
    has_offered_choice: bool
    """It has shown the buttons for a suit or rank in this turn."""


class ScreenUpdate(NamedTuple):
    owner: Owner
    chat_id: int
    slot: Slot
    content: Screen | Panel
    is_send: bool
    is_ephemeral: bool = False
    not_before: float = 0.0

    def changes(self, last: Shown | None) -> bool:
        wanted = (self.slot.address, hash(self.content), self.slot.refreshes)
        return self.is_send or last is None or last[:3] != wanted

    def shown(self, table: Table, address: Address, now: float, last: Shown | None) -> Shown:
        turn, is_choosing = _turn_of(table)
        offered = is_choosing or bool(last and last.turn == turn and last.has_offered_choice)
        digest, refreshes = hash(self.content), self.slot.refreshes
        return Shown(address, digest, refreshes, table.phase, now, turn, offered)


def render(table: Table, *, shared_budget: bool, private_only: bool) -> list[ScreenUpdate]:
    """Every screen of the table as it should be, most urgent first."""
    mover, public, slot = table.mover, scene(table), table.delivery.public
    updates = []
    for seat in sorted(table.seats, key=lambda seat: seat is not mover):
        draw = partial(panel, shared_budget=shared_budget, private_only=private_only)
        if has_panel(table, seat) and (content := _drawn(draw, scene_for(table, seat, public))):
            owner, in_private = seat.person.id, seat.panel.in_private
            chat_id, is_send = owner if in_private else table.chat_id, _needs_send(seat.panel)
            updates.append(
                ScreenUpdate(
                    owner, chat_id, seat.panel, content, in_private and is_send, not in_private
                )
            )
    draw_public = partial(
        public_screen, shared_budget=shared_budget and _has_ephemeral_panel(table)
    )
    if not (table.is_solo or slot.unreachable) and (screen := _drawn(draw_public, public)):
        # The result matters more than the panels that only repeat it.
        place = len(updates) if table.is_open else 0
        updates.insert(place, ScreenUpdate(None, table.chat_id, slot, screen, _needs_send(slot)))
    return updates


def _drawn(draw: Callable[[Scene], Screen | Panel], of: Scene) -> Screen | Panel | None:
    """A bug in one screen must not stop the others, or the game."""
    try:
        return draw(of)
    except Exception:
        log.exception("A screen of game %d cannot be drawn", of.table_id)
        return None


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
    return any(seat.panel.address and not seat.panel.in_private for seat in table.seats)


def has_panel(table: Table, seat: Seat) -> bool:
    if seat.panel.in_private:
        return not seat.panel.unreachable
    return seat.panel.address is not None and not table.delivery.public.unreachable


def is_awaited(table: Table, update: ScreenUpdate, last: Shown | None) -> bool:
    """Whether the mover's clock should wait for it.

    It waits for the turn to be shown, for the first suit or rank buttons and for the reminder. It
    does not wait for what the mover could ask for again and again, such as a menu.
    """
    if not isinstance(table.state, Running):
        return False
    clock, (turn, is_choosing) = table.state.clock, _turn_of(table)
    if update.owner is None and update.is_send and isinstance(clock, Ticking) and clock.reminded:
        return table.seats[table.state.game.turn].person.id in table.delivery.mentions
    is_news = last is None or last.turn != turn or (is_choosing and not last.has_offered_choice)
    return is_news and update.owner == _turn_screen(table)


def _turn_of(table: Table) -> tuple[tuple[int, int] | None, bool]:
    if not isinstance(table.state, Running):
        return None, False
    return (table.state.game.turns_taken, table.state.game.turn), bool(table.state.choosing)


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
