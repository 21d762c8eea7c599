"""Standings, history and a person's stored data."""

import json
from dataclasses import replace
from datetime import datetime

from engine.record import write_record
from macao_tg.handlers.context import Answer, Command, Tap, UpdateContext, reply_in
from macao_tg.model.messages import Screen, Thread
from macao_tg.model.scene import scene
from macao_tg.model.standings import Board
from macao_tg.model.table import Table
from macao_tg.screens import guide, prompts
from macao_tg.screens.buttons import Link
from macao_tg.screens.standings import history_screen, scores_screen, stats_screen
from macao_tg.services import privacy, standings

HISTORY_LENGTH = 8


def scores(context: UpdateContext) -> Answer:
    if context.in_private:
        context.reply(
            context.t("Each group has its own standings. For your own figures, see /stats.")
        )
    else:
        context.reply(scores_screen(context.t, standings.page(context.work, context.chat.id)))
    return Answer()


def board_tap(tap: Tap) -> Answer:
    number = min(abs(tap.number(1)), 10_000)
    page = standings.page(tap.work, tap.chat.id, tap.choice(Board), number)
    tap.replace_message(scores_screen(tap.t, page))
    return Answer()


def stats(command: Command) -> None:
    person, everywhere = command.person, command.in_private
    figures = standings.stats(command.work, person.id, None if everywhere else command.chat.id)
    command.reply(stats_screen(command.t, person, figures, everywhere=everywhere))


def history(command: Command) -> None:
    whose = command.actor.id if command.in_private else None
    tables = command.work.games.last_finished(command.chat.id, whose, HISTORY_LENGTH)
    games = [(_ended(command, table), scene(table)) for table in tables]
    command.reply(history_screen(command.t, games))


def record_tap(tap: Tap) -> Answer:
    if tap.in_private or tap.work.directory.profile(tap.person).reachable:
        send_record(tap, tap.table)
        return Answer(tap.t("The record is in our private chat."))
    privacy.require_player(tap.table, tap.person.id)
    return Answer(link=tap.link(Link.RECORD, tap.table))


def send_record(context: UpdateContext, table: Table) -> None:
    privacy.require_player(table, context.person.id)
    record = json.dumps(write_record(context.work.games.record(table))) + "\n"
    name = f"macao-{_ended(context, table):%Y-%m-%d-%H%M}.json"
    caption = context.t("The game's record. <code>macao-tg replay</code> tells it move by move.")
    thread = context.origin.thread if context.in_private else Thread()
    message = reply_in(context.person.id, thread, Screen(caption))
    context.work.outbox.add(replace(message, file=(name, record)))


def privacy_notice(command: Command) -> None:
    command.reply(guide.privacy_screen(command.t, command.spelled("forgetme")))


def forget_command(command: Command) -> None:
    command.reply(prompts.confirm_forgetting(command.t, command.person))


def forget_tap(tap: Tap) -> Answer:
    tap.require_owner()
    done = tap.t("Done. Your name and id have been erased.")
    tap.replace_message(Screen(done))
    privacy.forget(tap.work, tap.person.id)
    return Answer(done)


def _ended(context: UpdateContext, table: Table) -> datetime:
    return datetime.fromtimestamp(table.ended_at or 0, context.work.config.zone)
