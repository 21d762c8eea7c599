"""Keeping the bot to the groups that its operator has listed."""

from macao_tg.model.people import Chat, is_private
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.store.unit_of_work import UnitOfWork


def is_allowed(work: UnitOfWork, chat_id: int) -> bool:
    """A private chat is, once its person has taken a seat in an allowed group."""
    listed = work.config.allowed_groups
    if listed is None or chat_id in listed:
        return True
    groups = work.chats.with_their_supergroups(listed)
    return work.games.has_seated(chat_id, groups) if is_private(chat_id) else chat_id in groups


def admit_new_game(work: UnitOfWork, chat: Chat) -> None:
    if not is_allowed(work, chat.id):
        raise RefusedError(Refusal.MEMBERS_ONLY if is_private(chat.id) else Refusal.OTHER_GROUP)
    if chat.turned_away_at:
        chat.turned_away_at = None  # If it is taken off the list again, it is told again.
        work.chats.save(chat)


def turn_away(work: UnitOfWork, chat_id: int) -> bool:
    """True the first time, when the group should be told."""
    chat = work.chats.get(chat_id, lock=True)
    if chat is None or chat.turned_away_at:
        return False
    chat.turned_away_at = work.now
    work.chats.save(chat)
    return True
