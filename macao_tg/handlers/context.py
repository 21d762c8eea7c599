"""One update, as the handlers see it inside its transaction."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from macao_tg.handlers import updates
from macao_tg.model.messages import Address, OutboxMessage, Screen, Thread
from macao_tg.model.people import Actor, Chat, Person, is_private, is_supergroup
from macao_tg.model.refusals import Reason, Refusal, RefusedError
from macao_tg.model.scene import CardTableLinks
from macao_tg.model.seat import Seat
from macao_tg.model.table import Table
from macao_tg.screens import guide, private_chat
from macao_tg.screens.button_data import TableButton
from macao_tg.screens.language import Translator, language_for, translator
from macao_tg.screens.links import Link, private_link
from macao_tg.screens.refusals import explain
from macao_tg.services import groups
from macao_tg.store.unit_of_work import UnitOfWork


class Origin(NamedTuple):
    chat_id: int
    title: str
    is_forum: bool
    thread: Thread
    person: Person | None
    """`None` for an anonymous admin or a channel."""
    language: str

    @property
    def person_id(self) -> int | None:
        return self.person.id if self.person else None


class PersonalReply(NamedTuple):
    """A screen for the tapper alone, in a group."""

    t: Translator
    screen: Screen | None
    replaces: Address | None


class Answer(NamedTuple):
    """What remains to be done once the transaction has committed."""

    toast: str = ""
    link: str | None = None
    """A link to open instead. The apps ignore the link of an answer that also has a text."""
    panel_for: Table | None = None
    """Open an ephemeral panel for this table."""
    is_renewal: bool = False
    """The player has a working panel, so a failure to open the new one does not matter."""
    personal: PersonalReply | None = None
    is_free: bool = False
    """It does not count against the sender's rate limit."""


@dataclass
class UpdateContext:
    work: UnitOfWork
    origin: Origin
    bot_name: str
    is_admin: Callable[[], bool]
    shared_budget: bool
    _language: str = field(init=False)
    """That of the table or chat last loaded, and until then the sender's."""
    _seat: Seat | None = field(init=False, default=None)
    """The sender's, at the open table last loaded."""

    def __post_init__(self) -> None:
        self._language = self.origin.language

    @property
    def t(self) -> Translator:
        """For whoever reads the answer to this kind of update."""
        return self.chat_t

    @property
    def chat_t(self) -> Translator:
        """For everyone in this chat."""
        return self.own_t if self.in_private else translator(self._language)

    @property
    def own_t(self) -> Translator:
        """For the sender alone."""
        if seat := self._seat:
            own = seat.own_language
        elif person := self.origin.person:
            own = self.work.chats.language_chosen_by(person.id) or person.app_language
        else:
            own = ""
        return translator(own or self._language)

    @property
    def in_private(self) -> bool:
        return is_private(self.origin.chat_id)

    @property
    def person(self) -> Person:
        if self.origin.person is None:
            raise RefusedError(Refusal.ANONYMOUS)
        return self.origin.person

    @property
    def actor(self) -> Actor:
        return Actor(self.origin.person, lambda: not self.in_private and self.is_admin())

    def load_chat(self) -> Chat:
        origin = self.origin
        chat = groups.chat_for(self.work, origin.chat_id, origin.title, origin.language)
        self.origin, self._language = origin._replace(chat_id=chat.id), chat.language
        return chat

    def load_open_table(self) -> Table | None:
        """The game of this chat or topic. Of several whose topics are gone, the sender's own."""
        origin, games = self.origin, self.work.games
        topic = origin.thread.topic if origin.is_forum else 0
        here = [
            table
            for table in games.open_in(origin.chat_id)
            if not origin.is_forum
            or topic in (table.group and table.group.topic, table.delivery.public.thread.topic)
        ]
        here.sort(key=lambda table: table.seat_of(origin.person_id) is None)
        # The list leaves out a newer release's game. Asking for that one game is refused.
        table = here[0] if here else games.open_at(origin.chat_id, topic)
        return table and self._update_from_origin(table)

    def note_sender(self) -> None:
        if person := self.origin.person:
            self.work.people.rename(person)
            self.work.former_members.remove(self.origin.chat_id, person.id)

    def note_language_of(self, table: Table) -> None:
        self._language = table.language

    def seat_at(self, table: Table) -> Seat:
        if seat := table.seat_of(self.person.id):
            return seat
        raise RefusedError(Refusal.NOT_SEATED)

    def reply(self, screen: Screen | str) -> None:
        screen = Screen(screen) if isinstance(screen, str) else screen
        self.work.outbox.add(
            reply_in(self.origin.chat_id, self.origin.thread, screen), self.origin.person_id
        )

    def spelled(self, command: str) -> str:
        """A command as it must be typed here: in a group a bare one may never arrive."""
        name, space, payload = command.partition(" ")
        return f"/{command}" if self.in_private else f"/{name}@{self.bot_name}{space}{payload}"

    def link(self, kind: Link, table: Table) -> str:
        return private_link(self.bot_name, kind, table.id)

    def _update_from_origin(self, table: Table) -> Table:
        """Take in what this update proves: its sender's name, and the group's kind and health."""
        seat = table.seat_of(self.origin.person_id)
        if table.is_open and seat:
            person, self._seat = self.person, seat
            # Telegram leaves the language out of some updates.
            language = person.app_language or seat.person.app_language
            if seat.person != person or language != seat.person.app_language:
                self.work.people.rename(person)
                seat.person = replace(person, app_language=language)
        if table.is_open and not self.in_private:
            self._language = table.language
            is_whole_chat = not (self.origin.is_forum or table.delivery.public.thread.reply_to)
            table.delivery.chatter.is_countable = (
                is_supergroup(table.venue.chat_id) and is_whole_chat
            )
            if table.delivery.public.thread.topic and not self.origin.is_forum:
                groups.move_to_main_chat(self.work, table)
            groups.set_reachable(self.work, table, True)
        return table


