"""What a page asks for, done by the same use cases as a tap."""

from macao_tg.card_table.frames import Json, MakeMove, Request
from macao_tg.card_table.view import rules_view
from macao_tg.model.people import Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.scene import scene_for
from macao_tg.model.seat import Seat
from macao_tg.model.table import Table
from macao_tg.screens import teaching
from macao_tg.screens.formatting import plain
from macao_tg.screens.language import translator
from macao_tg.screens.move_text import catch_outcome
from macao_tg.screens.queueing import place_in_queue, request_outcome
from macao_tg.services import (
    calling,
    lobby,
    lobby_calls,
    members,
    new_lobby,
    next_deal,
    play,
    queueing,
    quitting,
    solo,
    stepping_away,
)
from macao_tg.store.unit_of_work import UnitOfWork


def find_table(work: UnitOfWork, person: Person, table_id: int | None) -> Table:
    """Without an id, as from the bot's profile, it is the open game that needs them most."""
    if table_id is not None:
        return _load_seat(work, table_id, person)[0]
    tables = work.games.open_seating(person.id)
    if not tables:
        raise RefusedError(Refusal.NOT_PLAYING_ANYWHERE)
    return max(tables, key=lambda table: (table.mover is table.seat_of(person.id), table.opened_at))


def answer(frame: MakeMove | Request, table_id: int, person: Person, work: UnitOfWork) -> Json:
    """Return what the page is told once this has been committed."""
    table, seat = _load_seat(work, table_id, person)
    if isinstance(frame, MakeMove):
        play.play(work, table, seat, frame.turn, frame.move)
        return {}
    if frame.type != "rules" and not members.is_known_member(work, table, seat):
        raise RefusedError(Refusal.NOT_SEATED)
    mine = scene_for(table, seat)
    t = translator(mine.language)
    match frame.type:
        case "macao":
            calling.say_macao(work, table, seat)
        case "catch":
            return {"text": plain(catch_outcome(t, mine, calling.catch(work, table, seat)))}
        case "hint":
            move = play.suggest(table, seat)
            return {"text": plain(teaching.advice(t, move, mine.cards)), "move": str(move)}
        case "rules":
            return {"pages": rules_view(t, table.setup)}
        case "away":
            stepping_away.step_away(work, table, seat)
        case "back":
            stepping_away.come_back(table, seat)
        case "leave":
            quitting.leave(work, table, seat)
        case "leaveLobby":
            quitting.leave_without_fine(work, table, seat)
        case "stop" | "playOn":
            quitting.vote(work, table, person.id, to_stop=frame.type == "stop")
        case "start":
            lobby.start(work, table, person.id)
        case "ready":
            next_deal.set_ready(work, table, seat)
        case "deals":
            lobby.set_deals(work, table, person.id, frame.deals)
        case "rematch":
            following = _rematch(work, table, person)
            place = place_in_queue(t, following.waiting, person.id)
            return {"text": place} if place else {"tableId": following.id}
        case "decline":
            queueing.decline(work, _open_table_after(work, table) or table, person.id)
            return {"text": t("All right, you sit this one out.")}
        case "tellMe" if not table.is_solo:
            is_on = lobby_calls.toggle_request(work, table.venue.chat_id, person)
            return {"text": request_outcome(t, will_be_told=is_on)}
    return {}


def _load_seat(work: UnitOfWork, table_id: int, person: Person) -> tuple[Table, Seat]:
    table = work.games.get(table_id)
    if table is None:
        raise RefusedError(Refusal.NO_SUCH_TABLE)
    if seat := table.seat_of(person.id):
        return table, seat
    raise RefusedError(Refusal.NOT_SEATED)


def _rematch(work: UnitOfWork, last: Table, person: Person) -> Table:
    chat = work.chats.get(last.venue.chat_id)
    if last.is_open or chat is None:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    table = _open_table_after(work, last)
    if last.is_solo:
        levels = [seat.level for seat in last.seats if seat.level]
        return table or solo.open_solo(work, chat, last.seats[0].slots.panel.thread, person, levels)
    if table:
        quitting.stop_if_abandoned(work, table, person.id)
    if not (table and table.is_open):
        return new_lobby.open_rematch(work, chat, last.delivery.public.thread, last, person)
    if (seat := table.seat_of(person.id)) is None or seat.presence.departure:
        lobby.join_or_wait(work, table, person)
    return table


def _open_table_after(work: UnitOfWork, last: Table) -> Table | None:
    topic = 0 if last.is_solo else last.delivery.public.thread.topic
    return work.games.open_at(last.venue.chat_id, topic)
