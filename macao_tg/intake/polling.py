"""Long polling, for a bot with no public address. An update is confirmed only once committed."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.failures import CallError
from macao_tg.handlers.dispatcher import WANTED_UPDATES, Dispatcher, TryAgainError

POLL_SECONDS = 25
RETRY_SECONDS = 2

log = logging.getLogger(__name__)


class Poller:
    def __init__(self, api: BotApi, dispatcher: Dispatcher, clock: Clock) -> None:
        self._api = api
        self._dispatcher = dispatcher
        self._clock = clock

    async def run(self) -> None:
        offset = None
        while True:
            try:
                updates = await self._api.call(
                    "getUpdates",
                    POLL_SECONDS + 10,
                    offset=offset,
                    timeout=POLL_SECONDS,
                    allowed_updates=WANTED_UPDATES,
                )
            except CallError as error:
                log.warning("Polling failed: %s", error)
                await self._clock.sleep(max(error.retry_after, RETRY_SECONDS))
                continue
            queues: dict[object, list[dict[str, Any]]] = {}
            for update in updates:
                queues.setdefault(_chat_of(update), []).append(update)
            await asyncio.gather(*map(self._handle_in_order, queues.values()))
            # Ids start afresh after a quiet week, so an offset is used only to confirm a batch.
            offset = updates[-1]["update_id"] + 1 if updates else None

    async def _handle_in_order(self, updates: list[dict[str, Any]]) -> None:
        for update in updates:
            if answer := await self._handle(update):
                with suppress(CallError):
                    await self._api.call("answerCallbackQuery", **answer)

    async def _handle(self, update: dict[str, Any]) -> dict[str, Any] | None:
        while True:
            try:
                return await self._dispatcher.handle(update)
            except TryAgainError:
                await self._clock.sleep(RETRY_SECONDS)


def _chat_of(update: dict[str, Any]) -> object:
    for part in update.values():
        if isinstance(part, dict):
            return (part.get("message") or part).get("chat", {}).get("id")
    return None
