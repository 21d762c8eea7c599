"""Mentioning people when a lobby opens: those invited to it, and those who asked to be told."""

from collections.abc import Sequence

from macao_tg.model.delivery import MENTIONS_A_MESSAGE
from macao_tg.model.messages import LobbyCall, OutboxMessage
from macao_tg.model.people import Person
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import Table
from macao_tg.services.members import require_welcome
from macao_tg.store.unit_of_work import UnitOfWork

MOST_REQUESTS = 20


def toggle_request(work: UnitOfWork, chat_id: int, person: Person) -> bool:
    """Ask to be told of the group's next lobby, or take that back. True if they will be told."""
    asked = [other.id for other in work.lobby_requests.of(chat_id)]
    if person.id in asked:
        work.lobby_requests.remove(chat_id, person.id)
        return False
    require_welcome(work, chat_id, person.id)
    if len(asked) >= MOST_REQUESTS:
        raise RefusedError(Refusal.TOO_MANY_TO_TELL)
    work.people.save(work.people.profile(person))
    work.lobby_requests.add(chat_id, person.id)
    return True


def announce(work: UnitOfWork, table: Table, opener: Person | None) -> None:
    """A request is answered once, so that opening lobbies cannot pester anyone."""
    invited = [
        person for person in table.require_lobby().invited if not opener or person.id != opener.id
    ]
    known = {person.id for person in (*invited, opener) if person}
    if asked := work.lobby_requests.of(table.venue.chat_id):
        work.lobby_requests.remove(table.venue.chat_id, *(person.id for person in asked))
    mention(work, table, invited, others=[person for person in asked if person.id not in known])


def mention(
    work: UnitOfWork, table: Table, invited: Sequence[Person], others: Sequence[Person] = ()
) -> None:
    """The lobby itself mentions as many of the invited as it can, and replies mention the rest."""
    room = MENTIONS_A_MESSAGE - len(table.delivery.unsent_mentions)
    if in_lobby := invited[:room]:
        table.delivery.repost(*(person.id for person in in_lobby))
    rest, thread = (*invited[room:], *others), table.delivery.public.thread
    for start in range(0, len(rest), MENTIONS_A_MESSAGE):
        call = LobbyCall(table.id, table.language, rest[start : start + MENTIONS_A_MESSAGE])
        work.outbox.add(
            OutboxMessage(table.venue.chat_id, thread.topic, call, reply_to=thread.reply_to)
        )
