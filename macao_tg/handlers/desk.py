"""What commands, taps and news share: one transaction, taken once, and the ephemeral send."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.budgets import Budgets
from macao_tg.delivery.failures import CallError, FloodError
from macao_tg.delivery.hands import Hands, Trigger
from macao_tg.handlers.visit import Origin
from macao_tg.model.messages import Address, Screen
from macao_tg.model.people import is_private
from macao_tg.model.table import Table
from macao_tg.screens.language import translator
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.store import Store
from macao_tg.store.work import Work
from macao_tg.tables import postings

log = logging.getLogger(__name__)
T = TypeVar("T")


@dataclass
class Desk:
    store: Store
    clock: Clock
    api: BotApi
    hands: Hands
    budgets: Budgets

    async def once(self, update_id: int, job: Callable[[Work], T]) -> T | None:
        """Run the job, unless this update has been handled before."""

        def unless_seen(work: Work) -> T | None:
            is_new = work.bookkeeping.is_new_update(self.api.bot_id, update_id)
            return job(work) if is_new else None

        return await self.store.run(unless_seen)

    async def is_admin(self, origin: Origin) -> bool:
        if origin.person is None or is_private(origin.chat_id):
            return False
        return await self.api.is_admin(origin.chat_id, origin.person.id)

    async def open_panel(self, trigger: Trigger, table: Table) -> bool:
        """Send a placeholder for the painter to fill with cards. False if none can be sent."""
        t = translator(table.language)
        address = await self.whisper(trigger, t("🃏 One moment… If no cards come, tap My cards."))
        if address:
            with suppress(StoreUnavailableError):
                await self.store.run(
                    partial(postings.whispered, table_id=table.id, address=address)
                )
        return address is not None

    async def whisper(self, trigger: Trigger, text: str) -> Address | None:
        if self.hands.server_is_old:
            return None
        # It must make Telegram's 15 seconds, so it takes its turn without waiting for it.
        self.budgets.pace(trigger.chat_id, ephemeral=True).reserve(self.clock.now())
        try:
            return await self.hands.whisper(trigger, Screen(text))
        except FloodError as flood:
            await self.budgets.flooded(trigger.chat_id, flood.retry_after, ephemeral=True)
        except CallError as error:
            log.info("An ephemeral message could not be sent: %s", error)
        return None
