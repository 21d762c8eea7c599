"""Opening a lobby, its options, and asking to be told of the next."""

from macao_tg.handlers.actions import act
from macao_tg.handlers.context import Answer, Command, Tap
from macao_tg.handlers.play import panel
from macao_tg.handlers.router import Router
from macao_tg.model.actions import AddComputer, Choose, Do, SetDeals
from macao_tg.model.messages import Screen
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.setup import Choices, Option
from macao_tg.model.table import Table
from macao_tg.screens import buttons, guide
from macao_tg.screens.actions import outcome
from macao_tg.screens.groups import options_screen
from macao_tg.screens.keyboards import TableButton
from macao_tg.screens.language import Translator
from macao_tg.screens.lobby.setup_text import STYLE_NAMES
from macao_tg.screens.people import welcome
from macao_tg.services.actions import perform

router = Router()


@router.command("new", "macao")
def new(command: Command) -> None:
    if command.in_private and not command.load_open_table():
        command.reply(welcome(command.t, command.bot_name))
    elif command.in_private or not perform(command.work, command.actor, Do.OPEN_LOBBY).is_new_table:
        panel.table(command)


@router.tap(buttons.NewGame)
def new_game(tap: Tap, _: buttons.NewGame) -> Answer:
    if tap.in_private:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    if tap.is_inaccessible and tap.origin.is_forum:
        # Its topic is unknown, but a reply lands there, and brings a button that will tell.
        tap.reply(guide.greeting(tap.chat_t, tap.bot_name))
        return Answer()
    return act(tap, Do.NEW_GAME)


@router.command("tellme")
def tell_me_command(command: Command) -> Answer:
    command.require_group()
    done = perform(command.work, command.actor, Do.TELL_ME)
    return Answer(outcome(command.t, done, command.person.id))


@router.tap(buttons.TellMe)
def tell_me_tap(tap: Tap, _: buttons.TellMe) -> Answer:
    tap.require_group()
    return act(tap, Do.TELL_ME)


@router.tap(buttons.SetDeals)
def set_deals(tap: Tap, button: buttons.SetDeals) -> Answer:
    return act(tap, SetDeals(button.deals), tap.load_table(button))


@router.tap(buttons.AddComputer)
def add_computer(tap: Tap, button: buttons.AddComputer) -> Answer:
    return act(tap, AddComputer(button.level), tap.load_table(button))


@router.tap(buttons.SetQuick)
def set_quick(tap: Tap, button: buttons.SetQuick) -> Answer:
    _choose(tap, button, {Option.QUICK: str(int(button.is_on))})
    if button.is_on:
        return Answer(tap.t("A quick game ends when the first player is out."))
    return Answer(tap.t("Full game"))


@router.tap(buttons.SetJokers)
def set_jokers(tap: Tap, button: buttons.SetJokers) -> Answer:
    _choose(tap, button, {Option.JOKERS: str(int(button.is_on))})
    return Answer(tap.t("Jokers on") if button.is_on else tap.t("Jokers off"))


@router.tap(buttons.SetStyle)
def set_style(tap: Tap, button: buttons.SetStyle) -> Answer:
    _choose(tap, button, button.style.choices)
    return Answer(tap.t(STYLE_NAMES[button.style]))


@router.tap(buttons.ShowOptions)
def show_options(tap: Tap, button: buttons.ShowOptions) -> Answer:
    table = tap.load_table(button)
    perform(tap.work, tap.actor, Do.SEE_OPTIONS, table)
    return tap.show(_options(tap, tap.t, table), or_command="settings")


@router.tap(buttons.Choose, buttons.UseDefaults, is_prompt=True)
def choose(tap: Tap, button: buttons.Choose | buttons.UseDefaults) -> Answer:
    changes = {button.option: button.value} if isinstance(button, buttons.Choose) else None
    _choose(tap, button, changes)
    table = tap.load_table(button)
    tap.replace_message(_options(tap, tap.message_t, table))
    return Answer(tap.t("Saved."))


def _choose(tap: Tap, button: TableButton, changes: Choices | None) -> None:
    perform(tap.work, tap.actor, Choose(changes), tap.load_table(button))


def _options(tap: Tap, t: Translator, table: Table) -> Screen:
    return options_screen(t, tap.load_chat(), table.id, table.setup, len(table.seats))
