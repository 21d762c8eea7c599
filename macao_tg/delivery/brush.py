"""One chore carried out: the call, and the record of what came of it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.failures import BarredError, MigratedError, MutedError, RejectedError
from macao_tg.delivery.hands import Hands
from macao_tg.delivery.plan import Chore
from macao_tg.model.messages import Address, Panel
from macao_tg.model.table import Table
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.store import Store
from macao_tg.store.work import Work
from macao_tg.tables import groups, postings

log = logging.getLogger(__name__)


class Brush:
    """Its methods deal with every lasting failure, and raise only `PassingError`."""

    def __init__(self, api: BotApi, hands: Hands, store: Store, clock: Clock) -> None:
        self._api = api
        self._hands = hands
        self._store = store
        self._clock = clock

    async def draw(self, table: Table, chore: Chore) -> Address | None:
        """Return the message that now shows the chore's screen, if any does."""
        try:
            if chore.is_send:
                return await self._send(table, chore)
            return await self._edit(chore)
        except MigratedError as moved:
            news = partial(groups.migrate, old_id=table.chat_id, new_id=moved.new_chat_id)
            await self._insist(news)
        except RejectedError as error:
            log.info("A screen of game %d was refused: %s", table.id, error)
            is_barred = chore.is_send or (isinstance(error, BarredError) and not chore.is_ephemeral)
            outcome = postings.barred if is_barred else postings.lost
            await self._note(table, chore, partial(outcome, address=chore.slot.address))
        return None

    async def sweep(self, table: Table) -> None:
        for address in table.litter:
            with suppress(RejectedError):
                await self._hands.delete(address)
        await self._insist(partial(postings.swept, table_id=table.id, addresses=table.litter))

    async def _send(self, table: Table, chore: Chore) -> Address:
        try:
            if isinstance(chore.content, Panel):
                address = await self._hands.send(chore.content)
            else:
                address = await self._api.send(table.chat_id, table.thread_id, chore.content)
        except MutedError:
            if chore.owner or not chore.slot.address:
                raise
            # A muted bot may still edit, which keeps the game going.
            address = await self._edit(chore)
        posted = partial(postings.posted, address=address, serial=chore.slot.wanted)
        await self._note(table, chore, posted)
        return address

    async def _edit(self, chore: Chore) -> Address:
        address = chore.slot.address
        assert address, "only a message that exists is edited"
        if isinstance(chore.content, Panel):
            await self._hands.edit(address, chore.content)
        else:
            await self._api.edit(address, chore.content)
        return address

    async def _note(self, table: Table, chore: Chore, outcome: Callable[..., None]) -> None:
        await self._insist(partial(outcome, table_id=table.id, owner=chore.owner))

    async def _insist(self, job: Callable[[Work], None]) -> None:
        """Wait for the database rather than forget a sent message and send it again."""
        while True:
            try:
                return await self._store.run(job)
            except StoreUnavailableError:
                await self._clock.sleep(1)
