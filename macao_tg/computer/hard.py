"""The hard player: it deals the cards it has not seen many times and tries its moves on each."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from random import Random

from engine.cards import Card
from engine.game import Game
from engine.legal import legal_moves
from engine.moves import DRAW, Play, TurnMove
from engine.rules import rulebook
from engine.transition import Shuffle, apply
from engine.view import View
from macao_tg.computer.evaluation import evaluate
from macao_tg.computer.heuristic import best_move, next_hand_size, score_of

WORK_PER_MOVE = 2400
"""In turns played out. The search ends on this count and not on a clock, so that a seed always
gives the same move."""
WORK_PER_PLAYOUT = 3
"""Dealing and evaluating take about as long as this many turns."""
TURNS_AHEAD = 20
MAX_CANDIDATES = 6
DRAW_SCORE = -18

# What a point of the heuristic's score adds to a move's mean evaluation. It grows with the hand:
# a long one outlasts the playouts, which then favour spending attacks for a short-lived lead.
SCORE_WEIGHT = 0.001
SCORE_WEIGHT_PER_CARD = 0.0009

_PUBLIC_FIELDS = set(Game._fields) & set(View._fields)


@dataclass(slots=True)
class _Candidate:
    move: TurnMove
    score: float
    evaluation_sum: float = 0
    playouts: int = 0

    def value(self, score_weight: float) -> float:
        return self.evaluation_sum / self.playouts + score_weight * self.score


def choose(view: View, chance: Random) -> TurnMove:
    candidates = _candidates(view)
    score_weight = SCORE_WEIGHT + SCORE_WEIGHT_PER_CARD * len(view.hand)
    # Each round drops the worse half, so most of the work goes to the best few.
    rounds = (len(candidates) - 1).bit_length()
    for _ in range(rounds):
        _search(candidates, view, chance, WORK_PER_MOVE // rounds)
        candidates.sort(key=lambda candidate: candidate.value(score_weight), reverse=True)
        del candidates[(len(candidates) + 1) // 2 :]
    return candidates[0].move


def _candidates(view: View) -> list[_Candidate]:
    """The moves worth a search, highest score first."""
    next_size = next_hand_size(view.hand_sizes, view.turn)
    found = [
        _Candidate(move, score_of(view.rules, move, view.hand, next_size))
        if isinstance(move, Play)
        else _Candidate(move, DRAW_SCORE)
        for move in legal_moves(view)
    ]
    found.sort(key=lambda candidate: candidate.score, reverse=True)
    return found[: 1 if found[0].score == inf else MAX_CANDIDATES]


def _search(candidates: Sequence[_Candidate], view: View, chance: Random, work: int) -> None:
    """Play every candidate out on the same deals until the work is spent."""

    def shuffle(cards: Sequence[Card]) -> list[Card]:
        # Several times faster than `Random.shuffle`.
        return sorted(cards, key=lambda _: chance.random())

    unseen = _unseen(view)
    while work > 0:
        game = possible_game(view, shuffle(unseen))
        for candidate in candidates:
            end = play_out(game, candidate.move, shuffle)
            work -= WORK_PER_PLAYOUT + end.turns_taken - game.turns_taken
            candidate.evaluation_sum += evaluate(end, view.turn)
            candidate.playouts += 1


def play_out(game: Game, first: TurnMove, shuffle: Shuffle) -> Game:
    """Make the first move, then normal's for every seat, and return the position reached."""
    mover = last_to_draw = game.turn
    game, _ = apply(game, first, shuffle)
    for _turn in range(1, TURNS_AHEAD):
        if game.ending or not game.hands[mover]:
            break
        move = best_move(game, game.hands[game.turn], map(len, game.hands))
        # The mover draws from one end of the stock and its rivals from the other. It then gets the
        # same cards whichever first move is tried, so luck cancels out when two are compared.
        if move is DRAW and (game.turn == mover) != (last_to_draw == mover):
            game, last_to_draw = game._replace(stock=game.stock[::-1]), game.turn
        game, _ = apply(game, move, shuffle)
    return game


def possible_game(view: View, unseen: Sequence[Card]) -> Game:
    """The game as it would be if the cards that the mover has not seen lay in this order."""
    hands, stock = [], tuple(unseen)
    for seat, size in enumerate(view.hand_sizes):
        if seat == view.turn:
            hands.append(view.hand)
        else:
            hands.append(stock[:size])
            stock = stock[size:]
    public = {name: getattr(view, name) for name in _PUBLIC_FIELDS}
    return Game(hands=tuple(hands), stock=stock, **public)


def _unseen(view: View) -> list[Card]:
    seen = {*view.hand, *view.discards}
    return [card for card in rulebook(view.rules).deck if card not in seen]
