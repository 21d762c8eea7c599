"""Buttons on a player's panel, and those that lead to it."""

from html import unescape

from engine.moves import Pass, Play
from engine.refusals import Refusal as IllegalMove
from engine.view import view
from macao_tg.computer.hint import hint
from macao_tg.computer.levels import Level
from macao_tg.handlers.context import Answer, Tap, UpdateContext
from macao_tg.handlers.router import Router
from macao_tg.model.messages import PanelEnd
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.scene import scene
from macao_tg.model.table import Phase, Seat, Table
from macao_tg.screens import buttons
from macao_tg.screens.formatting import faces
from macao_tg.screens.links import Link
from macao_tg.screens.names import names_of
from macao_tg.screens.teaching import advice
from macao_tg.services import calling, chatter, lobby, play, routes

# Renewing costs two calls, which is too much when they come out of the group's budget.
SHARED_BUDGET_RENEW_AFTER_SECONDS = 600

router = Router()


def lead_to_cards(context: UpdateContext, table: Table, seat: Seat) -> Answer:
    """Open the player's panel by their route, and say where it is."""
    if not seat.panel.in_private:
        toast = context.t(
            "Your cards go in a message here that only you see. None? Tap In private chat."
        )
        return Answer(toast, panel_for=table)
    if seat.panel.unreachable:
        return Answer(link=context.link(Link.CARDS_THIS_GAME, table))
    return Answer(context.t("Your cards are in our private chat."))


@router.tap(buttons.MyCards, reaches_cards=True)
def my_cards(tap: Tap, button: buttons.MyCards) -> Answer:
    table, seat = tap.load_seat(button)
    table.require_open()
    seat.panel.menu = None
    if seat.panel.in_private and seat.panel.unreachable and not tap.work.config.private_only:
        routes.show_in_group(table, seat, None)
    if seat.panel.in_private or routes.suggests_old_app(tap.work, seat):
        return Answer(link=tap.link(Link.CARDS_THIS_GAME, table))
    if not routes.ask_for_cards(tap.work, seat, shared_budget=tap.shared_budget):
        return Answer(tap.t("Your cards are on their way. In private chat they come faster."))
    return Answer(
        tap.t("Your cards are below, for your eyes only. Nothing there? Tap My cards again."),
        panel_for=table,
    )


@router.tap(buttons.ToPrivate, is_unlimited=True)
def to_private(tap: Tap, button: buttons.ToPrivate) -> Answer:
    """The link opens the private chat and sends /start there, which makes the switch."""
    table = tap.load_table(button)
    table.require_open()
    if table.phase is Phase.LOBBY:
        lobby.join(tap.work, table, tap.person)
    tap.seat_at(table)
    return Answer(link=tap.link(Link.CARDS, table))


@router.tap(buttons.ToGroup)
def to_group(tap: Tap, button: buttons.ToGroup) -> Answer:
    table, seat = tap.load_seat(button)
    if table.is_solo or not table.is_open:
        raise RefusedError(Refusal.OVER)
    routes.remember_route(tap.work, tap.person, private=False)
    if seat.panel.in_private:
        routes.give_up_panel(tap.work, table, seat, PanelEnd.BACK_IN_GROUP)
        routes.show_in_group(table, seat, None)
    if table.phase is Phase.LOBBY:
        return Answer(tap.t("Done. Tap Join in the group to see your cards there."))
    return Answer(tap.t("Done. Tap My cards in the group to see them there."))


