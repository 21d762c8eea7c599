"""Opening a lobby, afresh or as a rematch, and inviting people to it."""

from collections.abc import Sequence

from macao_tg.model.delivery import Delivery, Slot
from macao_tg.model.messages import Thread
from macao_tg.model.people import Chat, Person
from macao_tg.model.seat import Seat
from macao_tg.model.series import Series, match_ranking, next_opening_order
from macao_tg.model.states import Lobby, Outcome
from macao_tg.model.table import Table, new_table_id
from macao_tg.model.venue import venue_at
from macao_tg.services import allowed_groups, configuring, lobby_calls, queueing, series
from macao_tg.services.lobby import join_or_wait
from macao_tg.services.members import why_not_welcome
from macao_tg.store.unit_of_work import UnitOfWork


def open_lobby(work: UnitOfWork, chat: Chat, thread: Thread, opener: Person | None) -> Table:
    table = _add_table(work, chat, thread)
    _invite(work, table, opener, last_players=())
    return table


def open_rematch(
    work: UnitOfWork, chat: Chat, thread: Thread, last: Table, opener: Person
) -> Table:
    """With the same host and options. Its opener is queued if their seat goes to the queue."""
    table, last = _add_table(work, chat, thread), series.current_deal(work, last)
    lobby = table.require_lobby()
    lobby.opening_order = next_opening_order(last.seats)
    lobby.last_host_id = last.host.person.id if last.host else None
    table.series = last.series and Series(last.series.deals)
    table.seats = [Seat(seat.person, seat.level) for seat in last.seats_from_host if seat.level]
    configuring.set_up(work, chat, table, configuring.still_chosen(chat, last))
    people = [
        s.person for s in _best_first(last) if s.person.id > 0 and not s.presence.has_left_group
    ]
    _invite(work, table, opener, [p for p in people if not why_not_welcome(work, chat.id, p.id)])
    last.next_id = last.next_id or table.id
    work.games.skip_sync_if_past(last)
    return table


def _add_table(work: UnitOfWork, chat: Chat, thread: Thread) -> Table:
    allowed_groups.admit_new_game(work, chat)
    table = Table(
        id=new_table_id(),
        venue=venue_at(chat.id, thread.topic),
        title=chat.title,
        language=chat.language,
        rules=chat.house_rules,
        turn_seconds=chat.turn_seconds,
        opened_at=work.now,
        state=Lobby(work.now),
        delivery=Delivery(Slot(thread=thread)),
        defaults_revision=chat.defaults_revision,
    )
    work.games.add(table)
    return table


def _invite(
    work: UnitOfWork, table: Table, opener: Person | None, last_players: Sequence[Person]
) -> None:
    queueing.take_over(work, table, last_players)
    if opener:
        join_or_wait(work, table, opener)
    lobby_calls.announce(work, table, opener)


def _best_first(last: Table) -> list[Seat]:
    if last.series:
        return match_ranking(last.seats)
    scores = last.dealt.scores if isinstance(last.dealt, Outcome) else []
    # A cancelled game has placed only its leavers.
    places = {score.seat: score.place for score in scores}
    return sorted(last.seats, key=lambda seat: places.get(last.number_of(seat), 0))
