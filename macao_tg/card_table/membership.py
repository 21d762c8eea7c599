"""Whether someone with no seat is in a group, which decides if they may see its standings."""

from contextlib import suppress

from cachetools import TTLCache

from macao_tg.delivery.api.failures import CallError
from macao_tg.delivery.shared import Shared
from macao_tg.services.groups import members
from macao_tg.store.unit_of_work import UnitOfWork

ASK_SECONDS = 2
REMEMBER_SECONDS = 60
# A restricted person may be in the group or not.
_IS_IN = {"creator": True, "administrator": True, "member": True, "left": False, "kicked": False}


class Membership:
    def __init__(self, shared: Shared) -> None:
        self._shared = shared
        self._told: TTLCache[tuple[int, int], bool | None] = TTLCache(
            10_000, REMEMBER_SECONDS, shared.clock.monotonic
        )

    async def of(self, chat_id: int, person_id: int) -> bool | None:
        """`None` if it is not known. Telegram is sure to say only to a bot that is an admin."""
        told = self._told.get((chat_id, person_id))
        if (chat_id, person_id) not in self._told:
            with suppress(CallError, TimeoutError):
                async with self._shared.clock.timeout(ASK_SECONDS):
                    told = _IS_IN.get(await self._shared.api.member_status(chat_id, person_id))
            self._told[chat_id, person_id] = told

        def decide(work: UnitOfWork) -> bool | None:
            if told is False or members.why_not_welcome(work, chat_id, person_id):
                return False
            return told or members.has_played_lately(work, chat_id, person_id) or None

        return await self._shared.store.run(decide)
