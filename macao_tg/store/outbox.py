"""Replies that are committed with their update and sent by the leader."""

from dataclasses import replace

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from macao_tg.model.messages import LobbyMention, OutboxMessage
from macao_tg.store.schema import outbox

KEEP_SECONDS = 600

_DOCUMENT = TypeAdapter(OutboxMessage)
_ADD = insert(outbox)
_REMOVE = delete(outbox).where(outbox.c.id == bindparam("message"))
_FIRST = (
    select(outbox.c.id, outbox.c.document)
    .where(outbox.c.chat_id == bindparam("chat"), outbox.c.written_at > bindparam("after"))
    .limit(1)
)
_OLDEST = _FIRST.order_by(outbox.c.round, outbox.c.id)
_OLDEST_EDIT_FIRST = _FIRST.order_by(outbox.c.replaces.is_(None), outbox.c.round, outbox.c.id)


class Outbox:
    def __init__(self, connection: Connection, now: float) -> None:
        self._connection = connection
        self._now = now
        self.chats_written_to: set[int] = set()

    def add(self, message: OutboxMessage, asker_id: int | None = None) -> None:
        """Queue a message, unless the same one is waiting. An edit supersedes an earlier one.

        Askers take turns: someone's second reply goes after everybody's first.
        """
        run, in_chat = self._connection.execute, outbox.c.chat_id == message.chat_id
        document = _DOCUMENT.dump_json(message).decode()
        if message.replaces and not message.receiver_id:
            run(delete(outbox).where(in_chat, outbox.c.replaces == message.replaces))
        elif run(select(outbox.c.id).where(in_chat, outbox.c.document == document)).first():
            return
        theirs = in_chat & outbox.c.asker_id.is_not_distinct_from(asker_id)
        next_round = run(select(func.max(outbox.c.round) + 1).where(theirs)).scalar() or 0
        row = {"chat_id": message.chat_id, "replaces": message.replaces, "written_at": self._now}
        run(_ADD, row | {"document": document, "asker_id": asker_id, "round": next_round})
        self.chats_written_to.add(message.chat_id)

    def first(self, chat_id: int, *, edits_first: bool) -> tuple[int, OutboxMessage] | None:
        where = {"chat": chat_id, "after": self._now - KEEP_SECONDS}
        row = self._connection.execute(
            _OLDEST_EDIT_FIRST if edits_first else _OLDEST, where
        ).first()
        if row is None:
            return None
        return row.id, replace(_DOCUMENT.validate_json(row.document), chat_id=chat_id)

    def remove(self, message_id: int) -> None:
        self._connection.execute(_REMOVE, {"message": message_id})

    def erase_mentions(self, person_id: int) -> None:
        """Take a person out of the lobby mentions that have not been sent."""
        may_name = select(outbox).where(outbox.c.document.contains(str(person_id)))
        for row in self._connection.execute(may_name.with_for_update()).all():
            message = _DOCUMENT.validate_json(row.document)
            if not isinstance(call := message.screen, LobbyMention):
                continue
            if others := tuple(person for person in call.people if person.id != person_id):
                message = replace(message, screen=replace(call, people=others))
                rewrite = update(outbox).values(document=_DOCUMENT.dump_json(message).decode())
                self._connection.execute(rewrite.where(outbox.c.id == row.id))
            else:
                self.remove(row.id)

    def waiting_chats(self) -> list[int]:
        return list(self._connection.scalars(select(outbox.c.chat_id).distinct()))

    def readdress(self, old_chat_id: int, new_chat_id: int) -> None:
        """Edits are dropped: their message ids mean nothing in the new chat."""
        in_old = outbox.c.chat_id == old_chat_id
        self._connection.execute(delete(outbox).where(in_old, outbox.c.replaces.is_not(None)))
        self._connection.execute(update(outbox).where(in_old).values(chat_id=new_chat_id))
        self.chats_written_to.add(new_chat_id)

    def prune(self) -> None:
        too_late = outbox.c.written_at <= self._now - KEEP_SECONDS
        self._connection.execute(delete(outbox).where(too_late))
