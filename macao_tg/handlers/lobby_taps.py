"""Buttons that open a table, fill it and deal."""

from macao_tg.computer.levels import Level
from macao_tg.handlers.context import Answer, Tap
from macao_tg.handlers.panel_taps import lead_to_cards
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import Phase, Table
from macao_tg.screens import guide
from macao_tg.services import lobby, quitting, routes


def new_game(tap: Tap) -> Answer:
    if tap.in_private:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    if tap.is_inaccessible and tap.origin.is_forum:
        # Its topic is unknown, but a reply lands there, and brings a button that will tell.
        tap.reply(guide.greeting(tap.t, tap.bot_name))
        return Answer()
    table = tap.open_table()
    return _sit_down(tap, table or lobby.open_lobby(tap.work, tap.chat, tap.origin.thread, None))


def rematch(tap: Tap) -> Answer:
    last = tap.table
    if last.is_open or last.chat_id != tap.origin.chat_id:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    if last.is_solo:
        return _play_alone(tap, last.seats[1].level or Level.NORMAL)
    table = tap.open_table()
    return _sit_down(
        tap, table or lobby.open_rematch(tap.work, tap.chat, tap.origin.thread, last, tap.person)
    )


def solo(tap: Tap) -> Answer:
    if not tap.in_private:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    return _play_alone(tap, tap.choice(Level))


def join(tap: Tap) -> Answer:
    return _sit_down(tap, tap.table)


def leave(tap: Tap) -> Answer:
    lobby.require_lobby(tap.table)
    quitting.leave(tap.work, tap.table, tap.seat)
    return Answer(tap.t("You left the lobby."))


def quick(tap: Tap) -> Answer:
    lobby.set_option(tap.work, tap.table, tap.person.id, quick=bool(tap.choice((0, 1))))
    return Answer(tap.t("Quick game") if tap.table.rules.quick else tap.t("Full game"))


def jokers(tap: Tap) -> Answer:
    lobby.set_option(tap.work, tap.table, tap.person.id, jokers=bool(tap.choice((0, 1))))
    return Answer(tap.t("Jokers on") if tap.table.rules.jokers else tap.t("Jokers off"))


def add_computer(tap: Tap) -> Answer:
    lobby.add_computer(tap.work, tap.table, tap.person.id, tap.choice(Level))
    return Answer(tap.t("A computer player has joined."))


def cancel(tap: Tap) -> Answer:
    lobby.cancel(tap.work, tap.table, tap.actor)
    return Answer(tap.t("🃏 This lobby was closed."))


def start(tap: Tap) -> Answer:
    lobby.start(tap.work, tap.table, tap.person.id)
    return lead_to_cards(tap, tap.table, tap.seat)


def _sit_down(tap: Tap, table: Table) -> Answer:
    """Take a seat. After the deal, a player who already has one gets their cards."""
    seat = table.seat_of(tap.person.id)
    if not seat or seat.departure or table.phase is not Phase.PLAYING:
        seat = lobby.join(tap.work, table, tap.person)
    return lead_to_cards(tap, table, seat)


def _play_alone(tap: Tap, level: Level) -> Answer:
    if table := tap.open_table():
        routes.show_in_private(tap.work, table, tap.seat_at(table), tap.origin.thread)
        return Answer(tap.t("Finish or stop this game first."))
    lobby.open_solo(tap.work, tap.chat, tap.origin.thread, tap.person, level)
    return Answer()
