"""Gathering players, and the deal."""

from collections.abc import Sequence
from math import inf

from engine.cards import Card
from engine.game import deal
from engine.rules import MAX_SEATS, MIN_SEATS, rulebook
from macao_tg.computer.levels import Level
from macao_tg.model.delivery import PanelSlot, Slot
from macao_tg.model.messages import PanelEnd
from macao_tg.model.people import Actor, Chat, Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.seat import MoveCause, Seat, Slots
from macao_tg.model.series import MATCH_LENGTHS, Series, in_opening_order
from macao_tg.model.setup import Choices
from macao_tg.model.states import BetweenDeals, Lobby, Running, StopReason
from macao_tg.model.table import Phase, Table
from macao_tg.services import configuring, members, queueing, routes
from macao_tg.services.ending import close
from macao_tg.services.series import without
from macao_tg.store.unit_of_work import UnitOfWork

HOST_ONLY_SECONDS = 120
SECONDS_TO_SEE_A_CHANGE = 3
COMPUTER_NAMES = {
    Level.EASY: ("Gigel", "Dorel", "Lică", "Mitică", "Zița"),
    Level.NORMAL: ("Tanța", "Costel", "Veta", "Nelu", "Sandu"),
    Level.HARD: ("Păcală", "Vitoria", "Zoe", "Moromete", "Mara"),
}


def join(work: UnitOfWork, table: Table, person: Person) -> Seat:
    """Seat a person, in a computer's place if the table is full."""
    if table.mover:
        raise RefusedError(Refusal.DEALT_WITHOUT_YOU)
    lobby = _put_off_expiry(work, table)
    if seat := table.seat_of(person.id):
        return seat
    members.require_welcome(work, table.venue.chat_id, person.id)
    if person.id in lobby.banned:
        raise RefusedError(Refusal.BANNED)
    if not queueing.has_seat_for(table, person.id):
        raise RefusedError(Refusal.SEATS_HELD if lobby.held else Refusal.FULL)
    people = [seat for seat in table.seats if not seat.level]
    computers = [seat for seat in table.seats if seat.level]
    if not (people or lobby.opening_order) and (chat := work.chats.get(table.venue.chat_id)):
        configuring.set_up(work, chat, table, work.host_choices.get(chat.id, person.id))
    seat = _seat_for(work, table, person)
    people.insert(0 if person.id == lobby.last_host_id else len(people), seat)
    table.seats = [*people, *computers][:MAX_SEATS]
    lobby.held.pop(person.id, None)
    return seat


def join_or_wait(work: UnitOfWork, table: Table, person: Person) -> None:
    """Seat them if there is a seat for them now, and otherwise put them in the queue."""
    lobby = table.state
    is_gathering = isinstance(lobby, Lobby) and person.id not in lobby.banned
    if (
        is_gathering
        and table.phase is not Phase.BETWEEN_DEALS
        and queueing.has_seat_for(table, person.id)
    ):
        join(work, table, person)
    else:
        queueing.wait(work, table, person)


def unseat(work: UnitOfWork, table: Table, seat: Seat, cause: MoveCause) -> None:
    if table.phase is Phase.LOBBY:
        _put_off_expiry(work, table)
    if cause is MoveCause.REMOVED:
        routes.give_up_panel(work, table, seat, PanelEnd.REMOVED)
    elif table.phase is Phase.BETWEEN_DEALS:
        routes.give_up_panel(work, table, seat, PanelEnd.DROPPED_OUT)
    elif seat.slots.panel.in_private:
        routes.give_up_panel(work, table, seat, PanelEnd.LEFT_LOBBY)
    table.delivery.place(seat.slots.panel, None)
    table.seats.remove(seat)
    if table.series and table.phase is Phase.BETWEEN_DEALS:
        seat.presence.departure = cause
        table.series = without(table.series, seat)
    queueing.drop(work, table, seat.person.id)
    if table.phase is Phase.BETWEEN_DEALS and len(table.seats) < MIN_SEATS:
        close(work, table, None)
    elif table.host is None:
        close(work, table, StopReason.NO_PEOPLE)
    elif table.phase is Phase.BETWEEN_DEALS and all(
        seat.presence.votes_to_stop for seat in table.voters
    ):
        close(work, table, StopReason.AGREED)


