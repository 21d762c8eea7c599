"""The normal player: its habits, with no memory and no look ahead."""

from engine.legal import playable
from engine.moves import DRAW, Draw, Play
from engine.view import View
from macao_tg.computer.bitsets import bits
from macao_tg.computer.heuristic import favourite, habits


def choose(view: View) -> Play | Draw:
    hand = bits(view.hand)
    cards = hand & bits(playable(view))
    return favourite(habits(view.rules), hand, cards, next_holds(view)).play if cards else DRAW


def next_holds(view: View) -> int:
    """How many cards the next player still in the game holds."""
    sizes = view.hand_sizes[view.turn + 1 :] + view.hand_sizes[: view.turn]
    return next(size for size in sizes if size)
