"""What commands, taps and news share: one transaction, taken once, and the ephemeral send."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.chat_rate_limits import ChatRateLimits
from macao_tg.delivery.failures import CallError, FloodError
from macao_tg.delivery.panel_sender import EphemeralGrant, PanelSender
from macao_tg.handlers.context import Origin
from macao_tg.model.messages import Address, Screen
from macao_tg.model.people import is_private
from macao_tg.model.table import Table
from macao_tg.screens.language import translator
from macao_tg.services import postings
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.store import Store
from macao_tg.store.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)
T = TypeVar("T")


@dataclass
class HandlerServices:
    store: Store
    clock: Clock
    api: BotApi
    panels: PanelSender
    rate_limits: ChatRateLimits

    async def once(self, update_id: int, job: Callable[[UnitOfWork], T]) -> T | None:
        """Run the job, unless this update has been handled before."""

        def unless_seen(work: UnitOfWork) -> T | None:
            is_new = work.bookkeeping.is_new_update(self.api.bot_id, update_id)
            return job(work) if is_new else None

        return await self.store.run(unless_seen)

    async def is_admin(self, origin: Origin) -> bool:
        if origin.person is None or is_private(origin.chat_id):
            return False
        return await self.api.is_admin(origin.chat_id, origin.person.id)

    async def open_panel(self, grant: EphemeralGrant, table: Table) -> bool:
        """Send a placeholder for the painter to fill with cards. False if none can be sent."""
        t = translator(table.language)
        address = await self.send_ephemeral(
            grant, t("🃏 One moment… If no cards come, tap My cards.")
        )
        if address:
            with suppress(StoreUnavailableError):
                await self.store.run(
                    partial(postings.ephemeral_sent, table_id=table.id, address=address)
                )
        return address is not None

    async def send_ephemeral(self, grant: EphemeralGrant, text: str) -> Address | None:
        if self.panels.server_is_old:
            return None
        # It must make Telegram's 15 seconds, so it takes its turn without waiting for it.
        self.rate_limits.bucket(grant.chat_id, ephemeral=True).reserve(self.clock.now())
        try:
            return await self.panels.send_ephemeral(grant, Screen(text))
        except FloodError as flood:
            await self.rate_limits.flooded(grant.chat_id, flood.retry_after, ephemeral=True)
        except CallError as error:
            log.info("An ephemeral message could not be sent: %s", error)
        return None
