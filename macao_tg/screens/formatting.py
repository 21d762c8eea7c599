"""Small pieces of text that several screens share."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from babel.lists import format_list

from engine.cards import FULL_DECK, JOKER, RANKS, SUITS, Card, in_deck_order
from engine.presets import Preset
from engine.rules import Rules
from macao_tg.screens.language import Translator, phrase

# The red suits ask for their coloured emoji (U+FE0F). The black ones ask for the text's own colour
# (U+FE0E), because a black emoji vanishes on a dark theme.
SUIT_SIGNS = {"S": "♠\ufe0e", "H": "♥\ufe0f", "D": "♦\ufe0f", "C": "♣\ufe0e"}
SUIT_NAMES = {
    "S": phrase("Spades"),
    "H": phrase("Hearts"),
    "D": phrase("Diamonds"),
    "C": phrase("Clubs"),
}
PRESET_NAMES = {
    Preset.STANDARD: phrase("Standard"),
    Preset.BLACK_KINGS: phrase("Black Kings"),
    Preset.SEPTAR: phrase("Șeptar"),
}
FACES: dict[str, str] = {
    card: "🃏" if card.rank == JOKER else card.rank + SUIT_SIGNS[card.suit] for card in FULL_DECK
}
BY_RANK = {rank: [card for card in FULL_DECK if card.rank == rank] for rank in (*RANKS, JOKER)}

_ANY_OF_RANK = {
    "8": phrase("an 8"),
    "J": phrase("a Jack"),
    "Q": phrase("a Queen"),
    "K": phrase("a King"),
    "A": phrase("an Ace"),
    JOKER: phrase("a Joker"),
}
_ONE_LINE_HAND = 9


def face(card: str, rules: Rules) -> str:
    """A card as players see it. The red Joker is marked where it differs from the black."""
    return "🃏🔴" if card == "XR" and rules.preset is Preset.SEPTAR else FACES[card]


def faces(cards: Iterable[str], rules: Rules) -> str:
    return " ".join(face(card, rules) for card in cards)


# A move changes one hand, but every hand is drawn again.
@lru_cache(maxsize=4096)
def hand_by_suit(hand: tuple[Card, ...], rules: Rules) -> str:
    ranks: dict[str, list[str]] = {suit: [] for suit in SUITS}
    jokers = []
    for card in in_deck_order(hand):
        if card.rank == JOKER:
            jokers.append(card)
        else:
            ranks[card.suit].append(card.rank)
    groups = [f"{SUIT_SIGNS[suit]} <b>{' '.join(held)}</b>" for suit, held in ranks.items() if held]
    if jokers:
        groups.append(faces(jokers, rules))
    return ("   " if len(hand) <= _ONE_LINE_HAND else "\n").join(groups)


def any_of_rank(t: Translator, rank: str) -> str:
    return t(_ANY_OF_RANK[rank]) if rank in _ANY_OF_RANK else t("a {rank}", rank=rank)


def kinds(
    t: Translator, cards: Collection[Card], rules: Rules, top: str | None = None
) -> list[str]:
    """A set of cards in few words: a whole rank by name, and the rest one by one."""
    whole, single = [], []
    for rank in sorted({card.rank for card in cards}, key=list(BY_RANK).index):
        of_rank = [card for card in BY_RANK[rank] if card != top]
        present = [card for card in of_rank if card in cards]
        if present == of_rank:
            whole.append(any_of_rank(t, rank))
        else:
            single += [face(card, rules) for card in present]
    return whole + single


def either(t: Translator, options: Sequence[str]) -> str:
    # British English, which puts no comma before the "or".
    return format_list(options, "or", "en_GB" if t.language == "en" else t.language)


def card_count(t: Translator, n: int) -> str:
    return t.plural("{n} card", "{n} cards", n)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def duration(t: Translator, seconds: int) -> str:
    if seconds >= 86_400:
        return t.plural("{n} day", "{n} days", seconds // 86_400)
    return f"{seconds // 60} min" if seconds >= 120 else f"{seconds} s"


def house_rules(t: Translator, rules: Rules) -> list[str]:
    """The ways in which these rules differ from the standard."""
    differences = [
        (rules.preset is not Preset.STANDARD, t(PRESET_NAMES[rules.preset])),
        (rules.stack_by_colour, t("Stack by colour")),
        (not rules.third_out_loses, t("No third-out penalty")),
    ]
    return [name for differs, name in differences if differs]


def paragraphs(*blocks: str | Iterable[str]) -> str:
    """Blocks of lines with a blank line between them. Empty lines and blocks are left out."""
    texts = [
        block if isinstance(block, str) else "\n".join(filter(None, block)) for block in blocks
    ]
    return "\n\n".join(filter(None, texts))
