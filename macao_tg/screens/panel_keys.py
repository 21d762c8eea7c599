"""The keyboard under a player's panel."""

from engine.cards import Card, in_deck_order
from engine.game import Debt
from engine.legal import legal_moves
from engine.moves import DRAW, Play
from engine.presets import Answer
from engine.rules import rulebook
from engine.scoring import WORST_FINE
from macao_tg.model.messages import Button, Keyboard
from macao_tg.model.scene import Scene
from macao_tg.model.table import Menu, Phase, Seat
from macao_tg.screens.buttons import Action, button, in_rows, keyboard
from macao_tg.screens.formatting import SUIT_NAMES, SUIT_SIGNS, face, signed
from macao_tg.screens.language import Translator

CARDS_IN_A_ROW = 4


def panel_keyboard(t: Translator, scene: Scene, me: Seat, *, private_only: bool) -> Keyboard:
    if scene.phase is Phase.LOBBY:
        return keyboard(_route(t, scene, me, private_only) if me.in_private else [])
    if scene.phase is not Phase.PLAYING or not scene.cards.hand:
        return ()
    if me.menu is Menu.LEAVE:
        return keyboard([_back(t, scene)], [leave_button(t, scene.table_id, me.person.id)])
    if me.menu is Menu.MORE:
        return _more(t, scene, me, private_only)
    if scene.choosing:
        return _choices(t, scene, scene.choosing)
    more = button(t("⋯ More"), Action.MENU, scene.table_id, Menu.MORE)
    moves = legal_moves(scene.cards)
    if not moves:
        return ((more,),)
    cards = in_deck_order(tuple({move.card for move in moves if isinstance(move, Play)}))
    return keyboard(
        *in_rows([_card(scene, card) for card in cards], CARDS_IN_A_ROW),
        [_draw(t, scene, is_forced=not cards)] if DRAW in moves else [],
        [more],
    )


def leave_button(t: Translator, table_id: int, person_id: int) -> Button:
    label = t("Yes, leave ({fine})", fine=signed(-WORST_FINE))
    return button(label, Action.LEAVE_GAME, table_id, person_id, style="danger")


def _card(scene: Scene, card: Card) -> Button:
    book, cards, label = rulebook(scene.rules), scene.cards, face(card, scene.rules)
    effect = book.effects[card]
    if isinstance(cards.duty, Debt) and book.answers[cards.discards[-1]][card] is not Answer.STACK:
        label += " 🛡"
    elif effect.attack:
        label += f" +{effect.attack}"
    elif effect.skips:
        label += " 🚫"
    elif effect.choices:
        label += " …"
    action = Action.PICK if effect.choices else Action.MOVE
    return button(label, action, scene.table_id, scene.position, card)


def _draw(t: Translator, scene: Scene, *, is_forced: bool) -> Button:
    duty = scene.cards.duty
    label = t("Draw {n}", n=duty.cards) if isinstance(duty, Debt) else t("Draw")
    style = "primary" if is_forced else None
    return button(label, Action.MOVE, scene.table_id, scene.position, DRAW, style=style)


def _choices(t: Translator, scene: Scene, card: Card) -> Keyboard:
    book = rulebook(scene.rules)
    is_wild = book.effects[card].wild
    buttons = [
        button(
            f"{SUIT_SIGNS[choice]} {t(SUIT_NAMES[choice])}" if is_wild else choice,
            Action.MOVE,
            scene.table_id,
            scene.position,
            Play(card, choice),
        )
        for choice in book.effects[card].choices
    ]
    return keyboard(*in_rows(buttons, 2 if is_wild else CARDS_IN_A_ROW), [_back(t, scene)])


def _more(t: Translator, scene: Scene, me: Seat, private_only: bool) -> Keyboard:
    table = scene.table_id
    if me.votes_to_stop:
        vote = button(t("Play on"), Action.VOTE, table, 0)
    else:
        vote = button(
            t("🛑 Stop") if scene.is_solo else t("🛑 Vote to stop"), Action.VOTE, table, 1
        )
    return keyboard(
        [*_route(t, scene, me, private_only), button(t("Rules"), Action.RULES, table)],
        [vote, button(t("🚪 Leave"), Action.MENU, table, Menu.LEAVE)],
        [_back(t, scene)],
    )


def _route(t: Translator, scene: Scene, me: Seat, private_only: bool) -> list[Button]:
    if scene.is_solo or private_only:
        return []
    if me.in_private:
        return [button(t("Back to the group"), Action.TO_GROUP, scene.table_id)]
    return [button(t("In private chat"), Action.TO_PRIVATE, scene.table_id)]


def _back(t: Translator, scene: Scene) -> Button:
    return button(t("‹ Back"), Action.MENU, scene.table_id)
