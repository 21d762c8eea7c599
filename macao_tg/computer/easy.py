"""The easy player: any card that may be played, and a draw only when there is none."""

from random import Random

from engine.legal import playable
from engine.moves import DRAW, Draw, Play
from engine.rules import rulebook
from engine.view import View


def choose(view: View, chance: Random) -> Play | Draw:
    allowed = playable(view)
    cards = [card for card in view.hand if card in allowed]
    if not cards:
        return DRAW
    # The card is picked first, or one that names something would be picked more often.
    return chance.choice(rulebook(view.rules).plays[chance.choice(cards)])
