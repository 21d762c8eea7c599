"""Removing a player from one game, and keeping someone out of all of a group's games."""

from macao_tg.handlers.context import Answer, Command, Tap, UpdateContext
from macao_tg.handlers.router import Router
from macao_tg.model.messages import Screen
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.scene import scene
from macao_tg.model.table import Table
from macao_tg.screens import buttons, prompts
from macao_tg.screens.language import Translator
from macao_tg.services import keeping_out, quitting

MOST_PLAYERS_LISTED = 12
MOST_KEPT_OUT_LISTED = 60

router = Router()


@router.command("remove")
def remove_command(command: Command) -> None:
    table = command.load_tables()[0]
    if command.in_private:
        command.reply(command.t("Send that in the group."))
    else:
        command.reply(_whom_to_remove(command, command.t, table))


@router.tap(buttons.WhomToRemove)
def whom_to_remove_tap(tap: Tap, button: buttons.WhomToRemove) -> Answer:
    table = tap.load_table(button)
    return tap.show(_whom_to_remove(tap, tap.t, table), or_command="remove")


@router.tap(buttons.Unseat, is_prompt=True)
def unseat_tap(tap: Tap, button: buttons.Unseat) -> Answer:
    table = tap.load_table(button)
    if table.dealt or not table.is_open:
        raise RefusedError(Refusal.TOO_LATE)
    return _remove(tap, table, button.person_id)


@router.tap(buttons.Expel, is_prompt=True)
def expel_tap(tap: Tap, button: buttons.Expel) -> Answer:
    return _remove(tap, tap.load_table(button), button.person_id)


@router.tap(buttons.Remove, is_prompt=True)
def remove_tap(tap: Tap, button: buttons.Remove) -> Answer:
    table = tap.load_table(button)
    if not table.dealt:
        return _remove(tap, table, button.person_id)
    tap.replace_message(_whom_to_remove(tap, tap.message_t, table))
    return Answer(tap.t("Removing a player now costs them points. Tap again if you mean it."))


@router.command("keepout")
def keep_out_command(command: Command) -> None:
    if command.in_private:
        command.reply(command.t("Send that in the group."))
        return
    if command.replied_to and command.replied_to.id != command.actor.id:
        keeping_out.keep_out(
            command.work, command.origin.chat_id, command.actor, command.replied_to
        )
    command.reply(_kept_out(command))


@router.tap(buttons.KeepOut)
def keep_out_tap(tap: Tap, button: buttons.KeepOut) -> Answer:
    for person in keeping_out.recent_players(tap.work, tap.origin.chat_id, tap.actor):
        if person.id == button.person_id:
            keeping_out.keep_out(tap.work, tap.origin.chat_id, tap.actor, person)
            tap.replace_message(_kept_out(tap))
            return Answer(tap.t("Saved."))
    raise RefusedError(Refusal.ALREADY_GONE)


@router.tap(buttons.LetBack)
def let_back_tap(tap: Tap, button: buttons.LetBack) -> Answer:
    keeping_out.let_back(tap.work, tap.origin.chat_id, tap.actor, button.person_hash)
    tap.replace_message(_kept_out(tap))
    return Answer(tap.t("Saved."))


def _whom_to_remove(context: UpdateContext, t: Translator, table: Table) -> Screen:
    table.require_open()
    seats = quitting.removable(table, context.actor)
    if not seats:
        raise RefusedError(Refusal.MAY_NOT_REMOVE)
    return prompts.whom_to_remove(t, scene(table), seats, context.actor.id or 0)


def _remove(tap: Tap, table: Table, person_id: int) -> Answer:
    quitting.remove(tap.work, table, tap.actor, person_id)
    tap.replace_message(None)
    return Answer(tap.t("Removed."))


def _kept_out(context: UpdateContext) -> Screen:
    work, chat_id = context.work, context.origin.chat_id
    recent = keeping_out.recent_players(work, chat_id, context.actor)[:MOST_PLAYERS_LISTED]
    barred = dict(list(work.kept_out.of(chat_id).items())[:MOST_KEPT_OUT_LISTED])
    return prompts.kept_out(context.chat_t, barred, recent, context.actor.id or 0)