@router.tap(buttons.MakeMove, on_panel=True, is_unlimited=True)
def make_move(tap: Tap, button: buttons.MakeMove) -> Answer:
    table, seat = tap.load_seat(button)
    drawn = play.play(tap.work, table, seat, button.turn, button.move)
    if isinstance(button.move, Play):
        toast = tap.t("You played {card}", card=faces(button.move.cards))
    elif isinstance(button.move, Pass):
        toast = tap.t("You kept the card.")
    elif drawn:
        toast = tap.t("You drew {cards}", cards=faces(drawn))
    else:
        toast = tap.t("There was nothing left to draw.")
    # On a shared budget, renewing the panels under a fresh table would cost too much.
    if not tap.shared_budget:
        chatter.repost_if_buried(table, tap.work.now)
    # A new message would take the buttons away just when the next tap is urgent.
    game = table.game
    is_urgent = game and (game.drawn or game.exposed is not None)
    return Answer(toast, is_renewal=not is_urgent and _should_renew(tap, table, seat), is_free=True)


@router.tap(buttons.BeginChoice, on_panel=True, is_unlimited=True)
def begin_choice(tap: Tap, button: buttons.BeginChoice) -> Answer:
    play.begin_choice(*tap.load_seat(button), button.turn, button.cards)
    return Answer(is_free=True)


@router.tap(buttons.PickCards, on_panel=True, is_unlimited=True)
def pick_cards(tap: Tap, button: buttons.PickCards) -> Answer:
    play.pick_cards(*tap.load_seat(button), button.turn, button.cards)
    return Answer(is_free=True)


@router.tap(buttons.SayMacao, on_panel=True, is_unlimited=True, is_never_a_slip=True)
def say_macao(tap: Tap, button: buttons.SayMacao) -> Answer:
    is_said = calling.say_macao(tap.work, *tap.load_seat(button))
    return Answer(
        tap.t("📣 Macao!") if is_said else tap.t("Ready: you say it as you play."), is_free=True
    )


@router.tap(buttons.Catch, is_unlimited=True)
def catch(tap: Tap, button: buttons.Catch) -> Answer:
    table, seat = tap.load_seat(button)
    if caught := calling.catch(tap.work, table, seat):
        name = unescape(names_of(scene(table))[caught.person.id])
        return Answer(tap.t("🚨 You caught {name}!", name=name), is_free=True)
    return Answer(tap.t("Nobody to catch. Your Catch is locked for three seconds."), is_free=True)


@router.tap(buttons.MoveByCount, on_panel=True, is_unlimited=True)
def move_by_count(tap: Tap, button: buttons.MoveByCount) -> Answer:
    return make_move(tap, buttons.MakeMove(button.table_id, _turn_of(tap, button), button.move))


@router.tap(buttons.ChoiceByCount, on_panel=True, is_unlimited=True)
def choice_by_count(tap: Tap, button: buttons.ChoiceByCount) -> Answer:
    turn = _turn_of(tap, button)
    return begin_choice(tap, buttons.BeginChoice(button.table_id, turn, button.cards))


@router.tap(buttons.OpenMenu, on_panel=True, reaches_cards=True)
def open_menu(tap: Tap, button: buttons.OpenMenu) -> Answer:
    routes.open_menu(*tap.load_seat(button), button.menu)
    return Answer()


@router.tap(buttons.Hint, on_panel=True)
def give_hint(tap: Tap, button: buttons.Hint) -> Answer:
    table, seat = tap.load_seat(button)
    game = table.require_running().game
    if not table.is_practice:
        raise RefusedError(Refusal.NOT_PRACTICE)
    if seat is not table.mover:
        raise RefusedError(IllegalMove.NOT_YOUR_TURN)
    return Answer(advice(tap.t, hint(Level.NORMAL, game), view(game, game.turn)), is_free=True)


def _should_renew(tap: Tap, table: Table, seat: Seat) -> bool:
    if not tap.message.receiver_id:
        return False
    if tap.shared_budget:
        return tap.message_age > SHARED_BUDGET_RENEW_AFTER_SECONDS
    return chatter.is_panel_buried(table, seat, tap.message_age)


def _turn_of(tap: Tap, button: buttons.MoveByCount | buttons.ChoiceByCount) -> int:
    """The present turn, or none that exists if a move has been made since."""
    running = tap.load_table(button).require_running()
    return running.game.turns_taken if button.move_count == running.move_count else -1
