"""The commands and buttons for leaving, removing a player and stopping."""

from macao_tg.handlers.context import Answer, Command, Tap, UpdateContext
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.scene import scene
from macao_tg.model.table import Phase, Table
from macao_tg.screens import prompts
from macao_tg.services import lobby, quitting


def leave_command(command: Command) -> None:
    for table in command.tables():
        seat = command.seat_at(table)
        if table.phase is Phase.LOBBY:
            quitting.leave(command.work, table, seat)
            command.reply(command.t("You left the lobby."))
        elif quitting.can_leave(table, seat):
            in_private = command.in_private
            command.reply(
                prompts.confirm_leaving(command.t, scene(table), seat.person, in_private=in_private)
            )
        else:
            command.refuse(Refusal.NO_CARDS)


def leave_tap(tap: Tap) -> Answer:
    tap.require_owner()
    seat = tap.seat
    quitting.leave(tap.work, tap.table, seat)
    if tap.message != seat.panel.address:
        tap.replace_message(None)
    return Answer(tap.t("You left the game."))


def stop_command(command: Command) -> None:
    tables = command.tables()
    if len(tables) > 1:
        tables = [table for table in tables if table.is_solo]
    if not tables:
        command.reply(command.t("You are in several games. Use More on the one you want to stop."))
        return
    [table] = tables
    if table.phase is Phase.LOBBY:
        lobby.cancel(command.work, table, command.actor)
    else:
        _ask_to_stop(command, table, must_show=True)
    if command.in_private and not table.is_solo:
        command.reply(_votes(command, table))


def finish_tap(tap: Tap) -> Answer:
    _ask_to_stop(tap, tap.table)
    return Answer(_votes(tap, tap.table))


def vote_tap(tap: Tap) -> Answer:
    to_stop = bool(tap.choice((0, 1)))
    quitting.vote(tap.work, tap.table, tap.person.id, to_stop=to_stop)
    return Answer(_votes(tap, tap.table) if to_stop else tap.t("You took back your vote."))


def remove_command(command: Command) -> None:
    table = command.tables()[0]
    if command.in_private:
        command.reply(command.t("Send that in the group."))
    else:
        _offer_removal(command, table)


def whom_to_remove_tap(tap: Tap) -> Answer:
    _offer_removal(tap, tap.table)
    return Answer()


def remove_tap(tap: Tap) -> Answer:
    quitting.remove(tap.work, tap.table, tap.actor, tap.number())
    tap.replace_message(None)
    return Answer(tap.t("Removed."))


def dismiss_tap(tap: Tap) -> Answer:
    if tap.number():
        tap.require_owner()
    tap.replace_message(None)
    return Answer()


def _ask_to_stop(context: UpdateContext, table: Table, *, must_show: bool = False) -> None:
    quitting.ask_to_stop(context.work, table, context.actor)
    if must_show and table.is_open:
        table.repost(*(seat.person for seat in table.voters if not seat.votes_to_stop))


def _votes(context: UpdateContext, table: Table) -> str:
    if not table.is_open:
        return context.t("The game has been stopped.")
    votes = sum(seat.votes_to_stop for seat in table.voters)
    return context.t(
        "Your vote is in: {votes} of {needed}. The game stops when all agree.",
        votes=votes,
        needed=len(table.voters),
    )


def _offer_removal(context: UpdateContext, table: Table) -> None:
    seats = quitting.removable(table, context.actor)
    if not seats:
        raise RefusedError(Refusal.MAY_NOT_REMOVE if table.is_open else Refusal.OVER)
    context.reply(prompts.whom_to_remove(context.t, scene(table), seats, context.actor.id or 0))
