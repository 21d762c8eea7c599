"""Buttons that make a move, or prepare one."""

from engine.moves import Pass, Play
from macao_tg.handlers.context import Answer, Tap
from macao_tg.handlers.router import Router
from macao_tg.model.scene import scene, scene_for
from macao_tg.model.seat import Seat
from macao_tg.model.table import Table
from macao_tg.screens import buttons
from macao_tg.screens.formatting import faces, plain
from macao_tg.screens.move_text import catch_outcome
from macao_tg.screens.teaching import advice
from macao_tg.services import calling, chatter, play

# Renewing costs two calls, so while calls are short it is done only against expiry.
SAVING_RENEW_AFTER_SECONDS = 600

router = Router()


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
    # While calls are short, renewing the panels under a fresh table would cost too much.
    if not tap.should_save_calls:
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
    caught = calling.catch(tap.work, table, seat)
    return Answer(plain(catch_outcome(tap.t, scene(table), caught)), is_free=True)


@router.tap(buttons.MoveByCount, on_panel=True, is_unlimited=True)
def move_by_count(tap: Tap, button: buttons.MoveByCount) -> Answer:
    return make_move(tap, buttons.MakeMove(button.table_id, _turn_of(tap, button), button.move))


@router.tap(buttons.ChoiceByCount, on_panel=True, is_unlimited=True)
def choice_by_count(tap: Tap, button: buttons.ChoiceByCount) -> Answer:
    turn = _turn_of(tap, button)
    return begin_choice(tap, buttons.BeginChoice(button.table_id, turn, button.cards))


@router.tap(buttons.Hint, on_panel=True)
def give_hint(tap: Tap, button: buttons.Hint) -> Answer:
    table, seat = tap.load_seat(button)
    move = play.suggest(table, seat)
    return Answer(advice(tap.t, move, scene_for(table, seat).cards), is_free=True)


def _should_renew(tap: Tap, table: Table, seat: Seat) -> bool:
    if not tap.message.receiver_id:
        return False
    if tap.should_save_calls:
        return tap.message_age > SAVING_RENEW_AFTER_SECONDS
    return chatter.is_panel_buried(table, seat, tap.message_age)


def _turn_of(tap: Tap, button: buttons.MoveByCount | buttons.ChoiceByCount) -> int:
    """The present turn, or none that exists if a move has been made since."""
    running = tap.load_table(button).require_running()
    return running.game.turns_taken if button.move_count == running.move_count else -1
