"""Who is a group's admin. Asking takes a call to Telegram, which may be slow or refused."""

from contextlib import suppress
from functools import partial

from cachetools import LRUCache, TTLCache

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.failures import RejectedError, TransientError
from macao_tg.retry import retry

ASK_SECONDS = 3
PAUSE_AFTER_FAILURE_SECONDS = 5
# Only a "no" is remembered, so that someone who is no longer an admin can never act as one.
REMEMBER_SECONDS = 15


class Admins:
    def __init__(self, api: BotApi, clock: Clock) -> None:
        self._api = api
        self._clock = clock
        self._others: TTLCache[tuple[int, int], bool] = TTLCache(
            10_000, REMEMBER_SECONDS, clock.monotonic
        )
        self._paused_until: LRUCache[int, float] = LRUCache(1000)

    async def includes(self, chat_id: int, person_id: int) -> bool | None:
        """`None` if Telegram does not say in time."""
        if (chat_id, person_id) in self._others:
            return False
        if self._clock.monotonic() < self._paused_until.get(chat_id, 0):
            return None
        ask = partial(self._ask, chat_id, person_id)
        try:
            async with self._clock.timeout(ASK_SECONDS):
                is_admin = await retry(
                    self._clock, ask, TransientError, for_seconds=ASK_SECONDS - 1
                )
        except (TransientError, TimeoutError) as error:
            pause = max(getattr(error, "retry_after", 0), PAUSE_AFTER_FAILURE_SECONDS)
            self._paused_until[chat_id] = self._clock.monotonic() + pause
            return None
        if not is_admin:
            self._others[chat_id, person_id] = True
        return is_admin

    async def _ask(self, chat_id: int, person_id: int) -> bool:
        # Asking about one member is sure to work only for a bot that is an admin itself.
        with suppress(RejectedError):
            return await self._api.member_status(chat_id, person_id) in ("creator", "administrator")
        with suppress(RejectedError):
            return person_id in await self._api.admin_ids(chat_id)
        return False
