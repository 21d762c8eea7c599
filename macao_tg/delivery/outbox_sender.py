"""Sends the stored replies, in order within each chat and inside its budget."""

import logging
from functools import partial

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.chat_rate_limits import ChatRateLimits
from macao_tg.delivery.failures import FloodError, MigratedError, RejectedError, TransientError
from macao_tg.model.messages import Address, OutboxMessage
from macao_tg.services import groups
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.store import Store
from macao_tg.store.unit_of_work import UnitOfWork
from macao_tg.tasks import Tasks

RETRY_SECONDS = 2

log = logging.getLogger(__name__)


class OutboxSender:
    def __init__(
        self, api: BotApi, store: Store, clock: Clock, rate_limits: ChatRateLimits
    ) -> None:
        self._api = api
        self._store = store
        self._clock = clock
        self._rate_limits = rate_limits
        self._with_news: set[int] = set()
        self._tasks = Tasks("letters")

    def wake(self, chat_id: int) -> None:
        self._with_news.add(chat_id)
        self._tasks.start(chat_id, partial(self._deliver_all, chat_id))

    async def finish(self, seconds: float) -> None:
        await self._tasks.finish(seconds)

    async def _deliver_all(self, chat_id: int) -> None:
        delivered: int | None = None

        def next_letter(work: UnitOfWork) -> tuple[int, OutboxMessage] | None:
            if delivered:
                work.outbox.remove(delivered)
            return work.outbox.first(chat_id)

        while chat_id in self._with_news:
            self._with_news.discard(chat_id)
            try:
                while found := await self._store.run(next_letter):
                    delivered = found[0] if await self._deliver(found[1]) else None
            except StoreUnavailableError:
                self._with_news.add(chat_id)
                await self._clock.sleep(RETRY_SECONDS)

    async def _deliver(self, letter: OutboxMessage) -> bool:
        """True unless the letter should be tried again."""
        now, bucket = self._clock.now(), self._rate_limits.bucket(letter.chat_id)
        await self._clock.sleep(
            (bucket.reserve(now) if letter.screen else bucket.blocked_until) - now
        )
        try:
            await self._call(letter)
        except FloodError as flood:
            await self._rate_limits.flooded(letter.chat_id, flood.retry_after, ephemeral=False)
            return False
        except TransientError as error:
            log.warning("A reply waits for Telegram: %s", error)
            await self._clock.sleep(RETRY_SECONDS)
            return False
        except MigratedError as moved:
            news = partial(groups.migrate, old_id=letter.chat_id, new_id=moved.new_chat_id)
            await self._store.run(news)
            return False
        except RejectedError as error:
            log.info("A reply was refused: %s", error)
        return True

    async def _call(self, letter: OutboxMessage) -> None:
        replaced = Address(letter.chat_id, letter.replaces or 0)
        if letter.screen is None:
            await self._api.delete(replaced)
        elif letter.file:
            await self._api.send_file(letter.chat_id, *letter.file, letter.screen)
        elif letter.replaces:
            await self._api.edit(replaced, letter.screen)
        else:
            await self._api.send(letter.chat_id, letter.thread_id, letter.screen)
