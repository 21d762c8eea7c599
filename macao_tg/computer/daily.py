"""Choosing the daily deal: one that sound play wins, and that careless play mostly loses."""

from collections.abc import Sequence
from random import Random

from engine.cards import Card
from engine.game import deal
from engine.rules import Rules, rulebook
from engine.transition import apply
from engine.view import view
from macao_tg.computer.choose import easy_move, normal_move
from macao_tg.computer.levels import Level

RULES = Rules(quick=True)
# Normal leaves nothing to chance, so it answers the same moves alike.
COMPUTERS = (Level.NORMAL, Level.NORMAL)
# With two computers to wait for, a person's turn comes round every ten seconds or so.
OWN_TURNS = range(11, 19)
TRIES = 12
# Sound play is Normal's, with a slip now and then, so that the win hangs on no single line.
SLIPS = 0.2
SOUND_WINS, CARELESS_WINS = 9, 3


def choose_deck(chance: Random) -> list[Card]:
    while True:
        deck = chance.sample(rulebook(RULES).deck, len(rulebook(RULES).deck))
        if turns_to_win(deck, 0, chance) not in OWN_TURNS:
            continue
        if _wins(deck, SLIPS, chance) >= SOUND_WINS and _wins(deck, 1, chance) <= CARELESS_WINS:
            return deck


def reshuffled(deck: Sequence[Card], discards: Sequence[Card]) -> list[Card]:
    """The same for everyone who gets there by the same moves."""
    return Random(" ".join([*deck, *discards])).sample(discards, len(discards))


def turns_to_win(deck: Sequence[Card], slips: float, chance: Random) -> int | None:
    """For a person in seat 0 who makes that share of their moves at random. `None` if they lose."""
    game, turns = deal(1 + len(COMPUTERS), RULES, deck), 0
    while not game.ending:
        seen = view(game, game.turn)
        turns += game.turn == 0
        is_slip = game.turn == 0 and chance.random() < slips
        move = easy_move(seen, chance) if is_slip else normal_move(seen)
        game, _ = apply(game, move, lambda discards: reshuffled(deck, discards))
    return turns if game.out == (0,) else None


def _wins(deck: Sequence[Card], slips: float, chance: Random) -> int:
    return sum(bool(turns_to_win(deck, slips, chance)) for _ in range(TRIES))
