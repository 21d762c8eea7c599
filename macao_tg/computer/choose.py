"""The one way in: a level and a view give a move."""

from random import Random

from engine.cards import in_deck_order
from engine.game import Game
from engine.legal import legal_moves
from engine.moves import DRAW, Play, TurnMove
from engine.view import View, view
from macao_tg.computer import hard
from macao_tg.computer.heuristic import best_move
from macao_tg.computer.history import History
from macao_tg.computer.levels import Level
from macao_tg.computer.third_out import should_wait


def choose(level: Level, view: View, chance: Random, history: History = ()) -> TurnMove:
    """A legal move for the seat whose turn it is. The same arguments give the same move."""
    if view.ending or view.seat != view.turn:
        raise ValueError("only the seat that is to move has a move to choose")
    if level == Level.EASY:
        return easy_move(view, chance)
    move = normal_move(view) if level == Level.NORMAL else hard.choose(view, chance, history)
    return DRAW if should_wait(view, move) else move


def hint(level: Level, game: Game, history: History = ()) -> TurnMove:
    """The move that a level would make, the same every time it is asked."""
    seen = view(game, game.turn)
    # The seed holds only what the mover sees, or a hint would betray the hidden cards.
    seed = " ".join([*seen.hand, "on", *seen.discards, str(seen.turns_taken)])
    return choose(level, seen, Random(seed), history)


def easy_move(view: View, chance: Random) -> TurnMove:
    """Any card that may be played, and a draw only when there is none."""
    plays = [move for move in legal_moves(view) if isinstance(move, Play)]
    if not plays:
        return DRAW
    # The card is picked first, or one that names something would be picked more often.
    first = chance.choice(list(dict.fromkeys(play.cards[0] for play in plays)))
    return chance.choice([play for play in plays if play.cards[0] == first])


def normal_move(view: View) -> TurnMove:
    """The heuristic's best move, with no memory and no look ahead."""
    # Sorted, so that a tie does not depend on the order in which the cards were drawn.
    move = best_move(view, in_deck_order(view.hand), view.hand_sizes)
    return _as_listed(view, move) if isinstance(move, Play) and move.under else move


def _as_listed(view: View, play: Play) -> Play:
    """The same play as `legal_moves` spells it."""
    meaning = play.card, play.choice, set(play.under)
    plays = (move for move in legal_moves(view) if isinstance(move, Play))
    return next(move for move in plays if (move.card, move.choice, set(move.under)) == meaning)
