"""Where a player's cards are shown: in the group, or in private chat."""

from math import inf

from engine.refusals import Refusal as IllegalMove
from macao_tg.model.delivery import Menu, PanelSlot, Slot
from macao_tg.model.messages import Address, LastPanel, OutboxMessage, PanelEnd, Thread
from macao_tg.model.people import Profile
from macao_tg.model.refusals import RefusedError
from macao_tg.model.seat import Seat, Slots
from macao_tg.model.table import Table
from macao_tg.store.unit_of_work import UnitOfWork

SECOND_ASK_SECONDS = 30
# Nobody can tell sooner than this that no cards are coming.
SOONEST_SECOND_ASK_SECONDS = 2
SHARED_BUDGET_ASK_SECONDS = 15


def first_slots(work: UnitOfWork, table: Table, profile: Profile) -> Slots:
    chose_private = profile.prefers_private and profile.reachable
    in_private = not table.group or work.config.private_only or chose_private
    panel = PanelSlot(
        in_private=in_private,
        unreachable=in_private and bool(table.group) and not profile.reachable,
        was_pressed=profile.has_pressed_panel,
    )
    return Slots(panel, Slot(unreachable=not profile.reachable) if profile.wants_notice else None)


def slots_for_next_deal(old: Slots) -> Slots:
    panel = PanelSlot(
        thread=old.panel.thread,
        unreachable=old.panel.unreachable,
        in_private=old.panel.in_private,
        was_pressed=old.panel.was_pressed,
    )
    if not panel.in_private:
        # A new ephemeral message would need a tap, so the next deal takes this one over.
        panel.address, old.panel.address = old.panel.address, None
    return Slots(panel, old.notice and Slot(unreachable=old.notice.unreachable))


def hand_panel_on(last: Table, table: Table, person_id: int) -> None:
    """A new ephemeral message would need a tap in the chat, so the last game's is taken over."""
    old, seat = last.seat_of(person_id), table.seat_of(person_id)
    if old and seat:
        was, panel = old.slots.panel, seat.slots.panel
        if not (was.in_private or panel.in_private or panel.address):
            panel.address, was.address = was.address, None


def ask_for_cards(work: UnitOfWork, seat: Seat, *, shared_budget: bool) -> bool:
    """False if the panel that they last asked for may still be waiting for the group's budget."""
    if shared_budget and _seconds_since_asking(work, seat) < SHARED_BUDGET_ASK_SECONDS:
        return False
    seat.slots.panel.asked_for_at = work.now
    return True


def suggests_old_app(work: UnitOfWork, seat: Seat) -> bool:
    """Asking again, never having pressed a panel, suggests an app without ephemeral messages."""
    soonest = SOONEST_SECOND_ASK_SECONDS if work.config.has_time_guards else 0
    asks_again = soonest <= _seconds_since_asking(work, seat) <= SECOND_ASK_SECONDS
    return asks_again and not seat.slots.panel.was_pressed


def _seconds_since_asking(work: UnitOfWork, seat: Seat) -> float:
    return abs(work.now - (seat.slots.panel.asked_for_at or -inf))


def note_panel_press(work: UnitOfWork, seat: Seat) -> None:
    if not seat.slots.panel.was_pressed:
        profile = work.people.profile(seat.person)
        seat.slots.panel.was_pressed = profile.has_pressed_panel = True
        work.people.save(profile)


def open_menu(table: Table, seat: Seat, menu: Menu | None) -> None:
    table.require_open()
    table.note_present(seat)
    seat.slots.panel.menu = menu
    seat.slots.panel.refreshes += 1
    if seat is table.mover:
        running = table.require_running()
        running.choosing = running.picked = ()
    elif menu is Menu.PICK:
        raise RefusedError(IllegalMove.NOT_YOUR_TURN)


def show_in_private(table: Table, seat: Seat, thread: Thread | None = None) -> None:
    """Send a fresh panel to a private chat that its owner has just written in."""
    panel = seat.slots.panel
    if not panel.in_private:
        table.delivery.place(panel, None)
    if seat.slots.notice:
        table.delivery.place(seat.slots.notice, None)
    panel.in_private, panel.unreachable, panel.menu = True, False, None
    panel.thread = thread or panel.thread
    panel.wanted += 1
    panel.refreshes += 1


def show_in_group(table: Table, seat: Seat, address: Address | None) -> None:
    panel = seat.slots.panel
    table.delivery.place(panel, address)
    panel.in_private = panel.unreachable = False
    panel.under_public = table.delivery.public.posted


def give_up_panel(work: UnitOfWork, table: Table, seat: Seat, why: PanelEnd) -> None:
    """Leave a last screen in the panel's message, which says what happened and the way on."""
    if address := seat.slots.panel.address:
        title = "" if table.is_solo else table.title
        public = table.delivery.public.address
        last = LastPanel(why, table.id, table.language_of(seat), title, public, table.language)
        work.outbox.add(OutboxMessage.replacing(address, last))
    seat.slots.panel.address = seat.slots.panel.menu = None


def set_reachable(work: UnitOfWork, person_id: int, reachable: bool) -> None:
    """A person has started, blocked or unblocked the bot."""
    work.people.set_reachable(person_id, reachable)
    for table in work.games.open_seating(person_id):
        seat = table.seat_of(person_id)
        if seat and seat.slots.panel.in_private and seat.slots.panel.unreachable == reachable:
            seat.slots.panel.unreachable = not reachable
            seat.slots.panel.wanted += 1
        if seat and seat.slots.notice:
            seat.slots.notice.unreachable = not reachable
