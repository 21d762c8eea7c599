"""Forgetting a person, and who may have a game's record."""

import secrets

from macao_tg.model.messages import Slot
from macao_tg.model.people import Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import Phase, Table
from macao_tg.services import quitting
from macao_tg.store.unit_of_work import UnitOfWork


def forget(work: UnitOfWork, person_id: int) -> None:
    """Leave their games, and give their past seats to a nameless id that leads to nobody."""
    nobody = Person(-(2**52) - secrets.randbits(51), "")
    for table in work.games.all_naming(person_id):
        if table.is_solo:
            work.games.erase(table)
            continue
        was_open = table.is_open
        seat = table.seat_of(person_id)
        if seat and quitting.can_leave(table, seat):
            quitting.leave(work, table, seat)
        if seat:
            seat.person, seat.panel, seat.in_private = nobody, Slot(), False
        table.invited = [person for person in table.invited if person.id != person_id]
        table.mentions = [mentioned for mentioned in table.mentions if mentioned != person_id]
        table.litter = [a for a in table.litter if person_id not in (a.chat_id, a.receiver_id)]
        work.games.save(table, resync=was_open)
    work.results.reassign(person_id, nobody.id)
    work.directory.erase(person_id)


def require_player(table: Table, person_id: int) -> None:
    """A record shows every hand, so it goes only to a player of a finished game."""
    if table.phase is not Phase.FINISHED or table.seat_of(person_id) is None:
        raise RefusedError(Refusal.NOT_YOUR_RECORD)
