"""The one-line tips that explain a special card or a table rule, the first time that it applies."""

from enum import StrEnum

from engine.cards import Card, in_deck_order
from engine.game import Debt
from engine.presets import Answer
from engine.rules import rulebook
from engine.view import View
from macao_tg.model.plays import could_leave_one_card, legal_plays


class Tip(StrEnum):
    ATTACK = "attack"
    WILD_ATTACK = "wild_attack"
    SKIP = "skip"
    WILD = "wild"
    DEMAND = "demand"
    BLOCK = "block"
    CANCEL = "cancel"
    SEVERAL = "several"
    PLAY_DRAWN = "play_drawn"
    MACAO = "macao"
    CATCH = "catch"

    def key(self, card: Card | None) -> str:
        """What is remembered. A rank that does something else under other rules is told anew."""
        return f"{self}:{card.rank}" if card else self.value


def tips_for(view: View) -> list[tuple[Tip, Card | None]]:
    """One for each special card that this seat can play now, and each table rule that applies."""
    plays = legal_plays(view)
    cards = in_deck_order(tuple({play.card for play in plays if not play.under}))
    rules = {
        Tip.SEVERAL: any(play.under for play in plays),
        Tip.PLAY_DRAWN: view.drawn,
        Tip.MACAO: could_leave_one_card(view),
        Tip.CATCH: view.rules.call_macao and view.seat == view.turn,
    }
    tips: list[tuple[Tip, Card | None]] = [(tip, None) for tip, applies in rules.items() if applies]
    return [*((tip, card) for card in cards if (tip := tip_for(view, card))), *tips]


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
