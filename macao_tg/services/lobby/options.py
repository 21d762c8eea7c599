"""What a host chooses for their own games, over the group's defaults."""

from macao_tg.model.people import Chat
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.series import Series
from macao_tg.model.setup import Choices, Option, require_offered
from macao_tg.model.table import Phase, Table
from macao_tg.store.unit_of_work import UnitOfWork


def defaults_of(work: UnitOfWork, table: Table) -> Chat:
    if table.is_among_friends:
        return friends_defaults(table.language)
    chat = work.chats.get(table.venue.chat_id)
    assert chat, "a chat is stored before its first table"
    return chat


def friends_defaults(language: str) -> Chat:
    """All tables of friends share the id 0, so a host's choices follow them to their next."""
    return Chat(0, "", language, allows_slow_clocks=True)


def choose(work: UnitOfWork, table: Table, host_id: int, changes: Choices | None) -> None:
    """Change a table, and what this host is offered next time. `None` goes back to the defaults."""
    chat = defaults_of(work, table)
    require_offered(changes or {})
    if changes and changes != _allowed(chat, changes):
        raise RefusedError(Refusal.SLOW_CLOCK)

    def changed(choices: Choices) -> Choices:
        # One that equals the default is dropped, so that the table follows the group again.
        merged, usual = {**choices, **changes} if changes else {}, chat.defaults
        return {o: v for o, v in merged.items() if usual.with_choices({o: v}) != usual}

    work.host_choices.save(chat.id, host_id, changed(work.host_choices.get(chat.id, host_id)))
    set_up(work, chat, table, changed(still_chosen(chat, table)))


def set_deals(work: UnitOfWork, table: Table, deals: int) -> None:
    series = Series(deals) if deals > 1 else None
    if series != table.series:
        table.series = series
        _note_change(work, table)


def set_up(work: UnitOfWork, chat: Chat, table: Table, choices: Choices) -> None:
    """Lay the choices over the group's defaults. Once dealt, they count from the rematch on."""
    table.choices, table.defaults_revision = _allowed(chat, choices), chat.defaults_revision
    if table.phase is not Phase.LOBBY:
        return
    table.language, seconds, rules = chat.defaults.with_choices(table.choices)
    if (table.turn_seconds, table.rules) != (seconds, rules):
        table.turn_seconds, table.rules = seconds, rules
        _note_change(work, table)


def still_chosen(chat: Chat, table: Table) -> Choices:
    """A table's choices, unless an admin has set a default since."""
    return table.choices if table.defaults_revision == chat.defaults_revision else {}


def _note_change(work: UnitOfWork, table: Table) -> None:
    """Guests who sat down for another game must get to see that it has changed."""
    if sum(not seat.level for seat in table.seats) > 1:
        table.lobby.changed_at = work.now


def _allowed(chat: Chat, choices: Choices) -> dict[Option, str]:
    clocks = list(map(str, chat.clocks_for_hosts))
    return {o: v for o, v in choices.items() if o is not Option.CLOCK or v in clocks}
