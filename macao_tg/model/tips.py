"""The one-line tips that explain a special card, the first time that someone can play it."""

from enum import StrEnum

from engine.cards import Card, in_deck_order
from engine.game import Debt
from engine.legal import legal_moves
from engine.moves import Play
from engine.presets import Answer
from engine.rules import rulebook
from engine.view import View


class Tip(StrEnum):
    ATTACK = "attack"
    WILD_ATTACK = "wild_attack"
    SKIP = "skip"
    WILD = "wild"
    DEMAND = "demand"
    BLOCK = "block"
    CANCEL = "cancel"

    def key(self, card: Card) -> str:
        """What is remembered. A rank that does something else under other rules is told anew."""
        return f"{self}:{card.rank}"


def tips_for(view: View) -> list[tuple[Tip, Card]]:
    """One for each special card that this seat can play now."""
    cards = {move.card for move in legal_moves(view) if isinstance(move, Play)}
    return [(tip, card) for card in in_deck_order(tuple(cards)) if (tip := tip_for(view, card))]


def tip_for(view: View, card: Card) -> Tip | None:
    book = rulebook(view.rules)
    answer = book.answers[view.discards[-1]].get(card) if isinstance(view.duty, Debt) else None
    effect = book.effects[card]
    if answer in (Answer.BLOCK, Answer.CANCEL):
        return Tip.BLOCK if answer is Answer.BLOCK else Tip.CANCEL
    if effect.attack:
        return Tip.WILD_ATTACK if effect.wild else Tip.ATTACK
    if effect.choices:
        return Tip.WILD if effect.wild else Tip.DEMAND
    return Tip.SKIP if effect.skips else None
