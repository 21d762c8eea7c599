"""Writing to the bot, following a link to it, and games against the computer there."""

from macao_tg.computer.levels import Level
from macao_tg.handlers import records
from macao_tg.handlers.context import Answer, Command, Tap
from macao_tg.handlers.router import Router
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.scene import scene, scene_for
from macao_tg.screens import buttons
from macao_tg.screens.links import Link
from macao_tg.screens.private_chat import playing_in_groups, way_to_card_table, welcome
from macao_tg.services import notices, routes, solo

MOST_GROUPS_LISTED = 5

router = Router()


def show_where_they_are(command: Command) -> None:
    """Answer any text with the person's games, or with the welcome if they have none."""
    tables = command.work.games.open_seating(command.person.id)
    in_groups = []
    for table in tables:
        seat = command.seat_at(table)
        if seat.slots.panel.in_private:
            routes.show_in_private(table, seat, command.origin.thread)
        else:
            in_groups.append(scene_for(table, seat))
    if in_groups:
        command.reply(playing_in_groups(command.t, in_groups[:MOST_GROUPS_LISTED]))
    elif not tables:
        command.reply(welcome(command.t, command.bot_name))


def follow_link(command: Command, kind: Link, table_id: int) -> None:
    table = command.work.games.get(table_id)
    if table is None:
        raise RefusedError(Refusal.NO_SUCH_TABLE)
    if kind is Link.RECORD:
        records.send_record(command, table)
        return
    seat = command.seat_at(table)
    if kind is Link.NOTICE:
        notices.set_wanted(command.work, command.person, is_on=True)
        command.reply(command.t("🔔 I will tell you here as soon as it is your turn."))
        return
    table.require_open()
    if kind is Link.CARD_TABLE and command.card_table and not seat.slots.panel.in_private:
        command.reply(way_to_card_table(command.t, scene(table, command.card_table)))
        return
    if kind is Link.CARDS:
        routes.remember_route(command.work, command.person, private=True)
    routes.show_in_private(table, seat, command.origin.thread)


@router.tap(buttons.Home)
def home(tap: Tap, _: buttons.Home) -> Answer:
    _require_private(tap)
    tap.reply(welcome(tap.t, tap.bot_name))
    return Answer()


@router.tap(buttons.PlayHere, reaches_cards=True)
def play_here(tap: Tap, button: buttons.PlayHere) -> Answer:
    _require_private(tap)
    table, seat = tap.load_seat(button)
    table.require_open()
    routes.show_in_private(table, seat, tap.origin.thread)
    return Answer()


@router.tap(buttons.SetNotice, on_panel=True)
def set_notice(tap: Tap, button: buttons.SetNotice) -> Answer:
    table, _ = tap.load_seat(button)
    if button.is_on and not tap.work.people.profile(tap.person).reachable:
        return Answer(link=tap.link(Link.NOTICE, table))
    notices.set_wanted(tap.work, tap.person, is_on=button.is_on)
    if button.is_on:
        return Answer(tap.t("🔔 I will tell you of each turn, in our private chat."))
    return Answer(tap.t("🔕 I will no longer write to you at each turn."))


@router.tap(buttons.Solo)
def solo_tap(tap: Tap, button: buttons.Solo) -> Answer:
    return play_alone(tap, [button.level] * (button.opponents or 1))


@router.tap(buttons.SetOpponents)
def set_opponents(tap: Tap, button: buttons.SetOpponents) -> Answer:
    _require_private(tap)
    tap.replace_message(welcome(tap.t, tap.bot_name, button.opponents))
    return Answer()


@router.tap(buttons.Learn)
def learn(tap: Tap, _: buttons.Learn) -> Answer:
    return play_alone(tap, [])


def play_alone(tap: Tap, levels: list[Level]) -> Answer:
    """Without levels it is the guided game."""
    _require_private(tap)
    if table := tap.load_open_table():
        routes.show_in_private(table, tap.seat_at(table), tap.origin.thread)
        return Answer(tap.t("Finish or stop this game first."))
    if levels:
        solo.open_solo(tap.work, tap.load_chat(), tap.origin.thread, tap.person, levels)
    else:
        solo.open_guided(tap.work, tap.load_chat(), tap.origin.thread, tap.person)
    return Answer()


def _require_private(tap: Tap) -> None:
    if not tap.in_private:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
