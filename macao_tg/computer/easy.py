"""The easy player: any card that may be played, and a draw only when there is none."""

from random import Random

from engine.legal import legal_moves
from engine.moves import DRAW, Play, TurnMove
from engine.view import View


def choose(view: View, chance: Random) -> TurnMove:
    plays = [move for move in legal_moves(view) if isinstance(move, Play)]
    if not plays:
        return DRAW
    # The card is picked first, or one that names something would be picked more often.
    first = chance.choice(list(dict.fromkeys(play.cards[0] for play in plays)))
    return chance.choice([play for play in plays if play.cards[0] == first])
