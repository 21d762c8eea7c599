"""The buttons with which the mover lays cards."""

from collections.abc import Sequence

from engine.cards import RANKS, Card, in_deck_order
from engine.game import Debt
from engine.moves import Play
from engine.presets import Answer
from engine.rules import rulebook
from macao_tg.model.messages import Button
from macao_tg.model.plays import leading_cards, whole_sets
from macao_tg.model.scene import Scene
from macao_tg.screens import buttons
from macao_tg.screens.formatting import FACES, SUIT_NAMES, SUIT_SIGNS, faces
from macao_tg.screens.keyboards import in_rows
from macao_tg.screens.language import Translator

CARDS_IN_A_ROW = 4
# A label such as "2♥ ×3 +6" is cut in a row of four.
WIDE_CARDS_IN_A_ROW = 3

Rows = list[Sequence[Button]]


def card_rows(scene: Scene, singles: Sequence[Card]) -> Rows:
    """A button for each card that fits, and after those of a set, one that lays all of it."""
    sets = whole_sets(scene.cards) if scene.rules.several else {}
    if not sets:
        return in_rows([_play(scene, (card,)) for card in singles], CARDS_IN_A_ROW)
    groups: dict[tuple[Card, ...], list[Button]] = {}
    for card in sorted(singles, key=lambda card: (*RANKS, card.rank).index(card.rank)):
        whole = sets.get(card, (card,))
        groups.setdefault(whole, []).append(_play(scene, (card,)))
    rows: list[list[Button]] = [[]]
    for whole, group in groups.items():
        if len(whole) > 1:
            group.append(_play(scene, whole))
        if len(rows[-1]) + len(group) <= _most_in_a_row(rows[-1] + group):
            rows[-1] += group
        else:
            rows += map(list, in_rows(group, _most_in_a_row(group)))
    return list(rows)


def choice_rows(t: Translator, scene: Scene) -> Rows:
    *under, card = scene.choosing
    effect = rulebook(scene.rules).effects[card]
    choices = [
        buttons.MakeMove(
            scene.table_id, scene.cards.turns_taken, Play(card, choice, tuple(under))
        ).button(f"{SUIT_SIGNS[choice]} {t(SUIT_NAMES[choice])}" if effect.wild else choice)
        for choice in effect.choices
    ]
    return in_rows(choices, 2 if effect.wild else CARDS_IN_A_ROW)


def picking_rows(t: Translator, scene: Scene) -> Rows:
    """Cards are picked one by one, in the order in which they are to be laid."""
    picked, partners = scene.picked, rulebook(scene.rules).partners
    if picked:
        hand = in_deck_order(scene.cards.hand)
        offered = [card for card in hand if card in partners[picked[0]] and card not in picked]
    else:
        offered = leading_cards(scene.cards)
    add = [
        buttons.PickCards(scene.table_id, scene.cards.turns_taken, (*picked, card)).button(
            f"{FACES[card]} ➕"
        )
        for card in offered
    ]
    lay = (
        # Translators: A button: lay these cards.
        [_play(scene, picked, t("Play {cards}", cards=faces(picked)), "success")] if picked else []
    )
    return [*in_rows(add, CARDS_IN_A_ROW), lay]


def _play(
    scene: Scene, cards: tuple[Card, ...], label: str = "", style: str | None = None
) -> Button:
    table, turn = scene.table_id, scene.cards.turns_taken
    label = label or _label(scene, cards)
    if rulebook(scene.rules).effects[cards[-1]].choices:
        return buttons.BeginChoice(table, turn, cards).button(label, style)
    return buttons.MakeMove(table, turn, Play(cards[-1], None, cards[:-1])).button(label, style)


def _label(scene: Scene, cards: tuple[Card, ...]) -> str:
    book, view = rulebook(scene.rules), scene.cards
    label = FACES[cards[-1]] + (f" ×{len(cards)}" if len(cards) > 1 else "")
    effect = book.effects[cards[-1]]
    if (
        isinstance(view.duty, Debt)
        and book.answers[view.discards[-1]][cards[0]] is not Answer.STACK
    ):
        return f"{label} 🛡"
    if effect.attack:
        return f"{label} +{sum(book.effects[card].attack for card in cards)}"
    if effect.skips:
        return f"{label} 🚫"
    return f"{label} …" if effect.choices else label


def _most_in_a_row(row: Sequence[Button]) -> int:
    return WIDE_CARDS_IN_A_ROW if any(b.label.count(" ") > 1 for b in row) else CARDS_IN_A_ROW
