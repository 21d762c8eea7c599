"""Seeded games between computer players, and their statistics. Intervals are at 95%."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from math import sqrt
from random import Random
from statistics import NormalDist, stdev

from engine.cards import Card
from engine.game import Game, deal
from engine.moves import Catch, Move, SayMacao, TurnMove
from engine.rules import Rules, rulebook
from engine.transition import apply
from engine.view import View, view
from macao_tg.computer.history import History, Step, step_of
from macao_tg.computer.levels import Level, notices_a_missed_call, remembers_to_call

Chooser = Callable[[Level, View, Random, History], TurnMove]
_Z = NormalDist().inv_cdf(0.975)


def seating(levels: Sequence[Level], seed: int, number: int) -> list[Level]:
    """Who sits where in game `number`. Each round of games gives everyone every seat once, and
    has its own order, so that nobody always follows the same neighbour."""
    round_number, shift = divmod(number, len(levels))
    order = Random(f"seats {seed} {round_number}").sample(levels, len(levels))
    return order[shift:] + order[:shift]


def play_game(seats: Sequence[Level], rules: Rules, seed: str, chooser: Chooser) -> Game:
    # The cards have their own generator, so that the players cannot learn or disturb their order.
    dealer, chance = Random(f"cards {seed}"), Random(f"players {seed}")

    def shuffle(cards: Sequence[Card]) -> list[Card]:
        return dealer.sample(cards, len(cards))

    game = deal(len(seats), rules, shuffle(rulebook(rules).deck))
    history: list[Step] = []

    def make(move: Move) -> Game:
        after, events = apply(game, move, shuffle)
        history.append(step_of(game, after, events))
        return after

    while not game.ending:
        game = make(chooser(seats[game.turn], view(game, game.turn), chance, history))
        if reaction := _call_or_catch(game, seats, chance):
            game = make(reaction)
    return game


def _call_or_catch(game: Game, seats: Sequence[Level], chance: Random) -> SayMacao | Catch | None:
    if game.exposed is None:
        return None
    if remembers_to_call(seats[game.exposed], chance):
        return SayMacao(game.exposed)
    for seat, level in enumerate(seats):
        if seat != game.exposed and game.hands[seat] and notices_a_missed_call(level, chance):
            return Catch(game.exposed, by=seat)
    return None


def share_interval(hits: int, trials: int) -> tuple[float, float]:
    """Wilson's interval, which stays sound for few trials and for shares near 0 or 1."""
    centre = hits + _Z**2 / 2
    margin = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    return max(0, centre - margin) / (trials + _Z**2), (centre + margin) / (trials + _Z**2)


def margin_of_mean(values: Sequence[float]) -> float:
    return _Z * stdev(values) / sqrt(len(values)) if len(values) > 1 else float("inf")


def percentile(counts: Counter[int], percent: int) -> int:
    """The least value that `percent` of those counted do not exceed."""
    values, total = sorted(counts), counts.total()
    running = accumulate(counts[value] for value in values)
    return next(v for v, seen in zip(values, running, strict=True) if 100 * seen >= percent * total)
