"""Seeded games between computer players."""

from collections.abc import Callable, Sequence
from random import Random

from engine.cards import Card
from engine.game import Game, deal
from engine.moves import Draw, Play
from engine.rules import Rules, rulebook
from engine.transition import apply
from engine.view import View, view
from macao_tg.computer.levels import Level

Chooser = Callable[[Level, View, Random], Play | Draw]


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
    while not game.ending:
        game, _ = apply(game, chooser(seats[game.turn], view(game, game.turn), chance), shuffle)
    return game