@dataclass
class Command(UpdateContext):
    payload: str
    is_ephemeral: bool
    replied_to: Person | None
    card_table: CardTableLinks | None

    @property
    def t(self) -> Translator:
        return self.own_t if self.is_ephemeral else self.chat_t

    def load_tables(self) -> list[Table]:
        """The game that a command is about: this chat's, or in private all of the sender's."""
        if self.in_private:
            seating = self.work.games.open_seating(self.person.id)
            tables = [self._update_from_origin(table) for table in seating]
        else:
            tables = list(filter(None, [self.load_open_table()]))
        if not tables:
            raise RefusedError(Refusal.NO_GAME)
        return tables

    def explain(self, reason: Reason) -> Answer:
        sentence = explain(self.t, reason)
        if self.is_ephemeral:
            return Answer(sentence)
        if reason is not Refusal.NO_GAME:
            self.reply(sentence)
        elif self.in_private:
            self.reply(Screen(sentence, private_chat.welcome(self.t, self.bot_name).keyboard))
        else:
            self.reply(Screen(sentence, ((guide.new_game_button(self.t),),)))
        return Answer()


@dataclass
class Tap(UpdateContext):
    message: Address
    message_age: float
    is_inaccessible: bool
    """Telegram no longer says what the message holds, or in which topic it is."""
    is_on_its_message: bool
    """False if the tapped message has no button of this kind, so the data was forged."""
    should_save_calls: bool
    """The group's budget, or the whole bot's, has no room for reposts and renewals."""
    personal: PersonalReply | None = None

    @property
    def t(self) -> Translator:
        return self.own_t

    @property
    def message_t(self) -> Translator:
        """For those who see the tapped message."""
        return self.own_t if self.message.receiver_id else self.chat_t

    def load_table(self, button: TableButton) -> Table:
        """A button is real only in its table's chat and in its players' private chats."""
        table = self.work.games.get(button.table_id)
        is_mine = table and self.in_private and table.seat_of(self.person.id)
        if table is None or not (is_mine or table.venue.chat_id == self.message.chat_id):
            raise RefusedError(Refusal.NO_SUCH_TABLE)
        if table.is_open:
            self._language = table.language
        if self.is_inaccessible and not self.in_private:
            self.origin = self.origin._replace(thread=table.delivery.public.thread)
        return self._update_from_origin(table)

    def load_seat(self, button: TableButton) -> tuple[Table, Seat]:
        table = self.load_table(button)
        return table, self.seat_at(table)

    def require_owner(self, owner_id: int) -> None:
        if owner_id != self.person.id:
            raise RefusedError(Refusal.NOT_YOUR_BUTTON)

    def replace_message(self, screen: Screen | None) -> None:
        """Edit the tapped reply, or delete it."""
        if not self.is_on_its_message:
            return
        if self.message.receiver_id:
            self.personal = PersonalReply(self.t, screen, self.message)
        else:
            self.work.outbox.add(OutboxMessage.replacing(self.message, screen), self.person.id)

    def show(self, screen: Screen, *, or_command: str, instead: bool = False) -> Answer:
        """Show the tapper a screen, perhaps instead of the tapped one."""
        replaces = self.message if instead and self.is_on_its_message else None
        if not self.in_private:
            self.personal = PersonalReply(self.t, screen, replaces)
        elif replaces:
            self.replace_message(screen)
        else:
            self.reply(screen)
        if self.in_private or self.message.receiver_id:
            return Answer()
        # An old app shows no ephemeral messages, and nothing tells us so.
        command = self.spelled(or_command)
        return Answer(self.t("Only you see it. Nothing there? Send {command}", command=command))


def reply_in(chat_id: int, thread: Thread, screen: Screen) -> OutboxMessage:
    return OutboxMessage(chat_id, thread.topic, screen, reply_to=thread.reply_to)


def origin_of(
    chat: updates.Chat, user: updates.User | None, thread: Thread | None = None
) -> Origin:
    return Origin(
        chat_id=chat.id,
        title=chat.title,
        is_forum=chat.is_forum,
        thread=thread or Thread(),
        person=user.person if user else None,
        language=language_for(user.language_code if user else ""),
    )
