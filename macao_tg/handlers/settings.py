"""A chat's settings, and a host's options for one game."""

from macao_tg.handlers.context import Answer, Command, Tap, UpdateContext
from macao_tg.handlers.router import Router
from macao_tg.model.messages import Screen
from macao_tg.model.people import Chat
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.setup import Choices, Option, Style
from macao_tg.model.table import Table
from macao_tg.screens import buttons, guide
from macao_tg.screens.settings import options_screen, settings_screen
from macao_tg.services import configuring, lobby, notices, routes

router = Router()


@router.command("settings")
def settings_command(command: Command) -> None:
    command.reply(_settings(command))


@router.tap(buttons.Set)
def settings_tap(tap: Tap, button: buttons.Set) -> Answer:
    chat, is_on = _lock_chat(tap), button.value == "1"
    if button.setting == "private" and tap.in_private:
        routes.remember_route(tap.work, tap.person, private=is_on)
    elif button.setting == "notice" and tap.in_private:
        notices.set_wanted(tap.work, tap.person, is_on=is_on)
    elif button.setting == Option.LANGUAGE and tap.in_private:
        configuring.set_own_language(tap.work, tap.person.id, button.value)
    elif button.setting == "slow":
        configuring.allow_slow_clocks(tap.work, chat, tap.actor, is_on=is_on)
    elif table := _table_hosted_instead(tap, chat, choices := _choices_of(button)):
        configuring.choose(tap.work, chat, table, tap.person.id, choices)
        return Answer(tap.t("Saved for your own games. Only admins set the group's defaults."))
    else:
        configuring.set_default(tap.work, chat, tap.actor, choices)
    tap.replace_message(_settings(tap))
    return Answer(tap.t("Saved."))


@router.tap(buttons.SetLanguage)
def language_tap(tap: Tap, button: buttons.SetLanguage) -> Answer:
    configuring.set_default(
        tap.work, _lock_chat(tap), tap.actor, {Option.LANGUAGE: button.language}
    )
    tap.load_chat()
    tap.replace_message(guide.greeting(tap.chat_t, tap.bot_name))
    return Answer(tap.t("Saved."))


@router.tap(buttons.SetOwnLanguage, on_panel=True)
def own_language_tap(tap: Tap, button: buttons.SetOwnLanguage) -> Answer:
    configuring.set_own_language(tap.work, tap.person.id, button.language)
    return Answer(tap.t("Saved, for all that only you see. To change it again, use More."))


@router.tap(buttons.ShowOptions)
def options_tap(tap: Tap, button: buttons.ShowOptions) -> Answer:
    chat, table = tap.load_chat(), tap.load_table(button)
    lobby.act_as_host(tap.work, table, tap.person.id)
    return tap.show(
        options_screen(tap.t, chat, table.id, table.setup, len(table.seats)), or_command="settings"
    )


@router.tap(buttons.Choose, is_prompt=True)
def choose_tap(tap: Tap, button: buttons.Choose) -> Answer:
    chat, table = tap.load_chat(), tap.load_table(button)
    return _choose(tap, chat, table, {button.option: button.value})


@router.tap(buttons.UseDefaults, is_prompt=True)
def defaults_tap(tap: Tap, button: buttons.UseDefaults) -> Answer:
    return _choose(tap, tap.load_chat(), tap.load_table(button), None)


def _choose(tap: Tap, chat: Chat, table: Table, changes: Choices | None) -> Answer:
    lobby.choose(tap.work, chat, table, tap.person.id, changes)
    tap.note_language_of(table)
    tap.replace_message(
        options_screen(tap.message_t, chat, table.id, table.setup, len(table.seats))
    )
    return Answer(tap.t("Saved."))


def _choices_of(button: buttons.Set) -> dict[Option, str]:
    try:
        if button.setting == "style":
            return Style(button.value).choices
        return {Option(button.setting): button.value}
    except ValueError:
        raise RefusedError(Refusal.UNKNOWN_BUTTON) from None


def _lock_chat(tap: Tap) -> Chat:
    return tap.work.chats.get(tap.origin.chat_id, lock=True) or tap.load_chat()


def _table_hosted_instead(tap: Tap, chat: Chat, choices: Choices) -> Table | None:
    """A host who may not set this default changes their own game."""
    if tap.in_private or (Option.LANGUAGE in choices and not chat.admin_set_language):
        return None
    tables = tap.work.games.open_in(chat.id)
    hosted = next((t for t in tables if t.host and t.host.person.id == tap.person.id), None)
    return None if hosted is None or tap.actor.is_admin() else hosted


def _settings(context: UpdateContext) -> Screen:
    work = context.work
    profile = work.people.profile(context.person) if context.in_private else None
    chat = context.load_chat()
    return settings_screen(context.chat_t, chat, profile, private_only=work.config.private_only)
