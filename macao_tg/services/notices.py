"""Telling a player of their turn at once, in private chat. In the group it is a silent edit."""

from macao_tg.model.delivery import Slot
from macao_tg.model.people import Person
from macao_tg.store.unit_of_work import UnitOfWork


def set_wanted(work: UnitOfWork, person: Person, *, is_on: bool) -> None:
    """It holds for all of their games. Turning it on needs a private chat that the bot can use."""
    profile = work.people.profile(person)
    profile.wants_notice = is_on
    profile.reachable |= is_on
    work.people.save(profile)
    for table in work.games.open_seating(person.id):
        if seat := table.seat_of(person.id):
            if seat.slots.notice and not is_on:
                table.delivery.place(seat.slots.notice, None)
            seat.slots.notice = (seat.slots.notice or Slot()) if is_on else None
            seat.slots.panel.refreshes += 1
