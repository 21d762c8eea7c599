"""Gathering players, and the deal."""

import secrets

from engine.game import deal
from engine.rules import MAX_SEATS, MIN_SEATS, parse_rules, rulebook, write_rules
from macao_tg.computer.levels import Level
from macao_tg.model.delivery import Delivery, PanelSlot, Slot
from macao_tg.model.messages import Thread
from macao_tg.model.people import Actor, Chat, Person, is_private
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import Lobby, Running, Seat, StopReason, Table
from macao_tg.model.turn_clock import AwaitingScreen
from macao_tg.services.ending import close
from macao_tg.store.unit_of_work import UnitOfWork

HOST_ONLY_SECONDS = 120
SOLO_TURN_SECONDS = 86_400


def open_lobby(work: UnitOfWork, chat: Chat, thread: Thread, host: Person | None) -> Table:
    table = Table(
        # Random, so that a button from before a restore cannot name someone else's new game.
        id=secrets.randbits(52),
        chat_id=chat.id,
        topic=0 if is_private(chat.id) else thread.topic,
        title=chat.title,
        language=chat.language,
        rules=chat.house_rules,
        turn_seconds=chat.turn_seconds,
        opened_at=work.now,
        state=Lobby(work.now),
        delivery=Delivery(Slot(thread=thread)),
    )
    work.games.add(table)
    if host:
        join(work, table, host)
    return table


def open_rematch(work: UnitOfWork, chat: Chat, thread: Thread, last: Table, host: Person) -> Table:
    table = open_lobby(work, chat, thread, host)
    table.rules = table.rules._replace(quick=last.rules.quick, jokers=last.rules.jokers)
    for seat in last.seats:
        if seat.level and len(table.seats) < MAX_SEATS:
            _seat_computer(table, seat.level)
    invited = [s.person for s in last.seats if s.person.id > 0 and s.person.id != host.id]
    table.require_lobby().invited = invited
    table.delivery.repost(*(person.id for person in invited))
    return table


def open_solo(work: UnitOfWork, chat: Chat, thread: Thread, person: Person, level: Level) -> Table:
    table = open_lobby(work, chat, thread, person)
    table.seats[0].panel.thread = thread
    table.turn_seconds = SOLO_TURN_SECONDS
    _seat_computer(table, level)
    start(work, table, person.id)
    return table


def join(work: UnitOfWork, table: Table, person: Person) -> Seat:
    """Seat a person, in a computer's place if the table is full."""
    lobby = _put_off_expiry(work, table)
    if seat := table.seat_of(person.id):
        return seat
    if person.id in lobby.banned:
        raise RefusedError(Refusal.BANNED)
    people = [seat for seat in table.seats if not seat.level]
    computers = [seat for seat in table.seats if seat.level]
    if len(people) == MAX_SEATS:
        raise RefusedError(Refusal.FULL)
    profile = work.people.profile(person)
    work.people.save(profile)
    chose_private = profile.prefers_private and profile.reachable
    in_private = table.is_solo or work.config.private_only or chose_private
    panel = PanelSlot(
        in_private=in_private,
        unreachable=in_private and not (profile.reachable or table.is_solo),
        was_pressed=profile.has_pressed_panel,
    )
    seat = Seat(person, panel=panel)
    table.seats = [*people, seat, *computers][:MAX_SEATS]
    return seat


def unseat(work: UnitOfWork, table: Table, seat: Seat) -> None:
    lobby = _put_off_expiry(work, table)
    table.delivery.place(seat.panel, None)
    table.seats.remove(seat)
    lobby.invited = [person for person in lobby.invited if person.id != seat.person.id]
    if table.host is None:
        close(work, table, StopReason.NO_PEOPLE)


def add_computer(work: UnitOfWork, table: Table, actor_id: int, level: Level) -> None:
    _act_as_host(work, table, actor_id)
    if len(table.seats) == MAX_SEATS:
        raise RefusedError(Refusal.FULL)
    _seat_computer(table, level)


def set_option(work: UnitOfWork, table: Table, actor_id: int, **option: bool) -> None:
    _act_as_host(work, table, actor_id)
    table.rules = parse_rules(write_rules(table.rules) | option)


def cancel(work: UnitOfWork, table: Table, actor: Actor) -> None:
    table.require_lobby()
    refusal = _why_not_as_host(work, table, actor.id) if table.seats else None
    if refusal and not actor.is_admin():
        raise RefusedError(refusal)
    close(work, table, StopReason.CALLED_OFF)


def start(work: UnitOfWork, table: Table, actor_id: int) -> None:
    _act_as_host(work, table, actor_id)
    if len(table.seats) < MIN_SEATS:
        raise RefusedError(Refusal.TOO_FEW)
    deck = list(rulebook(table.rules).deck)
    work.config.chance.shuffle(deck)
    game = deal(len(table.seats), table.rules, deck)
    table.state = Running(game, tuple(deck), 0, [], AwaitingScreen(work.now))
    table.restart_clock(work.now)
    table.seats[0].panel.wanted += 1
    table.delivery.repost(*(seat.person.id for seat in table.seats))


def _act_as_host(work: UnitOfWork, table: Table, actor_id: int) -> None:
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


def _seat_computer(table: Table, level: Level) -> None:
    number = min((seat.person.id for seat in table.seats if seat.level), default=0) - 1
    table.seats.append(Seat(Person(number, ""), level))


def _put_off_expiry(work: UnitOfWork, table: Table) -> Lobby:
    lobby = table.require_lobby()
    lobby.touched_at = work.now
    return lobby
