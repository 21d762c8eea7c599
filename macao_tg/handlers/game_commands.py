"""Commands that open a game or bring one back into sight."""

from macao_tg.handlers import private_chat
from macao_tg.handlers.context import Answer, Command, UpdateContext
from macao_tg.handlers.router import Router
from macao_tg.model.messages import Thread
from macao_tg.screens import guide, prompts
from macao_tg.screens.links import parse_link
from macao_tg.screens.private_chat import welcome
from macao_tg.services import new_lobby, quitting, routes

# Adding the bot by a link sends both a notice and a /start.
GREETING_SECONDS = 60

router = Router()


@router.command("new", "macao")
def new(command: Command) -> None:
    running = command.load_open_table()
    if command.in_private and not running:
        command.reply(welcome(command.t, command.bot_name))
        return
    if running and not command.in_private:
        quitting.stop_if_abandoned(command.work, running, command.actor.id)
    if running and running.is_open:
        table(command)
    else:
        chat, origin = command.load_chat(), command.origin
        new_lobby.open_lobby(command.work, chat, origin.thread, origin.person)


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
    if seat:
        running.note_present(seat)
        seat.slots.panel.menu = None
    if seat and seat.slots.panel.in_private and not seat.slots.panel.unreachable:
        routes.show_in_private(running, seat)
        return Answer(command.t("Your cards are in our private chat."))
    if seat and command.is_ephemeral and not command.work.config.private_only:
        is_new = routes.ask_for_cards(command.work, seat, shared_budget=command.shared_budget)
        return Answer(panel_for=running if is_new else None)
    command.reply(prompts.my_cards(command.chat_t, running.id))
    return None


@router.command("start")
def start(command: Command) -> None:
    if not command.in_private:
        greet(command, unless_recent=bool(command.payload))
    elif link := parse_link(command.payload):
        private_chat.follow_link(command, *link)
    else:
        private_chat.show_where_they_are(command)


def greet(context: UpdateContext, *, unless_recent: bool) -> None:
    chat, now = context.load_chat(), context.work.now
    if not (unless_recent and chat.greeted_at and abs(now - chat.greeted_at) < GREETING_SECONDS):
        chat.greeted_at = now
        context.work.chats.save(chat)
        context.reply(guide.greeting(context.chat_t, context.bot_name))
