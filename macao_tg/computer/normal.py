"""The normal player: the heuristic's best move, with no memory and no look ahead."""

from engine.cards import in_deck_order
from engine.moves import TurnMove
from engine.view import View
from macao_tg.computer.heuristic import best_move


def choose(view: View) -> TurnMove:
    # Sorted, so that a tie does not depend on the order in which the cards were drawn.
    hand = in_deck_order(view.hand)
    return best_move(view._replace(hand=hand), hand, view.hand_sizes)
