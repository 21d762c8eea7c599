"""The commands and buttons for leaving and stopping."""

from macao_tg.handlers.context import Answer, Command, Tap, UpdateContext
from macao_tg.handlers.router import Router
from macao_tg.model.delivery import Menu
from macao_tg.model.messages import Screen
from macao_tg.model.refusals import Refusal
from macao_tg.model.scene import scene
from macao_tg.model.table import Phase, Table
from macao_tg.screens import buttons, prompts
from macao_tg.screens.names import names_of
from macao_tg.screens.private_chat import home_button
from macao_tg.services import lobby, quitting, routes

router = Router()


@router.command("leave")
def leave_command(command: Command) -> None:
    for table in command.load_tables():
        seat = command.seat_at(table)
        if table.phase is Phase.LOBBY:
            public = _left_lobby_news(command, table)
            own = _leave_lobby(command, table)
            command.reply(own if command.in_private else public)
        elif quitting.can_leave(table, seat):
            in_private = command.in_private
            command.reply(
                prompts.confirm_leaving(command.t, scene(table), seat.person, in_private=in_private)
            )
        else:
            command.explain(Refusal.NO_CARDS)


@router.tap(buttons.LeaveLobby)
def leave_lobby_tap(tap: Tap, button: buttons.LeaveLobby) -> Answer:
    table, seat = tap.load_seat(button)
    if table.is_between_deals:
        prompt = prompts.confirm_dropping_out(tap.t, table.id, seat.person)
        return tap.show(prompt, or_command="leave")
    return Answer(_leave_lobby(tap, table))


@router.tap(buttons.DropOut, is_prompt=True)
def drop_out_tap(tap: Tap, button: buttons.DropOut) -> Answer:
    tap.require_owner(button.owner_id)
    outcome = _leave_lobby(tap, tap.load_table(button))
    tap.replace_message(None)
    return Answer(outcome)


@router.tap(buttons.LeaveGame, is_prompt=True)
def leave_tap(tap: Tap, button: buttons.LeaveGame) -> Answer:
    tap.require_owner(button.owner_id)
    table, seat = tap.load_seat(button)
    quitting.leave(tap.work, table, seat)
    if tap.in_private and not seat.panel.in_private:
        tap.replace_message(Screen(tap.t("You left the game."), ((home_button(tap.t),),)))
    elif tap.message != seat.panel.address:
        tap.replace_message(None)
    return Answer(tap.t("You left the game."))


@router.command("stop")
def stop_command(command: Command) -> None:
    tables = command.load_tables()
    if len(tables) > 1:
        tables = [table for table in tables if table.is_solo]
    if not tables:
        command.reply(command.t("You are in several games. Use More on the one you want to stop."))
        return
    [table] = tables
    if table.is_solo:
        seat = command.seat_at(table)
        routes.show_in_private(table, seat, command.origin.thread)
        routes.open_menu(table, seat, Menu.STOP)
    elif table.phase is Phase.LOBBY:
        lobby.cancel(command.work, table, command.actor)
    else:
        has_voted = (voter := table.seat_of(command.actor.id)) and voter.votes_to_stop
        quitting.ask_to_stop(command.work, table, command.actor)
        if has_voted and not command.in_private:
            command.reply(_votes(command, table))
        elif table.is_open and not has_voted:
            table.delivery.repost(*(s.person.id for s in table.voters if not s.votes_to_stop))
    if command.in_private and not table.is_solo:
        command.reply(_votes(command, table))


@router.tap(buttons.Finish)
def finish_tap(tap: Tap, button: buttons.Finish) -> Answer:
    table = tap.load_table(button)
    quitting.ask_to_stop(tap.work, table, tap.actor)
    return Answer(_votes(tap, table))


@router.tap(buttons.Vote)
def vote_tap(tap: Tap, button: buttons.Vote) -> Answer:
    table, to_stop = tap.load_table(button), button.to_stop
    quitting.vote(tap.work, table, tap.person.id, to_stop=to_stop)
    return Answer(_votes(tap, table) if to_stop else tap.t("You took back your vote."))


@router.tap(buttons.Dismiss)
def dismiss_tap(tap: Tap, button: buttons.Dismiss) -> Answer:
    if button.owner_id:
        tap.require_owner(button.owner_id)
    tap.replace_message(None)
    return Answer()


def _leave_lobby(context: UpdateContext, table: Table) -> str:
    table.require_lobby()
    t, is_mid_match = context.t, table.is_between_deals
    quitting.leave(context.work, table, context.seat_at(table))
    if is_mid_match:
        return t("You dropped out of the match. There is no fine.")
    return t("You left the lobby.")


def _left_lobby_news(command: Command, table: Table) -> str:
    t, name = command.chat_t, names_of(scene(table))[command.person.id]
    if table.is_between_deals:
        return t("{name} dropped out of the match. There is no fine.", name=name)
    return t("{name} left the lobby.", name=name)


def _votes(context: UpdateContext, table: Table) -> str:
    if not table.is_open:
        return context.t("The game has been stopped.")
    votes = sum(seat.votes_to_stop for seat in table.voters)
    return context.t(
        "Your vote is in: {votes} of {needed}. The game stops when all agree.",
        votes=votes,
        needed=len(table.voters),
    )