def set_deals(work: UnitOfWork, table: Table, actor_id: int, deals: int) -> None:
    """Make it a match of that many deals, or with 1 a single game."""
    act_as_host(work, table, actor_id)
    if deals not in (1, *MATCH_LENGTHS):
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    series = Series(deals) if deals > 1 else None
    if series != table.series:
        table.series = series
        configuring.note_change(work, table)


def add_computer(work: UnitOfWork, table: Table, actor_id: int, level: Level) -> None:
    act_as_host(work, table, actor_id)
    if len(table.seats) == MAX_SEATS:
        raise RefusedError(Refusal.FULL)
    seat_computer(table, level)


def choose(
    work: UnitOfWork, chat: Chat, table: Table, actor_id: int, changes: Choices | None
) -> None:
    act_as_host(work, table, actor_id)
    configuring.choose(work, chat, table, actor_id, changes)


def cancel(work: UnitOfWork, table: Table, actor: Actor) -> None:
    table.require_lobby()
    refusal = _why_not_as_host(work, table, actor.id) if table.host else None
    if refusal and not actor.is_admin():
        raise RefusedError(refusal)
    close(work, table, StopReason.CALLED_OFF)


def start(work: UnitOfWork, table: Table, actor_id: int) -> None:
    act_as_host(work, table, actor_id)
    if len(table.seats) < MIN_SEATS:
        raise RefusedError(Refusal.TOO_FEW)
    changed_at = table.require_lobby().changed_at or -inf
    if work.config.has_time_guards and abs(work.now - changed_at) < SECONDS_TO_SEE_A_CHANGE:
        raise RefusedError(Refusal.RULES_JUST_CHANGED)
    if queueing.is_awaiting_queue(work, table):
        raise RefusedError(Refusal.AWAITING_QUEUE)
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
    opener, *others = table.seats
    opener.slots.panel.wanted += 1
    others.sort(key=lambda seat: seat is host or seat.presence.is_ready or seat.presence.is_away)
    table.delivery.repost(*(seat.person.id for seat in (opener, *others)))


def seat_computer(table: Table, level: Level) -> None:
    number = min((seat.person.id for seat in table.seats if seat.level), default=0) - 1
    taken = {seat.person.name for seat in table.seats}
    name = next((name for name in COMPUTER_NAMES[level] if name not in taken), "")
    table.seats.append(Seat(Person(number, name), level))


def act_as_host(work: UnitOfWork, table: Table, actor_id: int) -> None:
    _put_off_expiry(work, table)
    if refusal := _why_not_as_host(work, table, actor_id):
        raise RefusedError(refusal)


def _why_not_as_host(work: UnitOfWork, table: Table, actor_id: int | None) -> Refusal | None:
    """Anyone seated may act as the host once the lobby has waited."""
    seat = table.seat_of(actor_id)
    if seat is None:
        return Refusal.NOT_SEATED
    is_early = abs(work.now - table.opened_at) < HOST_ONLY_SECONDS
    return Refusal.HOST_ONLY if is_early and seat is not table.host else None


def _seat_for(work: UnitOfWork, table: Table, person: Person) -> Seat:
    profile = work.people.profile(person)
    work.people.save(profile)
    chose_private = profile.prefers_private and profile.reachable
    in_private = table.is_solo or work.config.private_only or chose_private
    panel = PanelSlot(
        in_private=in_private,
        unreachable=in_private and not (profile.reachable or table.is_solo),
        was_pressed=profile.has_pressed_panel,
    )
    notice = Slot(unreachable=not profile.reachable) if profile.wants_notice else None
    seat = Seat(person, slots=Slots(panel, notice), known_tips=profile.known_tips)
    seat.chosen_language = work.chats.language_chosen_by(person.id)
    return seat


def _put_off_expiry(work: UnitOfWork, table: Table) -> Lobby:
    lobby = table.require_lobby()
    lobby.touched_at = work.now
    return lobby
