"""The move that a level would make, the same every time it is asked."""

from random import Random

from engine.game import Game
from engine.moves import TurnMove
from engine.view import view
from macao_tg.computer.choose import choose
from macao_tg.computer.history import History
from macao_tg.computer.levels import Level


def hint(level: Level, game: Game, history: History = ()) -> TurnMove:
    seen = view(game, game.turn)
    # The seed holds only what the mover sees, or a hint would betray the hidden cards.
    seed = " ".join([*seen.hand, "on", *seen.discards, str(seen.turns_taken)])
    return choose(level, seen, Random(seed), history)
