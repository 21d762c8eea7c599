"""Games against the computer in private chat."""

from collections.abc import Sequence

from engine.rules import Rules
from macao_tg.computer.levels import Level
from macao_tg.model import guided
from macao_tg.model.messages import Thread
from macao_tg.model.people import Chat, Person
from macao_tg.model.table import Table
from macao_tg.services import lobby, new_lobby
from macao_tg.store.unit_of_work import UnitOfWork

TURN_SECONDS = 86_400


def open_solo(
    work: UnitOfWork, chat: Chat, thread: Thread, person: Person, levels: Sequence[Level]
) -> Table:
    table = _seat(work, chat, thread, person, levels)
    lobby.deal_cards(work, table)
    return table


def open_guided(work: UnitOfWork, chat: Chat, thread: Thread, person: Person) -> None:
    table = _seat(work, chat, thread, person, [Level.EASY])
    table.rules, table.is_guided = Rules(), True
    lobby.deal_cards(work, table, guided.DECK)


def _seat(
    work: UnitOfWork, chat: Chat, thread: Thread, person: Person, levels: Sequence[Level]
) -> Table:
    table = new_lobby.open_lobby(work, chat, thread, person)
    table.seats[0].slots.panel.thread = thread
    table.turn_seconds = TURN_SECONDS
    for level in levels:
        lobby.seat_computer(table, level)
    return table
