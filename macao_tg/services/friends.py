"""Tables that friends reach by a link. The link holds the table's id, which cannot be guessed."""

from dataclasses import replace

from macao_tg.model.messages import Thread
from macao_tg.model.people import Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import Phase, Table, new_table_id
from macao_tg.model.venue import Friends
from macao_tg.services.groups import members
from macao_tg.services.lobby import opening, options, seating
from macao_tg.services.messages import news
from macao_tg.services.series import deals
from macao_tg.store.unit_of_work import UnitOfWork

# One for each guest, who may each have been asked in a chat of their own.
MOST_INLINE_MESSAGES = 5
# A table's title, which tells it from another with the same people.
SIGNS = ("🍒", "🍋", "🍇", "🍉", "🥝", "🍑", "🍍", "🥥", "🍎", "🌽", "🥕", "🍄")


def open_lobby(work: UnitOfWork, host: Person, language: str, table_id: int | None = None) -> Table:
    members.require_allowed_host(work, [host.id])
    table_id, taken = (
        table_id or new_table_id(),
        {t.title for t in work.games.open_seating(host.id)},
    )
    chat, venue = options.friends_defaults(language), Friends.beginning_with(table_id)
    table = opening.add_table(work, chat, Thread(), venue, table_id)
    free = [sign for sign in SIGNS if sign not in taken] or SIGNS
    table.title = free[table_id % len(free)]
    seating.join(work, table, host)
    return table


def lobby_hosted_by(work: UnitOfWork, person_id: int) -> Table | None:
    """Their latest that has a free seat."""
    lobbies = [
        table
        for table in work.games.open_seating(person_id)
        if table.is_among_friends and table.phase is Phase.LOBBY and table.free_seats > 0
    ]
    hosted = [table for table in lobbies if table.host is table.seat_of(person_id)]
    return max(hosted, key=lambda table: table.opened_at, default=None)


def follow_inline(
    work: UnitOfWork, table_id: int, host_id: int, language: str, inline_id: str
) -> Table:
    """Have a posted invitation follow its game. Its first tap may be what opens the lobby."""
    table = work.games.get(table_id)
    if table is None:
        # A sender whom the bot has never seated has no name until they act.
        host = work.people.named(host_id) or Person(host_id, "")
        table = open_lobby(work, replace(host, app_language=language), language, table_id)
    table = work.games.open_at(table.venue) or table
    if inline_id not in (followed := table.delivery.inline_ids):
        table.delivery.inline_ids = [*followed, inline_id][-MOST_INLINE_MESSAGES:]
    return table


def invited_to(work: UnitOfWork, table_id: int) -> Table:
    table = work.games.get(table_id)
    if table is None or not table.is_among_friends:
        raise RefusedError(Refusal.BAD_INVITATION)
    return deals.current_deal(work, table)


def open_rematch(work: UnitOfWork, tapped: Table, opener: Person) -> Table:
    """A game invites its players once, so someone who declines is not asked again."""
    last, chat_id = deals.current_deal(work, tapped), tapped.venue.chat_id
    if last.next_id or not last.dealt:
        last = deals.current_deal(work, work.games.last_played(chat_id) or last)
    members.require_allowed_host(work, [opener.id, *(seat.person.id for seat in last.seats)])
    chat, is_first = options.defaults_of(work, last), last.next_id is None
    table = opening.add_table(work, chat, Thread(), last.venue)
    opening.carry_over(work, chat, last, table)
    table.title = last.title
    for earlier in work.games.last_closed(chat_id, 1):
        table.delivery.inline_ids, earlier.delivery.inline_ids = earlier.delivery.inline_ids, []
        work.games.skip_sync_if_past(earlier)
    seating.join(work, table, opener)
    if is_first:
        stayed = [seat for seat in last.seats if seat.person.id > 0 and not seat.presence.departure]
        table.lobby.invited = [seat.person for seat in stayed]
        news.rematch_offered(work, table, opener, [s for s in stayed if s.person.id != opener.id])
    return table
