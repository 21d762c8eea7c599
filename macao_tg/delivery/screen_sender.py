"""One screen sent or edited, and the record of what came of it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.chat_rate_limits import ChatRateLimits
from macao_tg.delivery.failures import (
    ForbiddenError,
    MigratedError,
    MutedError,
    RejectedError,
    TopicGoneError,
)
from macao_tg.delivery.panel_sender import PanelSender
from macao_tg.delivery.plan import ScreenUpdate
from macao_tg.model.messages import Address, Panel
from macao_tg.model.table import Table
from macao_tg.services import groups, postings
from macao_tg.store.store import Store

log = logging.getLogger(__name__)


class ScreenSender:
    """Its methods deal with every lasting failure, and raise only `TransientError`."""

    def __init__(
        self, api: BotApi, panels: PanelSender, store: Store, rate_limits: ChatRateLimits
    ) -> None:
        self._api = api
        self._panels = panels
        self._store = store
        self._rate_limits = rate_limits

    async def send(self, table: Table, update: ScreenUpdate) -> Address | None:
        """Return the message that now shows the screen, if any does."""
        screen = {"table_id": table.id, "owner": update.owner}
        try:
            address = await self._send_or_edit(update)
        except MigratedError as moved:
            await self._record(groups.migrate, old_id=table.chat_id, new_id=moved.new_chat_id)
        except RejectedError as error:
            log.info("A screen of game %d was refused: %s", table.id, error)
            if isinstance(error, TopicGoneError) and update.thread.topic:
                await self._record(postings.topic_gone, **screen)
            elif update.is_send or (isinstance(error, ForbiddenError) and not update.is_ephemeral):
                await self._record(postings.forbidden, **screen, address=update.slot.address)
            else:
                await self._record(postings.lost, **screen, address=update.slot.address)
        else:
            if update.is_send:
                serial = update.slot.wanted
                await self._record(postings.posted, **screen, address=address, serial=serial)
            return address
        return None

    async def delete_replaced(self, table: Table) -> None:
        for address in table.litter:
            with suppress(RejectedError):
                await self._api.delete(address)
        await self._record(postings.deleted, table_id=table.id, addresses=table.litter)

    async def _send_or_edit(self, update: ScreenUpdate) -> Address:
        if not update.is_send:
            return await self._edit(update)
        try:
            async with self._rate_limits.observing(update.chat_id, is_send=True):
                if isinstance(update.content, Panel):
                    return await self._panels.send(update.content, update.thread)
                message = await self._api.send(update.chat_id, update.thread, update.content)
                return Address(update.chat_id, message.id)
        except MutedError:
            if update.owner or not update.slot.address:
                raise
            # A muted bot may still edit, which keeps the game going.
            return await self._edit(update)

    async def _edit(self, update: ScreenUpdate) -> Address:
        address, ephemeral = update.slot.address, update.is_ephemeral
        assert address, "only a message that exists is edited"
        async with self._rate_limits.observing(update.chat_id, is_send=False, ephemeral=ephemeral):
            if isinstance(update.content, Panel):
                await self._panels.edit(address, update.content)
            else:
                await self._api.edit(address, update.content)
        return address

    async def _record(self, outcome: Callable[..., None], **details: object) -> None:
        """Wait for the database rather than forget a sent message and send it again."""
        await self._store.run_until_done(partial(outcome, **details))
