"""The normal player: the heuristic's best move, with no memory and no look ahead."""

from engine.cards import in_deck_order
from engine.moves import Draw, Play
from engine.view import View
from macao_tg.computer.heuristic import best_move


def choose(view: View) -> Play | Draw:
    # Sorted, so that a tie does not depend on the order in which the cards were drawn.
    return best_move(view, in_deck_order(view.hand), view.hand_sizes)
