"""The keyboard under a player's panel."""

from engine.cards import Card, in_deck_order
from engine.game import Debt
from engine.legal import legal_moves
from engine.moves import DRAW, Play
from engine.presets import Answer
from engine.rules import rulebook
from engine.scoring import WORST_FINE
from macao_tg.model.delivery import Menu
from macao_tg.model.guided import scripted_moves
from macao_tg.model.messages import Button, Keyboard
from macao_tg.model.scene import Scene
from macao_tg.model.table import Phase, Seat
from macao_tg.screens import buttons
from macao_tg.screens.formatting import FACES, SUIT_NAMES, SUIT_SIGNS, signed
from macao_tg.screens.keyboards import in_rows, keyboard, switch
from macao_tg.screens.language import Translator

CARDS_IN_A_ROW = 4


def panel_keyboard(t: Translator, scene: Scene, me: Seat, *, private_only: bool) -> Keyboard:
    if scene.phase is Phase.LOBBY:
        return keyboard(_route(t, scene, me, private_only) if me.panel.in_private else [])
    if scene.phase is not Phase.PLAYING or not scene.cards.hand:
        return ()
    if me.panel.menu is Menu.LEAVE:
        return keyboard([_back(t, scene)], [leave_button(t, scene.table_id, me.person.id)])
    if me.panel.menu is Menu.STOP:
        stop = buttons.Vote(scene.table_id, to_stop=True).button(t("Yes, stop"), "danger")
        return keyboard([_back(t, scene)], [stop])
    if me.panel.menu is Menu.MORE:
        return _more(t, scene, me, private_only)
    if scene.choosing:
        return _choices(t, scene, scene.choosing)
    more = buttons.OpenMenu(scene.table_id, Menu.MORE).button(t("⋯ More"))
    moves = legal_moves(scene.cards)
    if not moves:
        return ((more,),)
    if scene.is_guided:
        moves = scripted_moves(scene.cards)
    can_hint = scene.is_practice and not scene.is_guided
    cards = in_deck_order(tuple({move.card for move in moves if isinstance(move, Play)}))
    return keyboard(
        *in_rows([_card(scene, card) for card in cards], CARDS_IN_A_ROW),
        [_draw(t, scene, is_forced=not cards)] if DRAW in moves else [],
        [*([buttons.Hint(scene.table_id).button(t("💡 Hint"))] if can_hint else []), more],
    )


def leave_button(t: Translator, table_id: int, person_id: int) -> Button:
    label = t("Yes, leave ({fine})", fine=signed(-WORST_FINE))
    return buttons.LeaveGame(table_id, person_id).button(label, "danger")


def _card(scene: Scene, card: Card) -> Button:
    book, cards, label = rulebook(scene.rules), scene.cards, FACES[card]
    effect = book.effects[card]
    if isinstance(cards.duty, Debt) and book.answers[cards.discards[-1]][card] is not Answer.STACK:
        label += " 🛡"
    elif effect.attack:
        label += f" +{effect.attack}"
    elif effect.skips:
        label += " 🚫"
    elif effect.choices:
        label += " …"
    if effect.choices:
        return buttons.BeginChoice(scene.table_id, cards.turns_taken, card).button(label)
    return buttons.MakeMove(scene.table_id, cards.turns_taken, Play(card)).button(label)


def _draw(t: Translator, scene: Scene, *, is_forced: bool) -> Button:
    duty = scene.cards.duty
    label = t("Draw {n}", n=duty.cards) if isinstance(duty, Debt) else t("Draw")
    style = "primary" if is_forced else None
    return buttons.MakeMove(scene.table_id, scene.cards.turns_taken, DRAW).button(label, style)


def _choices(t: Translator, scene: Scene, card: Card) -> Keyboard:
    book = rulebook(scene.rules)
    is_wild = book.effects[card].wild
    choices = [
        buttons.MakeMove(scene.table_id, scene.cards.turns_taken, Play(card, choice)).button(
            f"{SUIT_SIGNS[choice]} {t(SUIT_NAMES[choice])}" if is_wild else choice
        )
        for choice in book.effects[card].choices
    ]
    return keyboard(*in_rows(choices, 2 if is_wild else CARDS_IN_A_ROW), [_back(t, scene)])


def _more(t: Translator, scene: Scene, me: Seat, private_only: bool) -> Keyboard:
    table = scene.table_id
    if scene.is_solo:
        stop = buttons.OpenMenu(table, Menu.STOP).button(t("🛑 Stop"))
    elif me.votes_to_stop:
        stop = buttons.Vote(table, to_stop=False).button(t("Play on"))
    else:
        stop = buttons.Vote(table, to_stop=True).button(t("🛑 Vote to stop"))
    notice = buttons.SetNotice(table, not me.notice)
    return keyboard(
        [*_route(t, scene, me, private_only), buttons.ShowRules(table).button(t("Rules"))],
        []
        if me.panel.in_private
        else [notice.button(switch(t("Tell me of my turn at once"), bool(me.notice)))],
        [stop, buttons.OpenMenu(table, Menu.LEAVE).button(t("🚪 Leave"))],
        [_back(t, scene)],
    )


def _route(t: Translator, scene: Scene, me: Seat, private_only: bool) -> list[Button]:
    if scene.is_solo or private_only:
        return []
    if me.panel.in_private:
        return [buttons.ToGroup(scene.table_id).button(t("Back to the group"))]
    return [buttons.ToPrivate(scene.table_id).button(t("In private chat"))]


def _back(t: Translator, scene: Scene) -> Button:
    return buttons.OpenMenu(scene.table_id).button(t("‹ Back"))
