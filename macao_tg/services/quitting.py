"""Leaving, being removed, and stopping a game early."""

from engine.moves import Leave
from macao_tg.model.people import Actor
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.seat import MoveCause, Seat
from macao_tg.model.states import Closed, Running, StopReason
from macao_tg.model.table import Phase, Table
from macao_tg.services import lobby, play, routes
from macao_tg.store.unit_of_work import UnitOfWork

TIMEOUTS_BEFORE_REMOVAL = 2
# How long one person may leave a practice game waiting, and how long several may.
ABANDONED_SECONDS = 120
ABANDONED_BY_SEVERAL_SECONDS = 3600


def can_leave(table: Table, seat: Seat | None) -> bool:
    if seat is None or not table.is_open:
        return False
    return table.game is None or bool(table.game.hands[table.number_of(seat)])


def leave(work: UnitOfWork, table: Table, seat: Seat, cause: MoveCause = MoveCause.PLAYER) -> None:
    if not can_leave(table, seat):
        raise RefusedError(Refusal.NO_CARDS if table.is_open else Refusal.OVER)
    if not table.dealt:
        lobby.unseat(work, table, seat, cause)
        return
    seat.presence.departure = cause
    seat.presence.is_kept_out = work.kept_out.includes(table.venue.chat_id, seat.person.id)
    routes.open_menu(table, seat, None)
    play.make_move(work, table, Leave(table.number_of(seat)), cause)


def removable(table: Table, actor: Actor) -> list[Seat]:
    """Whom this person may remove."""
    others = [s for s in table.seats if s.person.id != actor.id and can_leave(table, s)]
    is_host = table.host is not None and table.host.person.id == actor.id
    if table.phase is Phase.LOBBY:
        return others if is_host or actor.is_admin() else []
    if _is_unseated_admin(table, actor):
        return others
    slow = [
        s
        for s in others
        if s.presence.timeouts >= TIMEOUTS_BEFORE_REMOVAL and not s.presence.is_away
    ]
    return slow if is_host else []


def remove(work: UnitOfWork, table: Table, actor: Actor, target_id: int) -> None:
    target = table.seat_of(target_id)
    if target is None or not can_leave(table, target):
        raise RefusedError(Refusal.ALREADY_GONE if table.is_open else Refusal.OVER)
    if target not in removable(table, actor):
        raise RefusedError(Refusal.MAY_NOT_REMOVE)
    if table.phase is Phase.LOBBY and not target.level:
        table.require_lobby().banned.append(target_id)
    was_between_deals = table.phase is Phase.BETWEEN_DEALS
    leave(work, table, target, MoveCause.REMOVED)
    if was_between_deals:
        note_who_stopped(table, actor)


def can_stop_alone(table: Table, actor: Actor) -> bool:
    """Nobody else has a say, so they must be asked first."""
    return [seat.person.id for seat in table.voters] == [actor.id] or _is_unseated_admin(
        table, actor
    )


def ask_to_stop(work: UnitOfWork, table: Table, actor: Actor) -> None:
    """An admin who is not playing stops the game; a player casts one vote."""
    _require_under_way(table)
    if not _is_unseated_admin(table, actor):
        vote(work, table, actor.id, to_stop=True)
        return
    play.stop(work, table, StopReason.BY_ADMIN)
    note_who_stopped(table, actor)


def note_who_stopped(table: Table, admin: Actor) -> None:
    if isinstance(table.state, Closed):
        table.state.admin = admin.person


def vote(work: UnitOfWork, table: Table, actor_id: int | None, *, to_stop: bool) -> None:
    _require_under_way(table)
    seat = table.seat_of(actor_id)
    if seat is None:
        raise RefusedError(Refusal.NOT_SEATED if actor_id else Refusal.ANONYMOUS)
    if not can_leave(table, seat):
        raise RefusedError(Refusal.NO_CARDS)
    seat.presence.votes_to_stop = to_stop
    routes.open_menu(table, seat, None)
    if all(voter.presence.votes_to_stop for voter in table.voters):
        play.stop(work, table, StopReason.AGREED)


def leave_without_fine(work: UnitOfWork, table: Table, seat: Seat) -> None:
    if table.mover and can_leave(table, seat):
        raise RefusedError(Refusal.DEALT_IN)
    leave(work, table, seat)


def stop_if_abandoned(work: UnitOfWork, table: Table, asker_id: int | None) -> None:
    """A practice game that its people have left waiting gives way to someone else's lobby."""
    if not (table.is_practice and isinstance(table.state, Running)):
        return
    people = table.people_holding_cards
    patience = ABANDONED_SECONDS if len(people) == 1 else ABANDONED_BY_SEVERAL_SECONDS
    is_waiting = work.now - table.state.clock.since >= patience
    is_abandoned = is_waiting or all(seat.presence.timeouts_in_a_row for seat in people)
    if is_abandoned and table.seat_of(asker_id) not in people:
        play.stop(work, table, StopReason.GAVE_WAY)


def _require_under_way(table: Table) -> None:
    if table.phase is not Phase.BETWEEN_DEALS:
        table.require_running()


def _is_unseated_admin(table: Table, actor: Actor) -> bool:
    # An admin who has gone out or left still has points at stake.
    return not table.has_stake(actor.id) and actor.is_admin()
