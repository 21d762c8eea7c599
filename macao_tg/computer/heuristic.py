"""Rules of thumb that rate a play from the player's own hand and the next player's hand size."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from engine.moves import Play
from engine.rules import Rulebook, Rules, rulebook
from macao_tg.computer.bitsets import BIT, Option, bits, option, suit_after

# Merit is counted in plain cards: one more of them in the suit to follow is worth 1.
WILD = -20
SKIP = -4
SEQUEL = 5
ATTACK = -4
ATTACK_ON_SHORT_HAND = {1: 20, 2: 7, 3: 2}


@dataclass(frozen=True, slots=True)
class Habit:
    option: Option
    urge: tuple[int, ...]
    """The merit of the card itself, by how many cards the next player holds."""
    followers: int
    """Plain cards of the suit that it leaves, to shed next."""
    keepers: int
    """Attacks and skips that this suit would force out, and its rank, which changes suit later."""
    sequels: int
    """Cards that give its suit, demand or skip a point."""

    def merit(self, hand: int, next_holds: int) -> int:
        return (
            self.urge[next_holds]
            + (hand & self.followers).bit_count()
            - (hand & self.keepers).bit_count()
            + (SEQUEL if hand & self.sequels else 0)
        )


Habits = Mapping[int, tuple[Habit, ...]]
"""For each card's bit, the ways to play it."""


@cache
def habits(rules: Rules) -> Habits:
    book = rulebook(rules)
    return {BIT[card]: tuple(_habit(book, play) for play in book.plays[card]) for card in book.deck}


def favourite(table: Habits, hand: int, playable: int, next_holds: int) -> Option:
    """The play of most merit among `playable`, which must not be empty."""
    most = -1000
    while playable:
        card = playable & -playable
        playable ^= card
        for habit in table[card]:
            merit = habit.merit(hand, next_holds)
            if merit > most:
                best, most = habit, merit
    return best.option


def _habit(book: Rulebook, play: Play) -> Habit:
    effect, played = book.effects[play.card], option(book, play)
    tame = bits(card for card in book.deck if card != play.card and not book.effects[card].wild)
    weapons = bits(card for card, its in book.effects.items() if its.attack or its.skips)
    suit = tame & bits(card for card in book.deck if card.suit == suit_after(book, play))
    rank = tame & bits(card for card in book.deck if card.rank == play.card.rank)

    def urge(next_holds: int) -> int:
        attack = ATTACK_ON_SHORT_HAND.get(next_holds, ATTACK) if effect.attack else 0
        return attack + WILD * effect.wild + SKIP * effect.skips

    sequels = 0
    if effect.wild:
        sequels = suit
    elif effect.skips or effect.demands:
        sequels = tame & played.allows
    return Habit(
        option=played,
        urge=tuple(map(urge, range(len(book.deck)))),
        followers=suit & ~weapons,
        keepers=suit & weapons | rank,
        sequels=sequels,
    )
