"""The rulebook with each set of cards as the bits of an integer, for speed in playouts."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.cards import FULL_DECK, Card
from engine.moves import Play
from engine.presets import Answer
from engine.rules import Rulebook

BIT = {card: 1 << index for index, card in enumerate(FULL_DECK)}


def bits(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


@dataclass(frozen=True, slots=True)
class Option:
    """A play and what follows from it."""

    play: Play
    attack: int
    skips: bool
    card: int
    allows: int
    """What the next player may play."""
    fits: int
    """What may be played once its debt or demand is gone."""
    blocks: int
    """The attacks that it blocks."""


def option(book: Rulebook, play: Play) -> Option:
    card, effect = play.card, book.effects[play.card]
    allows = fits = bits(book.fits[card.rank, suit_after(book, play)])
    if effect.attack:
        allows = bits(book.answers[card])
    elif effect.demands:
        allows = bits(other for other in book.deck if other.rank == play.choice)
    blocks = bits(top for top in book.answers if book.answers[top].get(card) is Answer.BLOCK)
    return Option(play, effect.attack, effect.skips, BIT[card], allows, fits, blocks)


def suit_after(book: Rulebook, play: Play) -> str:
    return play.choice if play.choice and book.effects[play.card].wild else play.card.suit
