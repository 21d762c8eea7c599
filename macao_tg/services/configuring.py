"""Who decides what a game is played with: admins the group's defaults, a host their own games."""

from dataclasses import replace

from macao_tg.model.people import Actor, Chat, is_private
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.setup import Choices, Option, is_offered
from macao_tg.model.table import Phase, Table
from macao_tg.services.members import require_welcome
from macao_tg.store.unit_of_work import UnitOfWork


def set_default(work: UnitOfWork, chat: Chat, actor: Actor, choices: Choices) -> None:
    """Admins set any default. Anyone sets the language, until an admin has."""
    _require_offered(choices)
    is_admin = is_private(chat.id) or actor.is_admin()
    if not is_admin:
        if set(choices) != {Option.LANGUAGE}:
            raise RefusedError(Refusal.MAY_NOT_CONFIGURE)
        if chat.admin_set_language:
            raise RefusedError(Refusal.MAY_NOT_SET_LANGUAGE)
        require_welcome(work, chat.id, actor.id)
    chat.admin_set_language |= is_admin and Option.LANGUAGE in choices
    chat.language, chat.turn_seconds, chat.house_rules = chat.defaults.with_choices(choices)
    if is_admin:
        chat.defaults_revision += 1
        work.host_choices.clear(chat.id)
    _save(work, chat, is_language_set=Option.LANGUAGE in choices)


def set_own_language(work: UnitOfWork, person_id: int, language: str) -> None:
    """For all that only this person sees, in private chat and at every table."""
    _require_offered({Option.LANGUAGE: language})
    chat = work.chats.get(person_id, lock=True) or Chat(person_id, "", language)
    work.chats.save(replace(chat, language=language, admin_set_language=True))
    for table in work.games.open_seating(person_id):
        if seat := table.seat_of(person_id):
            seat.chosen_language = language
            seat.slots.panel.refreshes += 1


def allow_slow_clocks(work: UnitOfWork, chat: Chat, actor: Actor, *, is_on: bool) -> None:
    if not actor.is_admin():
        raise RefusedError(Refusal.ADMIN_ONLY)
    _save(work, replace(chat, allows_slow_clocks=is_on))


def choose(
    work: UnitOfWork, chat: Chat, table: Table, host_id: int, changes: Choices | None
) -> None:
    """Change a table, and what this host is offered next time. `None` goes back to the defaults."""
    _require_offered(changes or {})
    if changes and changes != _allowed(chat, changes):
        raise RefusedError(Refusal.SLOW_CLOCK)

    def changed(choices: Choices) -> Choices:
        # One that equals the default is dropped, so that the table follows the group again.
        merged, usual = {**choices, **changes} if changes else {}, chat.defaults
        return {o: v for o, v in merged.items() if usual.with_choices({o: v}) != usual}

    work.host_choices.save(chat.id, host_id, changed(work.host_choices.get(chat.id, host_id)))
    set_up(work, chat, table, changed(still_chosen(chat, table)))


def set_up(work: UnitOfWork, chat: Chat, table: Table, choices: Choices) -> None:
    """Lay the choices over the group's defaults. A game or match under way takes the language."""
    table.choices, table.defaults_revision = _allowed(chat, choices), chat.defaults_revision
    table.language, seconds, rules = chat.defaults.with_choices(table.choices)
    if table.phase is Phase.LOBBY and (table.turn_seconds, table.rules) != (seconds, rules):
        table.turn_seconds, table.rules = seconds, rules
        note_change(work, table)


def note_change(work: UnitOfWork, table: Table) -> None:
    """Guests who sat down for another game must get to see that it has changed."""
    if sum(not seat.level for seat in table.seats) > 1:
        table.require_lobby().changed_at = work.now


def still_chosen(chat: Chat, table: Table) -> Choices:
    """A table's choices, unless an admin has set a default since."""
    return table.choices if table.defaults_revision == chat.defaults_revision else {}


def _save(work: UnitOfWork, chat: Chat, *, is_language_set: bool = False) -> None:
    work.chats.save(chat)
    for table in work.games.open_in(chat.id):
        if is_language_set or table.phase is Phase.LOBBY:
            set_up(work, chat, table, still_chosen(chat, table))


def _allowed(chat: Chat, choices: Choices) -> dict[Option, str]:
    clocks = list(map(str, chat.clocks_for_hosts))
    return {o: v for o, v in choices.items() if o is not Option.CLOCK or v in clocks}


def _require_offered(choices: Choices) -> None:
    if not all(is_offered(option, value) for option, value in choices.items()):
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
