"""Help, the rules in force, and the settings behind them."""

from collections.abc import Iterable
from typing import TypeVar

from engine.presets import Preset
from macao_tg.handlers.context import Answer, Command, Tap, UpdateContext
from macao_tg.handlers.router import Router
from macao_tg.model.messages import Screen
from macao_tg.model.people import TURN_CLOCKS
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import Table
from macao_tg.screens import buttons, guide
from macao_tg.screens.language import LANGUAGE_NAMES
from macao_tg.screens.rules import rules_screen
from macao_tg.screens.settings import settings_screen
from macao_tg.services import groups, lobby, routes

Option = TypeVar("Option")
router = Router()


@router.command("help")
def help_command(command: Command) -> None:
    command.reply(guide.help_screen(command.t, command.bot_name, in_private=command.in_private))


@router.command("rules")
def rules_command(command: Command) -> None:
    _send_rules(command, command.load_open_table())


@router.tap(buttons.ShowRules)
def rules_tap(tap: Tap, button: buttons.ShowRules) -> Answer:
    _send_rules(tap, tap.load_table(button) if button.table_id else tap.load_open_table())
    return Answer()


@router.command("settings")
def settings_command(command: Command) -> None:
    command.reply(_settings(command))


@router.tap(buttons.Set)
def settings_tap(tap: Tap, button: buttons.Set) -> Answer:
    chat = tap.work.chats.get(tap.origin.chat_id, lock=True) or tap.load_chat()
    rules, value = chat.house_rules, button.value
    match button.setting:
        case "language":
            chat.language = _one_of(LANGUAGE_NAMES, value)
        case "clock":
            chat.turn_seconds = _one_of(TURN_CLOCKS, value)
        case "preset":
            chat.house_rules = rules._replace(preset=_one_of(Preset, value))
        case "colour":
            chat.house_rules = rules._replace(stack_by_colour=value == "1")
        case "spare":
            chat.house_rules = rules._replace(third_out_loses=value != "1")
        case "private" if tap.in_private:
            routes.remember_route(tap.work, tap.person, private=value == "1")
        case _:
            raise RefusedError(Refusal.UNKNOWN_BUTTON)
    groups.configure(tap.work, chat, tap.actor)
    tap.replace_message(_settings(tap))
    return Answer(tap.t("Saved."))


def _one_of(options: Iterable[Option], value: str) -> Option:
    for option in options:
        if str(option) == value:
            return option
    raise RefusedError(Refusal.UNKNOWN_BUTTON)


def _settings(context: UpdateContext) -> Screen:
    if context.in_private and not context.work.config.private_only:
        profile = context.work.people.profile(context.person)
        return settings_screen(context.load_chat(), profile.prefers_private)
    return settings_screen(context.load_chat())


def _send_rules(context: UpdateContext, table: Table | None) -> None:
    if table:
        context.reply(rules_screen(context.t, table.rules, table.turn_seconds))
    else:
        chat = context.load_chat()
        seconds = lobby.SOLO_TURN_SECONDS if context.in_private else chat.turn_seconds
        context.reply(rules_screen(context.t, chat.house_rules, seconds))
