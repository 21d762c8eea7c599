"""Commands that open a game or bring one back into sight."""

from macao_tg.handlers import records
from macao_tg.handlers.context import Answer, Command, UpdateContext
from macao_tg.handlers.router import Router
from macao_tg.model.messages import Thread
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.screens import guide, prompts
from macao_tg.screens.links import Link, parse_link
from macao_tg.services import lobby, routes

# Adding the bot by a link sends both a notice and a /start.
GREETING_SECONDS = 60

router = Router()


@router.command("new", "macao")
def new(command: Command) -> None:
    if command.in_private:
        command.reply(guide.welcome(command.t, command.bot_name))
    elif command.load_open_table():
        table(command)
    else:
        lobby.open_lobby(
            command.work, command.load_chat(), command.origin.thread, command.origin.person
        )


@router.command("table")
def table(command: Command) -> None:
    if command.in_private:
        hand(command)
        return
    [running] = command.load_tables()
    # Everyone sees the main chat, but the readers of a post's comments see only those.
    if command.origin.thread != Thread():
        running.delivery.public.thread = command.origin.thread
    running.delivery.repost()


@router.command("hand")
def hand(command: Command) -> Answer | None:
    tables = command.load_tables()
    if command.in_private:
        for running in tables:
            routes.show_in_private(running, command.seat_at(running), command.origin.thread)
        return None
    [running] = tables
    seat = command.seat_at(running) if command.origin.person else None
    if seat and seat.panel.in_private and not seat.panel.unreachable:
        routes.show_in_private(running, seat)
        return Answer(command.t("Your cards are in our private chat."))
    if command.is_ephemeral and not command.work.config.private_only:
        return Answer(panel_for=running)
    command.reply(prompts.my_cards(command.t, running.id))
    return None


@router.command("start")
def start(command: Command) -> None:
    if not command.in_private:
        greet(command, unless_recent=bool(command.payload))
        return
    link = parse_link(command.payload)
    if link is None:
        command.reply(guide.welcome(command.t, command.bot_name))
        return
    kind, table_id = link
    linked = command.work.games.get(table_id)
    if linked is None:
        raise RefusedError(Refusal.NO_SUCH_TABLE)
    if kind is Link.RECORD:
        records.send_record(command, linked)
        return
    seat = command.seat_at(linked)
    linked.require_open()
    routes.remember_route(command.work, command.person, private=True)
    routes.show_in_private(linked, seat, command.origin.thread)


def greet(context: UpdateContext, *, unless_recent: bool) -> None:
    chat, now = context.load_chat(), context.work.now
    if not (unless_recent and chat.greeted_at and abs(now - chat.greeted_at) < GREETING_SECONDS):
        chat.greeted_at = now
        context.work.chats.save(chat)
        context.reply(guide.greeting(context.t, context.bot_name))
