"""Gathering players, and the deal."""

import secrets

from engine.game import deal
from engine.rules import MAX_SEATS, MIN_SEATS, parse_rules, rulebook, write_rules
from macao_tg.computer.levels import Level
from macao_tg.model.messages import Thread
from macao_tg.model.people import Actor, Chat, Person, is_private
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import Phase, Seat, StopReason, Table
from macao_tg.services.ending import close
from macao_tg.store.unit_of_work import UnitOfWork

PATIENCE_SECONDS = 120
SOLO_TURN_SECONDS = 86_400


def open_lobby(work: UnitOfWork, chat: Chat, thread: Thread, host: Person | None) -> Table:
    table = Table(
        # Random, so that a button from before a restore cannot name someone else's new game.
        id=secrets.randbits(52),
        chat_id=chat.id,
        thread_id=0 if is_private(chat.id) else thread.topic,
        moved_to=thread,
        title=chat.title,
        language=chat.language,
        rules=chat.house_rules,
        turn_seconds=chat.turn_seconds,
        opened_at=work.now,
    )
    if host:
        join(work, table, host)
    _stir(work, table)
    return table


def open_rematch(work: UnitOfWork, chat: Chat, thread: Thread, last: Table, host: Person) -> Table:
    table = open_lobby(work, chat, thread, host)
    table.rules = table.rules._replace(quick=last.rules.quick, jokers=last.rules.jokers)
    for seat in last.seats:
        if seat.level and len(table.seats) < MAX_SEATS:
            _seat_computer(table, seat.level)
    table.invited = [s.person for s in last.seats if s.person.id > 0 and s.person.id != host.id]
    table.repost(*table.invited)
    return table


def open_solo(work: UnitOfWork, chat: Chat, thread: Thread, person: Person, level: Level) -> Table:
    table = open_lobby(work, chat, thread, person)
    table.seats[0].private_thread = thread
    table.turn_seconds = SOLO_TURN_SECONDS
    _seat_computer(table, level)
    start(work, table, person.id)
    return table


def join(work: UnitOfWork, table: Table, person: Person) -> Seat:
    """Seat a person, in a computer's place if the table is full."""
    require_lobby(table)
    if seat := table.seat_of(person.id):
        _stir(work, table)
        return seat
    if person.id in table.banned:
        raise RefusedError(Refusal.BANNED)
    people = [seat for seat in table.seats if not seat.level]
    computers = [seat for seat in table.seats if seat.level]
    if len(people) == MAX_SEATS:
        raise RefusedError(Refusal.FULL)
    profile = work.directory.profile(person)
    work.directory.save_profile(profile)
    chose_private = profile.prefers_private and profile.reachable
    seat = Seat(
        person,
        in_private=table.is_solo or work.config.private_only or chose_private,
        has_pressed_panel=profile.has_pressed_panel,
    )
    seat.panel.unreachable = seat.in_private and not (profile.reachable or table.is_solo)
    table.seats = [*people, seat, *computers][:MAX_SEATS]
    _stir(work, table)
    return seat


def unseat(work: UnitOfWork, table: Table, seat: Seat) -> None:
    table.place(seat.panel, None)
    table.seats.remove(seat)
    table.invited = [person for person in table.invited if person.id != seat.person.id]
    _stir(work, table)
    if table.host is None:
        close(work, table, StopReason.NO_PEOPLE)


def add_computer(work: UnitOfWork, table: Table, actor_id: int, level: Level) -> None:
    _require_steering(work, table, actor_id)
    if len(table.seats) == MAX_SEATS:
        raise RefusedError(Refusal.FULL)
    _seat_computer(table, level)
    _stir(work, table)


def set_option(work: UnitOfWork, table: Table, actor_id: int, **option: bool) -> None:
    _require_steering(work, table, actor_id)
    table.rules = parse_rules(write_rules(table.rules) | option)
    _stir(work, table)


def cancel(work: UnitOfWork, table: Table, actor: Actor) -> None:
    require_lobby(table)
    refusal = _why_not_steer(work, table, actor.id) if table.seats else None
    if refusal and not actor.is_admin():
        raise RefusedError(refusal)
    close(work, table, StopReason.CALLED_OFF)


def start(work: UnitOfWork, table: Table, actor_id: int) -> None:
    _require_steering(work, table, actor_id)
    if len(table.seats) < MIN_SEATS:
        raise RefusedError(Refusal.TOO_FEW)
    deck = list(rulebook(table.rules).deck)
    work.config.chance.shuffle(deck)
    table.deck = " ".join(deck)
    table.game = deal(len(table.seats), table.rules, deck)
    table.phase = Phase.PLAYING
    table.invited, table.banned = [], []
    table.clock_from = None
    table.seats[0].panel.wanted += 1
    table.repost(*(seat.person for seat in table.seats))
    work.games.save(table)


def require_lobby(table: Table) -> None:
    if table.phase is not Phase.LOBBY:
        raise RefusedError(Refusal.ALREADY_DEALT if table.is_open else Refusal.OVER)


def _require_steering(work: UnitOfWork, table: Table, actor_id: int) -> None:
    require_lobby(table)
    if refusal := _why_not_steer(work, table, actor_id):
        raise RefusedError(refusal)


def _why_not_steer(work: UnitOfWork, table: Table, actor_id: int | None) -> Refusal | None:
    """The host steers; anyone seated does once the lobby has waited."""
    seat = table.seat_of(actor_id) if actor_id else None
    if seat is None:
        return Refusal.NOT_SEATED
    is_early = work.now - table.opened_at < PATIENCE_SECONDS
    return Refusal.HOST_ONLY if is_early and seat is not table.host else None


def _seat_computer(table: Table, level: Level) -> None:
    number = min((seat.person.id for seat in table.seats if seat.level), default=0) - 1
    table.seats.append(Seat(Person(number, ""), level))


def _stir(work: UnitOfWork, table: Table) -> None:
    """Save a lobby that someone has touched, which puts off its expiry."""
    table.clock_from = work.now
    work.games.save(table)
