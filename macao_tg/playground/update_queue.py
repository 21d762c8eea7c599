"""Updates on their way to the bot, by webhook or by getUpdates, with Telegram's retries."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import aiohttp

from macao_tg.playground.errors import ApiError
from macao_tg.playground.faults import Fault, Faults
from macao_tg.playground.state import Json, TelegramState
from macao_tg.tasks import Tasks

TAP_LIFETIME = 150
UPDATE_LIFETIME = 86_400


@dataclass(eq=False)
class Delivery:
    update: Json
    expires_at: float
    done: asyncio.Event = field(default_factory=asyncio.Event)
    is_acknowledged: bool = False


class UpdateQueue:
    def __init__(
        self, state: TelegramState, faults: Faults, on_response: Callable[[Json], None]
    ) -> None:
        self.url = ""
        self.secret = ""
        self.allowed: list[str] = []
        self.last_error: Json = {}
        self.retry_delays: tuple[float, ...] = (0, 2, 4, 8, 16, 32, 60)
        self._state = state
        self._faults = faults
        self._on_response = on_response
        self._queues: dict[object, deque[Delivery]] = {}
        self._arrived = asyncio.Event()
        self._tasks = Tasks("courier")
        self._session = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(60))

    @property
    def pending(self) -> int:
        return sum(map(len, self._queues.values()))

    async def close(self) -> None:
        await self._tasks.finish(0)
        await self._session.close()

    def send(self, kind: str, payload: Json) -> Delivery:
        return self.deliver({"update_id": self._state.new_id(), kind: payload})

    def deliver(self, update: Json) -> Delivery:
        """Queue an update. One queue has one in flight; different queues race each other."""
        kind = next(key for key in update if key != "update_id")
        is_tap = kind == "callback_query"
        delivery = Delivery(update, self._now + (TAP_LIFETIME if is_tap else UPDATE_LIFETIME))
        if kind not in self.allowed and (self.allowed or kind == "chat_member"):
            delivery.done.set()
            return delivery
        key = (kind.removeprefix("edited_"), update[kind]["from" if is_tap else "chat"]["id"])
        self._queues.setdefault(key, deque()).append(delivery)
        self._arrived.set()
        if self.url:
            self._tasks.start(key, partial(self._drain, key))
        return delivery

    def set_webhook(self, url: str) -> None:
        self.url = url
        for key in self._queues if url else ():
            self._tasks.start(key, partial(self._drain, key))

    async def get_updates(self, offset: int, seconds: float) -> list[Json]:
        if self.url:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        for key, queue in list(self._queues.items()):
            while queue and queue[0].update["update_id"] < offset:
                self._finish(key, acknowledged=True)
        if not self._queues and seconds:
            self._arrived.clear()
            await self._state.clock.wait(self._arrived, seconds)
        updates = [delivery.update for queue in self._queues.values() for delivery in queue]
        return sorted(updates, key=lambda update: update["update_id"])[:100]

    @property
    def _now(self) -> float:
        return self._state.clock.now()

    async def _drain(self, key: object) -> None:
        failures = 0
        while self.url and key in self._queues:
            delivery = self._queues[key][0]
            if self._faults.strikes(Fault.LATE_UPDATE):
                await self._state.clock.sleep(self._faults.chance.uniform(0, 0.3))
            if await self._post(delivery.update):
                failures = 0
                self._finish(key, acknowledged=True)
                if self._faults.strikes(Fault.REPEATED_UPDATE):
                    self.deliver(delivery.update)
                continue
            delay = self.retry_delays[min(failures, len(self.retry_delays) - 1)]
            failures += 1
            if self._now + delay > delivery.expires_at:
                self._finish(key, acknowledged=False)
            else:
                await self._state.clock.sleep(delay)

    def _finish(self, key: object, *, acknowledged: bool) -> None:
        delivery = self._queues[key].popleft()
        if not self._queues[key]:
            del self._queues[key]
        delivery.is_acknowledged = acknowledged
        delivery.done.set()

    async def _post(self, update: Json) -> bool:
        headers = {"X-Telegram-Bot-Api-Secret-Token": self.secret} if self.secret else {}
        try:
            async with self._session.post(
                self.url, json=update, headers=headers, allow_redirects=False
            ) as response:
                if 200 <= response.status < 300:
                    if response.content_type == "application/json":
                        with suppress(ApiError):  # Such a call fails in silence.
                            self._on_response(await response.json())
                    return True
                error = f"Wrong response from the webhook: {response.status} {response.reason}"
        except (aiohttp.ClientError, TimeoutError):
            error = "Connection refused"
        self.last_error = {"last_error_date": int(self._now), "last_error_message": error}
        return False
