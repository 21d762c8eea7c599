"""A seat's review of a game: how its chances went, and where another move was clearly better.

A move is played out many times, on deals of the cards that the seat had not seen. Work is counted
in turns and not by a clock, and seeds hold nothing hidden, so a game always gets the same review.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import NamedTuple

from engine.game import Game
from engine.legal import legal_moves
from engine.moves import Play, TurnMove, parse_move
from engine.record import Record, positions
from engine.transition import apply
from engine.view import View, view
from macao_tg.computer import hard
from macao_tg.computer.history import Step, step_of
from macao_tg.computer.inference import Dealer, hidden_hands
from macao_tg.computer.move_scores import move_scores
from macao_tg.computer.third_out import goes_out_third

CLEAR_GAIN = 0.1
MOST_MOMENTS = 3
MOST_CHARTED = 24
MOST_JUDGED = 24
ALTERNATIVES = 3
TURNS_AHEAD = 50
# The work of the first look at every move, of a second at the likeliest mistakes, and of
# confirming the likeliest of those. Together they take two or three seconds.
FIRST_LOOK, SECOND_LOOK, CONFIRMING = 80_000, 50_000, 80_000
LOOKED_AT_AGAIN, CONFIRMED = 8, 4
MOST_DEALS = 400
LONGEST_RUN = 8
"""Four skips, and then four of a kind."""


class Moment(NamedTuple):
    move: int
    """Counted from 0."""
    played: str
    better: str
    chance: float
    better_chance: float

    def moves(self) -> tuple[TurnMove, TurnMove]:
        """The one that was played, and the better one."""
        played, better = parse_move(self.played), parse_move(self.better)
        assert isinstance(played, TurnMove)
        assert isinstance(better, TurnMove)
        return played, better


class Review(NamedTuple):
    """A chance is the share of its rivals that the seat can expect to finish ahead of."""

    chances: list[tuple[int, float]]
    """After some of its moves, by their numbers."""
    moments: list[Moment]


@dataclass(eq=False)
class _Decision:
    number: int
    seen: View
    history: Sequence[Step]
    played: TurnMove
    others: list[TurnMove] = field(default_factory=list)
    totals: dict[TurnMove, float] = field(default_factory=dict)
    deals: int = 0

    def chance(self, move: TurnMove) -> float:
        return self.totals[move] / self.deals

    @property
    def gain(self) -> float:
        return self.chance(self.others[0]) - self.chance(self.played) if self.others else 0


def review(record: Record, seat: int, report: Callable[[float], None] = lambda _: None) -> Review:
    """`report` is told what share of the work is done."""
    decisions, done = list(_decisions(record, seat)), 0.0
    charted = decisions[:: -(-len(decisions) // MOST_CHARTED) or 1]
    judged = _worth_judging(decisions)

    def look_at(some: Sequence[_Decision], work: int, stage: str) -> list[_Decision]:
        """Return those with an alternative, the largest gain first, each with only its best."""
        nonlocal done
        moves = sum(1 + len(decision.others) for decision in some)
        for decision in some:
            share = work * (1 + len(decision.others)) / moves
            _play_out(decision, share, stage)
            decision.others = sorted(decision.others, key=decision.chance)[-1:]
            done += share
            report(done / (FIRST_LOOK + SECOND_LOOK + CONFIRMING))
        return sorted((d for d in some if d.gain > 0), key=lambda decision: -decision.gain)

    likely = look_at(list(dict.fromkeys([*charted, *judged])), FIRST_LOOK, "first")
    likely = look_at(likely[:LOOKED_AT_AGAIN], SECOND_LOOK, "second")
    found = [decision for decision in likely[:CONFIRMED] if decision.gain >= CLEAR_GAIN]
    for decision in found:
        decision.totals, decision.deals = {}, 0  # The luck that got it this far must not count.
    clear = [d for d in look_at(found, CONFIRMING, "confirming") if d.gain >= CLEAR_GAIN]
    shown = sorted({*charted, *clear}, key=lambda decision: decision.number)
    return Review(
        [(d.number, round(d.chance(d.played), 3)) for d in shown],
        sorted(map(_moment, clear[:MOST_MOMENTS])),
    )


def share_ahead(game: Game, seat: int) -> float:
    """It is exact for a seat that has just gone out, and for a game that is over."""
    if seat in game.left:
        return game.left.index(seat) / (len(game.hands) - 1)
    out_later = len(game.out) - 1 - game.out.index(seat) if seat in game.out else 0
    return (hard.evaluate(game, seat) + len(game.left) + out_later) / (len(game.hands) - 1)


def _decisions(record: Record, seat: int) -> Iterator[_Decision]:
    history: list[Step] = []
    for number, ((before, _), (after, events)) in enumerate(pairwise(positions(record))):
        move = parse_move(record.moves[number])
        if before.turn == seat and isinstance(move, TurnMove):
            yield _Decision(number, view(before, seat), tuple(history), move)
        history.append(step_of(before, after, events))


def _worth_judging(decisions: Sequence[_Decision]) -> list[_Decision]:
    """In a long game, those that Hard's quick score likes least. Each gets its alternatives."""
    doubts: dict[_Decision, tuple[float, list[TurnMove]]] = {}
    for decision in decisions:
        seen, played = decision.seen, decision.played
        # Going out third costs points, so holding back is no mistake, whatever the place.
        others = [m for m in legal_moves(seen) if not (_same(m, played) or goes_out_third(seen, m))]
        if others:
            own, *scores = move_scores(seen, hidden_hands(seen, ()), [played, *others])
            best = sorted(zip(scores, others, strict=True), key=lambda pair: -pair[0])
            doubts[decision] = best[0][0] - own, [move for _, move in best[:ALTERNATIVES]]
    judged = sorted(doubts, key=lambda decision: -doubts[decision][0])[:MOST_JUDGED]
    for decision in judged:
        decision.others = doubts[decision][1]
    return judged


