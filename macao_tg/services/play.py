"""Moves: by a tap, by the clock or by a computer, all through `make_move`."""

from collections.abc import Sequence

from engine.cards import Card
from engine.events import Happened
from engine.legal import why_not
from engine.moves import CALL, Draw, Move, Play
from engine.refusals import Refusal as IllegalMove
from engine.rules import rulebook
from engine.transition import apply
from engine.view import View, view
from macao_tg.model import guided
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import (
    TIMEOUTS_TO_BE_AWAY,
    LoggedMove,
    MoveCause,
    Running,
    Seat,
    StopReason,
    Table,
)
from macao_tg.model.tips import tips_for
from macao_tg.services import routes
from macao_tg.services.ending import close
from macao_tg.store.unit_of_work import UnitOfWork

LOG_LENGTH = 6


def play(
    work: UnitOfWork, table: Table, seat: Seat, turn: int, move: Play | Draw
) -> tuple[Card, ...]:
    """Make a player's move for that turn, counted from 0. Return the cards that they drew."""
    running, number = _require_legal(table, seat, turn, move), table.number_of(seat)
    seat.timeouts_in_a_row, seat.votes_to_stop, seat.panel.menu = 0, False, None
    _note_tips_read(work, seat, view(running.game, number))
    make_move(work, table, move, MoveCause.PLAYER)
    return running.drawn.get(number, ())


def begin_choice(table: Table, seat: Seat, turn: int, card: Card) -> None:
    """Offer a card's suits or ranks. The card stays in the hand until one is chosen."""
    plays = rulebook(table.rules).plays.get(card)
    if not plays or not plays[0].choice:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    running = _require_legal(table, seat, turn, plays[0])
    if running.choosing not in (None, card):
        raise RefusedError(Refusal.STALE)
    running.choosing = card


def make_move(
    work: UnitOfWork, table: Table, move: Move, cause: MoveCause, stop: StopReason | None = None
) -> None:
    running = table.require_running()
    before = running.game
    new_stock: list[Card] = []

    def shuffle(discards: Sequence[Card]) -> list[Card]:
        new_stock.extend(work.config.chance.sample(discards, len(discards)))
        return new_stock

    game, events = apply(before, move, shuffle)
    work.games.add_move(table, running.move_count, str(move), new_stock)
    running.game = game
    running.move_count += 1
    if events:
        running.log = [*running.log, LoggedMove(cause, tuple(events))][-LOG_LENGTH:]
    if table.is_guided:
        table.is_guided = move in guided.scripted_moves(view(before, before.turn))
    if isinstance(move, Play):
        running.drawn.pop(before.turn, None)
        if not game.hands[before.turn]:
            table.seats[before.turn].last_card = game.discards[-1]
    for event in events:
        if event.what is Happened.DREW:
            running.drawn[event.seat] = game.hands[event.seat][len(before.hands[event.seat]) :]
    if (game.turns_taken, game.turn) != (before.turns_taken, before.turn):
        _begin_turn(work, table, running, last_turn=before.turn)
    if game.ending:
        close(work, table, stop)
    else:
        stop_if_due(work, table)


def stop_if_due(work: UnitOfWork, table: Table) -> None:
    """Stop a game that nobody is left to play, or wants to."""
    people, voters = table.people_holding_cards, table.voters
    if not people:
        make_move(work, table, CALL, MoveCause.PLAYER, StopReason.NO_PEOPLE)
    elif all(seat.timeouts_in_a_row >= TIMEOUTS_TO_BE_AWAY for seat in people):
        stop(work, table, StopReason.IDLE)
    elif voters and all(seat.votes_to_stop for seat in voters):
        stop(work, table, StopReason.AGREED)


def stop(work: UnitOfWork, table: Table, stop_reason: StopReason) -> None:
    """Call the game if somebody has gone out, and otherwise cancel it."""
    if table.require_running().game.out:
        make_move(work, table, CALL, MoveCause.PLAYER, stop_reason)
    else:
        close(work, table, stop_reason)


def _require_legal(table: Table, seat: Seat, turn: int, move: Play | Draw) -> Running:
    running = table.require_running()
    refusal = why_not(running.game, move, table.number_of(seat))
    if turn != running.game.turns_taken and refusal is not IllegalMove.NOT_YOUR_TURN:
        raise RefusedError(Refusal.STALE)
    if refusal:
        raise RefusedError(refusal)
    return running


def _begin_turn(work: UnitOfWork, table: Table, running: Running, last_turn: int) -> None:
    running.choosing = None
    table.restart_clock(work.now)
    mover = table.seats[running.game.turn]
    # A solo player is watching, and so is one who moves again.
    if running.game.turn != last_turn and not table.is_solo:
        routes.notify_in_private(mover)
        if notice := table.seats[last_turn].notice:
            table.delivery.place(notice, None)


def _note_tips_read(work: UnitOfWork, seat: Seat, seen: View) -> None:
    if unread := {tip.key(card) for tip, card in tips_for(seen)}.difference(seat.known_tips):
        profile = work.people.profile(seat.person)
        seat.known_tips = profile.known_tips = sorted(unread.union(profile.known_tips))
        work.people.save(profile)
