"""A group's weekly game. It is the only time that the bot writes unasked."""

from datetime import datetime

from macao_tg.model.actions import Actor
from macao_tg.model.messages import Thread
from macao_tg.model.people import Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import Phase, Table
from macao_tg.model.weekly import WEEK, Recap, Weekly
from macao_tg.services.groups import members
from macao_tg.services.lobby import opening
from macao_tg.services.messages import news
from macao_tg.store.unit_of_work import UnitOfWork

MOST_NAMES = 20
ROUNDED_TO_MINUTES = 15
LATEST_SECONDS = 30 * 60
BEST_SHOWN = 3


def add_name(work: UnitOfWork, table: Table, person: Person) -> datetime:
    """Return when the next is. The first name sets the hour."""
    chat_id, zone = table.venue.chat_id, work.config.zone
    if (weekly := _current(work, chat_id)) is None:
        began = datetime.fromtimestamp(table.first_opened_at, zone)
        began = began.replace(minute=began.minute - began.minute % ROUNDED_TO_MINUTES)
        weekly = Weekly(chat_id, opening.thread_of(table).topic, f"{began:%Y-%m-%dT%H:%M}")
        weekly.move_on(work.now, zone)
    if sum(other.id != person.id for other in work.weekly.people(chat_id)) >= MOST_NAMES:
        raise RefusedError(Refusal.TOO_MANY_TO_TELL)
    weekly.empty_weeks = 0
    work.weekly.save(weekly)
    work.weekly.add_person(chat_id, person.id)
    return datetime.fromtimestamp(weekly.due_at, zone)


def schedule(work: UnitOfWork, chat_id: int) -> tuple[datetime, list[Person]]:
    if (weekly := _current(work, chat_id)) is None:
        raise RefusedError(Refusal.NO_WEEKLY)
    return datetime.fromtimestamp(weekly.due_at, work.config.zone), work.weekly.people(chat_id)


def end(work: UnitOfWork, chat_id: int, actor: Actor) -> None:
    members.require_admin(actor)
    work.weekly.end(chat_id)


def open_if_due(work: UnitOfWork, chat_id: int) -> tuple[Table, Recap] | None:
    weekly = _current(work, chat_id)
    if weekly is None or weekly.due_at > work.now:
        return None
    is_late, thread = work.now - weekly.due_at > LATEST_SECONDS, Thread(weekly.topic)
    weekly.move_on(work.now, work.config.zone)
    table = None
    if not is_late:
        named, here = work.weekly.people(chat_id), opening.open_tables_at(work, chat_id, thread)
        absent = [person for person in named if not any(t.is_busy(person.id) for t in here)]
        weekly.empty_weeks = weekly.empty_weeks + 1 if absent == named else 0
        if absent and (table := _lobby_for(work, chat_id, thread, here)):
            lobby = table.lobby
            guests = [p for p in absent if p not in lobby.invited and p.id not in lobby.banned]
            lobby.invited += guests
            news.invited(work, table, guests)
    work.weekly.save(weekly)
    return (table, _recap(work, chat_id)) if table else None


def _current(work: UnitOfWork, chat_id: int) -> Weekly | None:
    """One that nobody wants any more is ended."""
    if (weekly := work.weekly.get(chat_id)) is None:
        return None
    is_wanted = work.weekly.people(chat_id) and not weekly.has_lapsed(work.now)
    if is_wanted and members.is_allowed(work, chat_id):
        return weekly
    work.weekly.end(chat_id)
    return None


def _lobby_for(work: UnitOfWork, chat_id: int, thread: Thread, here: list[Table]) -> Table | None:
    """One that is open already, or else a new one, unless both tables are playing."""
    if lobbies := [table for table in here if table.phase is Phase.LOBBY]:
        return lobbies[0]
    if len(here) > 1 or (chat := work.chats.get(chat_id)) is None:
        return None
    return opening.open_lobby(work, chat, thread, None, beside=here[0] if here else None)


def _recap(work: UnitOfWork, chat_id: int) -> Recap:
    since = work.now - WEEK.total_seconds()
    best = work.results.best_since(chat_id, since, BEST_SHOWN)
    return Recap(work.results.games_since(chat_id, since), best)
