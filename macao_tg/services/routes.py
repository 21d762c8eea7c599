"""Where a player's cards are shown: in the group, or in private chat."""

from macao_tg.model.delivery import Menu
from macao_tg.model.messages import Address, Thread
from macao_tg.model.people import Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import Seat, Table
from macao_tg.store.unit_of_work import UnitOfWork

SECOND_ASK_SECONDS = 30


def ask_for_cards(work: UnitOfWork, seat: Seat) -> bool:
    """Note a tap on "My cards". True if it suggests an app that shows no ephemeral messages."""
    asked_at, seat.panel.asked_for_at = seat.panel.asked_for_at, work.now
    asks_again = asked_at is not None and abs(work.now - asked_at) <= SECOND_ASK_SECONDS
    return asks_again and not seat.panel.was_pressed


def note_panel_press(work: UnitOfWork, seat: Seat) -> None:
    if not seat.panel.was_pressed:
        profile = work.people.profile(seat.person)
        seat.panel.was_pressed = profile.has_pressed_panel = True
        work.people.save(profile)


def open_menu(table: Table, seat: Seat, menu: Menu | None) -> None:
    table.require_open()
    seat.panel.menu = menu
    seat.panel.refreshes += 1
    if seat is table.mover:
        table.require_running().choosing = None


def show_in_private(table: Table, seat: Seat, thread: Thread | None = None) -> None:
    """Send a fresh panel to a private chat that its owner has just written in."""
    panel = seat.panel
    if not panel.in_private:
        table.delivery.place(panel, None)
    panel.in_private, panel.unreachable, panel.menu = True, False, None
    panel.thread = thread or panel.thread
    panel.wanted += 1


def show_in_group(table: Table, seat: Seat, address: Address | None) -> None:
    panel = seat.panel
    table.delivery.place(panel, address)
    panel.in_private, panel.unreachable, panel.menu = False, False, None
    panel.under_public = table.delivery.public.posted


def remember_route(work: UnitOfWork, person: Person, *, private: bool) -> None:
    """Keep a choice, made in private chat, for later games."""
    if not private and work.config.private_only:
        raise RefusedError(Refusal.PRIVATE_ONLY)
    profile = work.people.profile(person)
    profile.prefers_private, profile.reachable = private, True
    work.people.save(profile)


def set_reachable(work: UnitOfWork, person_id: int, reachable: bool) -> None:
    """A person has started, blocked or unblocked the bot."""
    work.people.set_reachable(person_id, reachable)
    for table in work.games.open_seating(person_id):
        seat = table.seat_of(person_id)
        if seat and seat.panel.in_private and seat.panel.unreachable == reachable:
            seat.panel.unreachable = not reachable
            seat.panel.wanted += 1
