"""Guesses at the whole game, for hard to play out."""

from random import Random

from engine.cards import Card
from engine.game import Game
from engine.view import View
from macao_tg.computer.heuristic import bits
from macao_tg.computer.inference import HiddenHands, unseen_cards

_PUBLIC_FIELDS = set(Game._fields) & set(View._fields)


class Dealer:
    """Deals games that agree with the mover's view, and with the hidden hands where it can."""

    def __init__(self, view: View, hands: HiddenHands) -> None:
        self._view = view
        self._public = {name: getattr(view, name) for name in _PUBLIC_FIELDS}
        self._unseen = unseen_cards(view)
        held = [(could_be, seat) for seat, hand in enumerate(hands) for could_be in hand]
        # The cards with the fewest candidates go first, before others take those.
        held.sort(key=lambda card: card[0].bit_count())
        self._held = [
            (seat, {card for card in self._unseen if bits([card]) & could_be})
            for could_be, seat in held
        ]

    def deal(self, chance: Random) -> Game:
        stock = list(self._unseen)
        hands: list[tuple[Card, ...]] = [()] * len(self._view.hand_sizes)
        hands[self._view.turn] = self._view.hand
        for seat, could_be in self._held:
            card = chance.choice([card for card in stock if card in could_be] or stock)
            stock.remove(card)
            hands[seat] += (card,)
        stock.sort(key=lambda _: chance.random())
        return Game(hands=tuple(hands), stock=tuple(stock), **self._public)
