"""What a person chooses for themselves. It holds at all of their tables."""

from dataclasses import replace

from macao_tg.model.delivery import Slot
from macao_tg.model.people import Chat, Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.setup import Option, require_offered
from macao_tg.services.messages import news
from macao_tg.store.unit_of_work import UnitOfWork


def set_own_language(work: UnitOfWork, person_id: int, language: str) -> None:
    """For all that only this person sees, in private chat and at every table."""
    require_offered({Option.LANGUAGE: language})
    chat = work.chats.get(person_id, lock=True) or Chat(person_id, "", language)
    work.chats.save(replace(chat, language=language, admin_set_language=True))
    for table in work.games.open_seating(person_id):
        if seat := table.seat_of(person_id):
            seat.chosen_language = language
            news.panel_changed(seat)


def set_notice(work: UnitOfWork, person: Person, *, is_on: bool) -> None:
    """Being told of each turn at once needs a private chat that the bot can use."""
    profile = work.people.profile(person)
    profile.wants_notice = is_on
    profile.reachable |= is_on
    work.people.save(profile)
    for table in work.games.open_seating(person.id):
        if seat := table.seat_of(person.id):
            if seat.slots.notice and not is_on:
                table.delivery.place(seat.slots.notice, None)
            seat.slots.notice = (seat.slots.notice or Slot()) if is_on else None
            news.panel_changed(seat)


def remember_route(work: UnitOfWork, person: Person, *, private: bool) -> None:
    """Keep a choice, made in private chat, for later games."""
    if not private and work.config.private_only:
        raise RefusedError(Refusal.PRIVATE_ONLY)
    profile = work.people.profile(person)
    profile.prefers_private, profile.reachable = private, True
    work.people.save(profile)
