"""One chore carried out: the call, and the record of what came of it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.failures import ForbiddenError, MigratedError, MutedError, RejectedError
from macao_tg.delivery.panel_sender import PanelSender
from macao_tg.delivery.plan import ScreenUpdate
from macao_tg.model.messages import Address, Panel
from macao_tg.model.table import Table
from macao_tg.services import groups, postings
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.store import Store
from macao_tg.store.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)


class ScreenSender:
    """Its methods deal with every lasting failure, and raise only `PassingError`."""

    def __init__(self, api: BotApi, panels: PanelSender, store: Store, clock: Clock) -> None:
        self._api = api
        self._panels = panels
        self._store = store
        self._clock = clock

    async def draw(self, table: Table, update: ScreenUpdate) -> Address | None:
        """Return the message that now shows the chore's screen, if any does."""
        try:
            if update.is_send:
                return await self._send(table, update)
            return await self._edit(update)
        except MigratedError as moved:
            news = partial(groups.migrate, old_id=table.chat_id, new_id=moved.new_chat_id)
            await self._insist(news)
        except RejectedError as error:
            log.info("A screen of game %d was refused: %s", table.id, error)
            is_forbidden = update.is_send or (
                isinstance(error, ForbiddenError) and not update.is_ephemeral
            )
            outcome = postings.forbidden if is_forbidden else postings.lost
            await self._note(table, update, partial(outcome, address=update.slot.address))
        return None

    async def delete_replaced(self, table: Table) -> None:
        for address in table.litter:
            with suppress(RejectedError):
                await self._panels.delete(address)
        await self._insist(partial(postings.deleted, table_id=table.id, addresses=table.litter))

    async def _send(self, table: Table, update: ScreenUpdate) -> Address:
        try:
            if isinstance(update.content, Panel):
                address = await self._panels.send(update.content)
            else:
                address = await self._api.send(table.chat_id, table.thread_id, update.content)
        except MutedError:
            if update.owner or not update.slot.address:
                raise
            # A muted bot may still edit, which keeps the game going.
            address = await self._edit(update)
        posted = partial(postings.posted, address=address, serial=update.slot.wanted)
        await self._note(table, update, posted)
        return address

    async def _edit(self, update: ScreenUpdate) -> Address:
        address = update.slot.address
        assert address, "only a message that exists is edited"
        if isinstance(update.content, Panel):
            await self._panels.edit(address, update.content)
        else:
            await self._api.edit(address, update.content)
        return address

    async def _note(self, table: Table, update: ScreenUpdate, outcome: Callable[..., None]) -> None:
        await self._insist(partial(outcome, table_id=table.id, owner=update.owner))

    async def _insist(self, job: Callable[[UnitOfWork], None]) -> None:
        """Wait for the database rather than forget a sent message and send it again."""
        while True:
            try:
                return await self._store.run(job)
            except StoreUnavailableError:
                await self._clock.sleep(1)
