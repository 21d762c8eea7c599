"""Help, the rules in force, and the settings behind them."""

from dataclasses import replace

from engine.presets import Preset
from macao_tg.handlers.context import Answer, Command, Tap, UpdateContext
from macao_tg.model.messages import Screen
from macao_tg.model.people import TURN_CLOCKS
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import Table
from macao_tg.screens import guide
from macao_tg.screens.language import LANGUAGE_NAMES, translator
from macao_tg.screens.rules import rules_screen
from macao_tg.screens.settings import settings_screen
from macao_tg.services import groups, lobby, routes


def help_command(command: Command) -> None:
    command.reply(guide.help_screen(command.t, command.bot_name, in_private=command.in_private))


def rules_command(command: Command) -> None:
    _send_rules(command, command.open_table())


def rules_tap(tap: Tap) -> Answer:
    _send_rules(tap, tap.table if tap.press.table_id else tap.open_table())
    return Answer()


def settings_command(command: Command) -> None:
    command.reply(_settings(command))


def settings_tap(tap: Tap) -> Answer:
    chat = tap.work.directory.chat(tap.chat.id, lock=True) or replace(tap.chat)
    rules = chat.house_rules
    match tap.detail():
        case "language":
            chat.language = tap.choice(LANGUAGE_NAMES, 1)
        case "clock":
            chat.turn_seconds = tap.choice(TURN_CLOCKS, 1)
        case "preset":
            chat.house_rules = rules._replace(preset=tap.choice(Preset, 1))
        case "colour":
            chat.house_rules = rules._replace(stack_by_colour=bool(tap.choice((0, 1), 1)))
        case "spare":
            chat.house_rules = rules._replace(third_out_loses=not tap.choice((0, 1), 1))
        case "private" if tap.in_private:
            routes.remember_route(tap.work, tap.person, private=bool(tap.choice((0, 1), 1)))
        case _:
            raise RefusedError(Refusal.UNKNOWN_BUTTON)
    groups.configure(tap.work, chat, tap.actor)
    tap.chat, tap.t = chat, translator(chat.language)
    tap.replace_message(_settings(tap))
    return Answer(tap.t("Saved."))


def _settings(context: UpdateContext) -> Screen:
    if context.in_private and not context.work.config.private_only:
        profile = context.work.directory.profile(context.person)
        return settings_screen(context.chat, profile.prefers_private)
    return settings_screen(context.chat)


def _send_rules(context: UpdateContext, table: Table | None) -> None:
    if table:
        context.reply(rules_screen(context.t, table.rules, table.turn_seconds))
    else:
        seconds = lobby.SOLO_TURN_SECONDS if context.in_private else context.chat.turn_seconds
        context.reply(rules_screen(context.t, context.chat.house_rules, seconds))
