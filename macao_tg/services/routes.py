"""Where a player's cards are shown: in the group, or in private chat."""

from macao_tg.model.messages import Address, Thread
from macao_tg.model.people import Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import Menu, Seat, Table
from macao_tg.store.unit_of_work import UnitOfWork

SECOND_ASK_SECONDS = 30


def ask_for_cards(work: UnitOfWork, table: Table, seat: Seat) -> bool:
    """Note a tap on "My cards". True if it suggests an app that shows no ephemeral messages."""
    asked_at, seat.asked_for_cards_at = seat.asked_for_cards_at, work.now
    work.games.save(table)
    asks_again = asked_at is not None and work.now - asked_at <= SECOND_ASK_SECONDS
    return asks_again and not seat.has_pressed_panel


def note_panel_press(work: UnitOfWork, table: Table, seat: Seat) -> None:
    if not seat.has_pressed_panel:
        profile = work.directory.profile(seat.person)
        seat.has_pressed_panel = profile.has_pressed_panel = True
        work.directory.save_profile(profile)
        work.games.save(table)


def open_menu(work: UnitOfWork, table: Table, seat: Seat, menu: Menu | None) -> None:
    if not table.is_open:
        raise RefusedError(Refusal.OVER)
    seat.menu = menu
    if seat is table.mover:
        table.choosing = None
    refresh(work, table, seat)


def refresh(work: UnitOfWork, table: Table, seat: Seat) -> None:
    """Redraw a panel, even where stale ones are left alone to save the budget."""
    seat.panel.refreshes += 1
    work.games.save(table)


def show_in_private(
    work: UnitOfWork, table: Table, seat: Seat, thread: Thread | None = None
) -> None:
    """Send a fresh panel to a private chat that its owner has just written in."""
    if not seat.in_private:
        table.place(seat.panel, None)
    seat.in_private = True
    seat.private_thread = thread or seat.private_thread
    seat.menu = None
    seat.panel.unreachable = False
    seat.panel.wanted += 1
    work.games.save(table)


def show_in_group(work: UnitOfWork, table: Table, seat: Seat, panel: Address | None) -> None:
    table.place(seat.panel, panel)
    seat.under_post = table.post.posted
    seat.in_private = seat.panel.unreachable = False
    seat.menu = None
    work.games.save(table)


def remember_route(work: UnitOfWork, person: Person, *, private: bool) -> None:
    """Keep a choice, made in private chat, for later games."""
    if not private and work.config.private_only:
        raise RefusedError(Refusal.PRIVATE_ONLY)
    profile = work.directory.profile(person)
    profile.prefers_private, profile.reachable = private, True
    work.directory.save_profile(profile)


def set_reachable(work: UnitOfWork, person_id: int, reachable: bool) -> None:
    """A person has started, blocked or unblocked the bot."""
    work.directory.set_reachable(person_id, reachable)
    for table in work.games.open_seating(person_id):
        seat = table.seat_of(person_id)
        if seat and seat.in_private and seat.panel.unreachable == reachable:
            seat.panel.unreachable = not reachable
            seat.panel.wanted += 1
            work.games.save(table)
