"""The normal player: the heuristic's best move, with no memory and no look ahead."""

from engine.cards import in_deck_order
from engine.legal import legal_moves
from engine.moves import Play, TurnMove
from engine.view import View
from macao_tg.computer.heuristic import best_move


def choose(view: View) -> TurnMove:
    # Sorted, so that a tie does not depend on the order in which the cards were drawn.
    move = best_move(view, in_deck_order(view.hand), view.hand_sizes)
    return _as_listed(view, move) if isinstance(move, Play) and move.under else move


def _as_listed(view: View, play: Play) -> Play:
    """The same play as `legal_moves` spells it."""
    meaning = play.card, play.choice, set(play.under)
    plays = (move for move in legal_moves(view) if isinstance(move, Play))
    return next(move for move in plays if (move.card, move.choice, set(move.under)) == meaning)
