"""The one way in: a level and a view give a move."""

from random import Random

from engine.moves import DRAW, TurnMove
from engine.view import View
from macao_tg.computer import easy, hard, normal
from macao_tg.computer.history import History
from macao_tg.computer.levels import Level
from macao_tg.computer.third_out import should_wait


def choose(level: Level, view: View, chance: Random, history: History = ()) -> TurnMove:
    """A legal move for the seat whose turn it is. The same arguments give the same move."""
    if view.ending or view.seat != view.turn:
        raise ValueError("only the seat that is to move has a move to choose")
    if level == Level.EASY:
        return easy.choose(view, chance)
    move = normal.choose(view) if level == Level.NORMAL else hard.choose(view, chance, history)
    return DRAW if should_wait(view, move) else move
