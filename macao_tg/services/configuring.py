"""Who decides what a game is played with: admins the group's defaults, a host their own games."""

from collections.abc import Container
from dataclasses import replace

from macao_tg.model.people import Actor, Chat, is_private
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.setup import Choices, Option, is_offered
from macao_tg.model.table import Lobby, Table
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
        require_not_kept_out(work, chat.id, actor.id)
    chat.admin_set_language |= is_admin and Option.LANGUAGE in choices
    chat.language, chat.turn_seconds, chat.house_rules = chat.defaults.with_choices(choices)
    _save(work, chat, overrules=choices if is_admin else ())


def set_own_language(work: UnitOfWork, person_id: int, language: str) -> None:
    """For all that only this person sees, in private chat and at every table."""
    _require_offered({Option.LANGUAGE: language})
    chat = work.chats.get(person_id, lock=True) or Chat(person_id, "", language)
    work.chats.save(replace(chat, language=language, admin_set_language=True))
    for table in work.games.open_seating(person_id):
        if seat := table.seat_of(person_id):
            seat.chosen_language = language
            seat.panel.refreshes += 1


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
    set_up(work, chat, table, changed(table.choices))


def set_up(work: UnitOfWork, chat: Chat, table: Table, choices: Choices) -> None:
    """Lay the choices over the group's defaults. A game or match under way takes the language."""
    table.choices = _allowed(chat, choices)
    table.language, seconds, rules = chat.defaults.with_choices(table.choices)
    is_changeable = isinstance(table.state, Lobby) and not table.is_between_deals
    if is_changeable and (table.turn_seconds, table.rules) != (seconds, rules):
        table.turn_seconds, table.rules = seconds, rules
        note_change(work, table)


def note_change(work: UnitOfWork, table: Table) -> None:
    """Guests who sat down for another game must get to see that it has changed."""
    if sum(not seat.level for seat in table.seats) > 1:
        table.require_lobby().changed_at = work.now


def require_not_kept_out(work: UnitOfWork, chat_id: int, person_id: int | None) -> None:
    if person_id and work.kept_out.includes(chat_id, person_id):
        raise RefusedError(Refusal.KEPT_OUT)


def _save(work: UnitOfWork, chat: Chat, overrules: Container[Option] = ()) -> None:
    work.chats.save(chat)
    for table in work.games.open_in(chat.id):
        set_up(work, chat, table, {o: v for o, v in table.choices.items() if o not in overrules})


def _allowed(chat: Chat, choices: Choices) -> dict[Option, str]:
    clocks = list(map(str, chat.clocks_for_hosts))
    return {o: v for o, v in choices.items() if o is not Option.CLOCK or v in clocks}


def _require_offered(choices: Choices) -> None:
    if not all(is_offered(option, value) for option, value in choices.items()):
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
