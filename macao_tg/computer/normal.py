"""The normal player: rules of thumb about its own hand, with no memory."""

from engine.legal import legal_moves
from engine.moves import DRAW, Draw, Play
from engine.rules import rulebook
from engine.view import View


def choose(view: View) -> Play | Draw:
    effects = rulebook(view.rules).effects
    sizes = view.hand_sizes[view.turn + 1 :] + view.hand_sizes[: view.turn]
    threatened = next(size for size in sizes if size) <= 2

    def merit(play: Play) -> int:
        effect = effects[play.card]
        suit = play.choice if effect.wild else play.card.suit
        followers = sum(card.suit == suit for card in view.hand if card != play.card)
        attack = (10 if threatened else -5) if effect.attack else 0
        return followers + attack - 8 * effect.wild

    plays = [move for move in legal_moves(view) if isinstance(move, Play)]
    return max(plays, key=merit) if plays else DRAW
