"""Taking and giving up seats, and the deal."""

from collections.abc import Sequence
from math import inf

from engine.cards import Card
from engine.game import deal
from engine.rules import MAX_SEATS, MIN_SEATS, rulebook
from macao_tg.computer.levels import Level
from macao_tg.model.people import Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.seat import MoveCause, Seat
from macao_tg.model.series import in_opening_order
from macao_tg.model.states import BetweenDeals, Lobby, Running, StopReason
from macao_tg.model.table import Phase, Table
from macao_tg.services.lobby import options, queue
from macao_tg.services.messages import news, routes
from macao_tg.services.play.ending import close
from macao_tg.services.series import deals
from macao_tg.store.unit_of_work import UnitOfWork

SECONDS_TO_SEE_A_CHANGE = 3
MOST_GAMES_WITH_FRIENDS = 5
COMPUTER_NAMES = {
    Level.EASY: ("Gigel", "Dorel", "Lică", "Mitică", "Zița"),
    Level.NORMAL: ("Tanța", "Costel", "Veta", "Nelu", "Sandu"),
    Level.HARD: ("Păcală", "Vitoria", "Zoe", "Moromete", "Mara"),
}


def join(work: UnitOfWork, table: Table, person: Person) -> None:
    """Seat a person, in a computer's place if the table is full."""
    if table.seat_of(person.id):
        return
    if table.is_among_friends and not _has_room_for_friends(work, person.id):
        raise RefusedError(Refusal.TOO_MANY_GAMES)
    lobby = table.lobby
    people = [seat for seat in table.seats if not seat.level]
    computers = [seat for seat in table.seats if seat.level]
    if not (people or lobby.opening_order):
        chat = options.defaults_of(work, table)
        options.set_up(work, chat, table, work.host_choices.get(chat.id, person.id))
    profile = work.people.profile(person)
    work.people.save(profile)
    seat = Seat(
        person, slots=routes.first_slots(work, table, profile), known_tips=profile.known_tips
    )
    seat.chosen_language = work.chats.language_chosen_by(person.id)
    people.insert(0 if person.id == lobby.last_host_id else len(people), seat)
    table.seats = [*people, *computers][:MAX_SEATS]
    lobby.held.pop(person.id, None)
    news.joined(table, seat)
    if table.group:
        work.weekly.note_someone_came(table.venue.chat_id)


def _has_room_for_friends(work: UnitOfWork, person_id: int) -> bool:
    games = sum(table.is_among_friends for table in work.games.open_seating(person_id))
    return games < MOST_GAMES_WITH_FRIENDS


def join_or_wait(work: UnitOfWork, table: Table, person: Person) -> None:
    if neighbour := work.games.neighbour_of(table):
        if neighbour.is_busy(person.id):
            raise RefusedError(Refusal.AT_OTHER_TABLE)
        queue.drop(work, neighbour, person.id)
    if table.has_seat_for(person.id):
        join(work, table, person)
    elif all(other.id != person.id for other in table.queue):
        table.queue.append(person)


def seat_computer(table: Table, level: Level) -> None:
    number = min((seat.person.id for seat in table.seats if seat.level), default=0) - 1
    taken = {seat.person.name for seat in table.seats}
    name = next((name for name in COMPUTER_NAMES[level] if name not in taken), "")
    table.seats.append(Seat(Person(number, name), level))


def unseat(work: UnitOfWork, table: Table, seat: Seat, cause: MoveCause) -> None:
    """Before a deal, when it costs nothing."""
    seat.presence.departure = cause
    news.seat_given_up(work, table, seat)
    table.seats.remove(seat)
    queue.drop(work, table, seat.person.id)
    series = table.series if table.phase is Phase.BETWEEN_DEALS else None
    if series:
        table.series = deals.without(series, seat, before=series.number)
    if series and len(table.seats) < MIN_SEATS:
        close(work, table, None)
    elif table.host is None:
        close(work, table, StopReason.NO_PEOPLE)
    elif table.is_stop_agreed:
        close(work, table, StopReason.AGREED)


def start(work: UnitOfWork, table: Table, *, quick: bool) -> None:
    changed_at = table.lobby.changed_at or -inf
    if work.config.has_time_guards and abs(work.now - changed_at) < SECONDS_TO_SEE_A_CHANGE:
        raise RefusedError(Refusal.RULES_JUST_CHANGED)
    # It is not among the table's choices, so a rematch is a whole game again.
    table.rules = table.rules._replace(quick=quick or table.rules.quick)
    deal_cards(work, table)


def deal_cards(work: UnitOfWork, table: Table, stacked: Sequence[Card] = ()) -> None:
    host = table.host
    table.queue = [person for person in table.queue if not table.seat_of(person.id)]
    assert isinstance(table.state, Lobby | BetweenDeals)
    table.seats = in_opening_order(table.seats, table.state.opening_order)
    table.host_seat = table.number_of(host) if host else 0
    deck = list(stacked or rulebook(table.rules).deck)
    if not stacked:
        work.config.chance.shuffle(deck)
    game = deal(len(table.seats), table.rules, deck)
    table.state = Running(game, tuple(deck), 0, [], work.now)
    table.restart_clock(work.now)
    news.dealt(table)
