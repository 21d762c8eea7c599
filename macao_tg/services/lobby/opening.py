"""Opening a table: a lobby, a rematch or a game alone."""

from collections.abc import Sequence

from engine.rules import Rules
from macao_tg.computer.levels import Level
from macao_tg.model import teaching
from macao_tg.model.delivery import Delivery, Slot
from macao_tg.model.messages import Thread
from macao_tg.model.people import Chat, Person
from macao_tg.model.seat import Seat
from macao_tg.model.series import Series, match_ranking, next_opening_order
from macao_tg.model.states import Lobby, Outcome
from macao_tg.model.table import Table, new_table_id
from macao_tg.model.venue import venue_at
from macao_tg.services.groups import members
from macao_tg.services.lobby import options, queue, seating
from macao_tg.services.series import deals
from macao_tg.store.unit_of_work import UnitOfWork

SOLO_TURN_SECONDS = 86_400


def open_table_at(
    work: UnitOfWork, chat_id: int, thread: Thread, person_id: int | None
) -> Table | None:
    """The game of this chat or topic. Of several whose topics are gone, this person's own."""
    venue = venue_at(chat_id, thread.topic)
    here = [
        table
        for table in work.games.open_in(chat_id)
        if table.venue == venue or thread_of(table).topic == thread.topic
    ]
    here.sort(key=lambda table: table.seat_of(person_id) is None)
    # The list leaves out a newer release's game. Asking for that one game is refused.
    return here[0] if here else work.games.open_at(venue)


def thread_of(table: Table) -> Thread:
    return (table.delivery.public if table.group else table.seats[0].slots.panel).thread


def open_lobby(work: UnitOfWork, chat: Chat, thread: Thread, opener: Person | None) -> Table:
    table = _add_table(work, chat, thread)
    _invite(work, table, opener, last_players=())
    return table


def open_rematch(
    work: UnitOfWork, chat: Chat, thread: Thread, last: Table, opener: Person
) -> Table:
    """With the same host and options. Its opener is queued if their seat goes to the queue."""
    if last.is_solo:
        return open_solo(work, chat, thread, opener, [s.level for s in last.seats if s.level])
    table, last = _add_table(work, chat, thread), deals.current_deal(work, last)
    table.lobby.opening_order = next_opening_order(last.seats)
    table.lobby.last_host_id = last.host.person.id if last.host else None
    table.series = last.series and Series(last.series.deals)
    table.seats = [Seat(seat.person, seat.level) for seat in last.seats_from_host if seat.level]
    options.set_up(work, chat, table, options.still_chosen(chat, last))
    people = [
        s.person for s in _best_first(last) if s.person.id > 0 and not s.presence.has_left_group
    ]
    welcome = [person for person in people if not members.why_not_welcome(work, chat.id, person.id)]
    _invite(work, table, opener, welcome)
    last.next_id = last.next_id or table.id
    work.games.skip_sync_if_past(last)
    return table


def open_solo(
    work: UnitOfWork, chat: Chat, thread: Thread, person: Person, levels: Sequence[Level]
) -> Table:
    """Without levels it is the guided game."""
    table = _add_table(work, chat, thread)
    seating.join(work, table, person)
    table.seats[0].slots.panel.thread, table.turn_seconds = thread, SOLO_TURN_SECONDS
    if not levels:
        table.rules, table.is_guided = Rules(), True
    for level in levels or [Level.EASY]:
        seating.seat_computer(table, level)
    seating.deal_cards(work, table, teaching.DECK if table.is_guided else ())
    return table


def _add_table(work: UnitOfWork, chat: Chat, thread: Thread) -> Table:
    members.admit_new_game(work, chat)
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
    queue.take_over(work, table, last_players)
    if opener:
        seating.join_or_wait(work, table, opener)
    queue.announce(work, table, opener, last_players)


def _best_first(last: Table) -> list[Seat]:
    if last.series:
        return match_ranking(last.seats)
    scores = last.dealt.scores if isinstance(last.dealt, Outcome) else []
    # A cancelled game has placed only its leavers.
    places = {score.seat: score.place for score in scores}
    return sorted(last.seats, key=lambda seat: places.get(last.number_of(seat), 0))