def _same(one: TurnMove, other: TurnMove) -> bool:
    if isinstance(one, Play) and isinstance(other, Play):
        return (one.card, one.choice, {*one.under}) == (other.card, other.choice, {*other.under})
    return one == other


def _play_out(decision: _Decision, work: float, stage: str) -> None:
    """Each of its moves on the same deals, so that luck cancels out."""
    seen = decision.seen
    chance = Random(" ".join([stage, str(decision.number), *sorted(seen.hand), *seen.discards]))
    dealer, shuffle = Dealer(seen, hidden_hands(seen, decision.history)), hard.quick_shuffle(chance)
    work -= len(decision.history) / 4
    moves, any_deal = (decision.played, *decision.others), dealer.deal(Random(0))
    gone_out = {move: _going_out(any_deal, move) for move in moves}
    for _ in range(MOST_DEALS):
        game = dealer.deal(chance)
        decision.deals += 1
        work -= sum(seen.hand_sizes) / 2
        for move in moves:
            end = gone_out[move] or hard.play_out(game, move, shuffle, TURNS_AHEAD)
            decision.totals[move] = decision.totals.get(move, 0) + share_ahead(end, game.turn)
            work -= hard.WORK_PER_PLAYOUT + end.turns_taken - game.turns_taken
        if work <= 0:
            return


def _going_out(game: Game, move: TurnMove) -> Game | None:
    """The end of a run of skips that empties the hand. Normal's playouts can miss its order."""
    if not isinstance(move, Play) or len(game.hands[game.turn]) > LONGEST_RUN:
        return None
    after, _ = apply(game, move, list)
    if not after.hands[game.turn]:
        return after
    following = legal_moves(after) if after.turn == game.turn else []
    return next(filter(None, (_going_out(after, each) for each in following)), None)


def _moment(decision: _Decision) -> Moment:
    moves = decision.played, decision.others[0]
    played, better = (round(decision.chance(move), 3) for move in moves)
    return Moment(decision.number, str(moves[0]), str(moves[1]), played, better)
