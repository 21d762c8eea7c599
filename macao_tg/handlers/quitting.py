"""The commands and buttons for leaving and stopping."""

from macao_tg.handlers.context import Answer, Command, Tap, UpdateContext
from macao_tg.handlers.router import Router
from macao_tg.model.delivery import Menu
from macao_tg.model.messages import Screen
from macao_tg.model.refusals import Refusal
from macao_tg.model.scene import scene
from macao_tg.model.table import Phase, Table
from macao_tg.screens import buttons, prompts
from macao_tg.screens.formatting import plain
from macao_tg.screens.move_text import awaited_votes
from macao_tg.screens.names import names_of
from macao_tg.screens.private_chat import home_button
from macao_tg.screens.refusals import explain
from macao_tg.services import lobby, quitting, routes, series

router = Router()


@router.command("leave")
def leave_command(command: Command) -> None:
    for table in command.load_tables():
        seat = command.seat_at(table)
        if table.phase is Phase.BETWEEN_DEALS:
            command.reply(prompts.confirm_dropping_out(command.t, table.id, seat.person))
        elif table.phase is Phase.LOBBY:
            name = names_of(scene(table))[seat.person.id]
            own = _leave_lobby(command, table)
            public = command.chat_t("{name} left the lobby.", name=name)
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
    if table.phase is Phase.BETWEEN_DEALS:
        prompt = prompts.confirm_dropping_out(tap.t, table.id, seat.person)
        return tap.show(prompt, or_command="leave")
    return Answer(_leave_lobby(tap, table))


@router.tap(buttons.DropOut, is_prompt=True)
def drop_out_tap(tap: Tap, button: buttons.DropOut) -> Answer:
    tap.require_owner(button.owner_id)
    table = series.current_deal(tap.work, tap.load_table(button))
    seat = tap.seat_at(table)
    if table.mover and quitting.can_leave(table, seat):
        in_private = tap.in_private
        tap.replace_message(
            prompts.confirm_leaving(tap.message_t, scene(table), seat.person, in_private=in_private)
        )
        return Answer(explain(tap.t, Refusal.DEALT_IN))
    return _drop_out(tap, table)


@router.tap(buttons.LeaveGame, is_prompt=True)
def leave_tap(tap: Tap, button: buttons.LeaveGame) -> Answer:
    tap.require_owner(button.owner_id)
    table = series.current_deal(tap.work, tap.load_table(button))
    seat = tap.seat_at(table)
    if table.phase is Phase.BETWEEN_DEALS:
        return _drop_out(tap, table)
    quitting.leave(tap.work, table, seat)
    if tap.in_private and not seat.slots.panel.in_private:
        tap.replace_message(Screen(tap.t("You left the game."), ((home_button(tap.t),),)))
    elif tap.message != seat.slots.panel.address:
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
    elif quitting.can_stop_alone(table, command.actor):
        command.reply(prompts.confirm_stopping(command.t, table.id, command.actor.id or 0))
        return
    else:
        has_voted = (voter := table.seat_of(command.actor.id)) and voter.presence.votes_to_stop
        quitting.ask_to_stop(command.work, table, command.actor)
        if has_voted and not command.in_private:
            command.reply(_votes(command, table))
        elif table.is_open and not has_voted:
            table.delivery.repost(
                *(s.person.id for s in table.voters if not s.presence.votes_to_stop)
            )
    if command.in_private and not table.is_solo:
        command.reply(_votes(command, table))


@router.tap(buttons.Finish)
def finish_tap(tap: Tap, button: buttons.Finish) -> Answer:
    table = tap.load_table(button)
    table.require_open()
    seat = table.seat_of(tap.person.id)
    was_asked = seat and seat.slots.panel.menu is Menu.STOP
    if not was_asked and quitting.can_stop_alone(table, tap.actor):
        prompt = prompts.confirm_stopping(tap.t, table.id, tap.person.id)
        return tap.show(prompt, or_command="stop")
    quitting.ask_to_stop(tap.work, table, tap.actor)
    return Answer(_votes(tap, table))


@router.tap(buttons.Stop, is_prompt=True)
def stop_tap(tap: Tap, button: buttons.Stop) -> Answer:
    if button.owner_id:
        tap.require_owner(button.owner_id)
    table = series.current_deal(tap.work, tap.load_table(button))
    quitting.ask_to_stop(tap.work, table, tap.actor)
    if not _is_panel(tap, table):
        tap.replace_message(None)
    return Answer(_votes(tap, table))


@router.tap(buttons.Vote)
def vote_tap(tap: Tap, button: buttons.Vote) -> Answer:
    if button.to_stop:
        return finish_tap(tap, buttons.Finish(button.table_id))
    quitting.vote(tap.work, tap.load_table(button), tap.person.id, to_stop=False)
    return Answer(tap.t("You took back your vote."))


@router.tap(buttons.Dismiss)
def dismiss_tap(tap: Tap, button: buttons.Dismiss) -> Answer:
    if button.owner_id:
        tap.require_owner(button.owner_id)
    tap.replace_message(None)
    return Answer()


def _drop_out(tap: Tap, table: Table) -> Answer:
    t, name = tap.chat_t, names_of(scene(table))[tap.person.id]
    news = Screen(t("{name} dropped out of the match. There is no fine.", name=name))
    is_public = not (tap.in_private or tap.message.receiver_id)
    if not _is_panel(tap, table):
        tap.replace_message(news if is_public else None)
    return Answer(_leave_lobby(tap, table))


def _is_panel(tap: Tap, table: Table) -> bool:
    return any(seat.slots.panel.address == tap.message for seat in table.seats)


def _leave_lobby(context: UpdateContext, table: Table) -> str:
    t, is_mid_match = context.t, table.phase is Phase.BETWEEN_DEALS
    quitting.leave_without_fine(context.work, table, context.seat_at(table))
    if is_mid_match:
        return t("You dropped out of the match. There is no fine.")
    return t("You left the lobby.")


def _votes(context: UpdateContext, table: Table) -> str:
    t, shown = context.t, scene(table)
    if not table.is_open:
        return t("The game has been stopped.")
    votes = sum(seat.presence.votes_to_stop for seat in table.voters)
    mine = t("Your vote is in: {votes} of {needed}.", votes=votes, needed=len(table.voters))
    text = f"{mine} {awaited_votes(t, shown, names_of(shown))}"
    return plain(text) if isinstance(context, Tap) else text
