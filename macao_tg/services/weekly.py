"""A group's weekly game. It is the only time that the bot writes unasked."""

from datetime import datetime

from macao_tg.model.actions import Actor
from macao_tg.model.messages import Thread
from macao_tg.model.people import Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import Table
from macao_tg.model.weekly import WEEK, Recap, Weekly
from macao_tg.services.groups import members
from macao_tg.services.lobby import opening
from macao_tg.services.messages import news
from macao_tg.store.unit_of_work import UnitOfWork

MOST_NAMES = 20
ROUNDED_TO_MINUTES = 15
LATEST_SECONDS = 30 * 60
EMPTY_WEEKS_TO_END = 2
BEST_SHOWN = 3


def toggle_name(work: UnitOfWork, table: Table, person: Person) -> datetime | None:
    """Return when the next is, if their name is now down. The first name sets the hour."""
    chat_id, zone = table.venue.chat_id, work.config.zone
    weekly, named = work.weekly.get(chat_id), work.weekly.people(chat_id)
    if any(other.id == person.id for other in named):
        work.weekly.remove_person(chat_id, person.id)
        return None
    if len(named) >= MOST_NAMES:
        raise RefusedError(Refusal.TOO_MANY_TO_TELL)
    if not (weekly and named):
        began = datetime.fromtimestamp(table.opened_at, zone)
        began = began.replace(minute=began.minute - began.minute % ROUNDED_TO_MINUTES)
        weekly = Weekly(chat_id, opening.thread_of(table).topic, f"{began:%Y-%m-%dT%H:%M}")
        weekly.move_on(work.now, zone)
        work.weekly.save(weekly)
    work.weekly.add_person(chat_id, person.id)
    return datetime.fromtimestamp(weekly.due_at, zone)


def schedule(work: UnitOfWork, chat_id: int) -> tuple[datetime, list[Person]]:
    weekly, named = work.weekly.get(chat_id), work.weekly.people(chat_id)
    if not (weekly and named):
        raise RefusedError(Refusal.NO_WEEKLY)
    return datetime.fromtimestamp(weekly.due_at, work.config.zone), named


def end(work: UnitOfWork, chat_id: int, actor: Actor) -> None:
    members.require_admin(actor)
    work.weekly.end(chat_id)


def open_if_due(work: UnitOfWork, chat_id: int) -> tuple[Table, Recap] | None:
    weekly, named = work.weekly.get(chat_id), work.weekly.people(chat_id)
    if weekly is None or weekly.due_at > work.now:
        return None
    is_wanted = named and weekly.empty_weeks < EMPTY_WEEKS_TO_END
    if not (is_wanted and members.is_allowed(work, chat_id)):
        work.weekly.end(chat_id)
        return None
    is_late, thread, opened = work.now - weekly.due_at > LATEST_SECONDS, Thread(weekly.topic), None
    weekly.move_on(work.now, work.config.zone)
    if not is_late and opening.open_tables_at(work, chat_id, thread):
        weekly.empty_weeks = 0  # They have come already.
    elif not is_late and (chat := work.chats.get(chat_id)):
        weekly.empty_weeks += 1
        table = opening.open_lobby(work, chat, thread, None)
        table.lobby.is_weekly = True
        named = [person for person in named if person not in table.lobby.invited]
        table.lobby.invited += named
        news.invited(work, table, named)
        opened = table, _recap(work, chat_id)
    work.weekly.save(weekly)
    return opened


def _recap(work: UnitOfWork, chat_id: int) -> Recap:
    since = work.now - WEEK.total_seconds()
    best = work.results.best_since(chat_id, since, BEST_SHOWN)
    return Recap(work.results.games_since(chat_id, since), best)
