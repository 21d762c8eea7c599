"""Moves: by a tap, by the clock or by a computer, all through `make_move`."""

from collections.abc import Sequence

from engine.cards import Card
from engine.events import Happened
from engine.legal import why_not
from engine.moves import CALL, Draw, Move, Play
from engine.refusals import Refusal as IllegalMove
from engine.rules import rulebook
from engine.transition import apply
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import Entry, MoveCause, Phase, Seat, StopReason, Table
from macao_tg.services.ending import close
from macao_tg.store.unit_of_work import UnitOfWork

LOG_LENGTH = 6
IDLE_ROUNDS = 2


def play(work: UnitOfWork, table: Table, seat: Seat, position: int, move: Play | Draw) -> None:
    _require_legal(table, seat, position, move)
    seat.timeouts_in_a_row = 0
    make_move(work, table, move, MoveCause.PLAYER)


def begin_choice(work: UnitOfWork, table: Table, seat: Seat, position: int, card: Card) -> None:
    """Offer a card's suits or ranks. The card stays in the hand until one is chosen."""
    plays = rulebook(table.rules).plays.get(card)
    if not plays or not plays[0].choice:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    _require_legal(table, seat, position, plays[0])
    if table.choosing not in (None, card):
        raise RefusedError(Refusal.STALE)
    table.choosing = str(card)
    work.games.save(table)


def make_move(work: UnitOfWork, table: Table, move: Move, cause: MoveCause) -> None:
    before = table.dealt
    new_stock: list[Card] = []

    def shuffle(discards: Sequence[Card]) -> list[Card]:
        new_stock.extend(work.config.chance.sample(discards, len(discards)))
        return new_stock

    game, events = apply(before, move, shuffle)
    work.games.add_move(table, str(move), new_stock)
    table.game = game
    table.position += 1
    if events:
        table.log = [*table.log, Entry(cause, tuple(events))][-LOG_LENGTH:]
    if isinstance(move, Play):
        table.drawn.pop(before.turn, None)
    for event in events:
        if event.what is Happened.DREW:
            table.drawn[event.seat] = " ".join(
                game.hands[event.seat][len(before.hands[event.seat]) :]
            )
    if isinstance(move, Play | Draw) or game.turn != before.turn:
        _begin_turn(table, last_turn=before.turn)
    work.games.save(table)
    if game.ending:
        close(work, table, table.closure)
    else:
        stop_if_due(work, table)


def stop_if_due(work: UnitOfWork, table: Table) -> None:
    """Stop a game that nobody is left to play, or wants to."""
    people, voters = table.people_holding_cards, table.voters
    if not people:
        _call(work, table, StopReason.NO_PEOPLE)
    elif all(seat.timeouts_in_a_row >= IDLE_ROUNDS for seat in people):
        stop(work, table, StopReason.IDLE)
    elif voters and all(seat.votes_to_stop for seat in voters):
        stop(work, table, StopReason.AGREED)


def stop(work: UnitOfWork, table: Table, stop_reason: StopReason) -> None:
    """Call the game if somebody has gone out, and otherwise cancel it."""
    if table.dealt.out:
        _call(work, table, stop_reason)
    else:
        close(work, table, stop_reason)


def require_game(table: Table) -> None:
    if table.phase is not Phase.PLAYING:
        raise RefusedError(Refusal.NOT_DEALT if table.is_open else Refusal.OVER)


def _call(work: UnitOfWork, table: Table, stop_reason: StopReason) -> None:
    table.closure = stop_reason
    make_move(work, table, CALL, MoveCause.PLAYER)


def _require_legal(table: Table, seat: Seat, position: int, move: Play | Draw) -> None:
    require_game(table)
    refusal = why_not(table.dealt, move, table.number_of(seat))
    if position != table.position and refusal is not IllegalMove.NOT_YOUR_TURN:
        raise RefusedError(Refusal.STALE)
    if refusal:
        raise RefusedError(refusal)


def _begin_turn(table: Table, last_turn: int) -> None:
    table.choosing = None
    table.reminded = False
    table.clock_from = None
    mover = table.seats[table.dealt.turn]
    mover.menu = table.seats[last_turn].menu = None
    # In private chat a turn is a new message, so that it notifies. A solo player is watching.
    if mover.in_private and table.dealt.turn != last_turn and not table.is_solo:
        mover.panel.wanted += 1
