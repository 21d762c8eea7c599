"""What commands, taps and chat events share: one transaction, and the ephemeral send."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NoReturn, TypeVar

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.failures import CallError, RejectedError
from macao_tg.delivery.panel_sender import EphemeralGrant, PanelSender
from macao_tg.delivery.rate_limits import RateLimits
from macao_tg.handlers.admins import Admins
from macao_tg.handlers.context import Origin
from macao_tg.model.messages import Address, Screen, Thread
from macao_tg.model.refusals import Reason, Refusal, RefusedError
from macao_tg.model.scene import CardTableLinks
from macao_tg.model.table import Table
from macao_tg.screens.prompts import placeholder
from macao_tg.services.messages import postings
from macao_tg.services.series import deals
from macao_tg.store.store import Store
from macao_tg.store.unit_of_work import UnitOfWork
from macao_tg.tasks import Tasks

log = logging.getLogger(__name__)
T = TypeVar("T")
IsAdmin = Callable[[], bool]
Job = Callable[[UnitOfWork, IsAdmin, Reason | None], T]


class _AskTelegramError(Exception):
    """The use case must know whether its sender is an admin, so it is undone and run again."""


@dataclass
class HandlerServices:
    store: Store
    clock: Clock
    api: BotApi
    admins: Admins
    panels: PanelSender
    rate_limits: RateLimits
    card_table: CardTableLinks | None = None
    sends: Tasks = field(default_factory=lambda: Tasks("ephemeral"))
    """Telegram may hold an ephemeral send for seconds, so it goes on after its update's answer."""

    async def once(self, update_id: int, origin: Origin, job: Job[T]) -> T | None:
        """Run the job, unless this update has been handled before.

        A refusal undoes the job. It then runs in a new transaction, given the reason, to do only
        what must outlive a refusal.
        """

        async def run(is_admin: IsAdmin, refusal: Reason | None = None) -> T | None:
            def unless_seen(work: UnitOfWork) -> T | None:
                is_new = work.seen_updates.add(self.api.bot_id, update_id)
                return job(work, is_admin, refusal) if is_new else None

            return await self.store.run(unless_seen)

        try:
            with suppress(_AskTelegramError):
                return await run(_not_yet_known)
            answer = await self.admins.includes(origin.chat_id, origin.person_id or 0)
            return await run(_unknown if answer is None else lambda: answer)
        except RefusedError as refused:
            return await run(_unknown, refused.reason)

    async def open_panel(self, grant: EphemeralGrant, table: Table) -> bool:
        """Send a placeholder that the table's sync fills with cards. False if none can be sent."""
        if address := await self.send_ephemeral(grant, placeholder(table, grant.person_id)):
            await self.store.change_table(
                table.id,
                lambda work, stored: postings.ephemeral_sent(
                    deals.current_deal(work, stored), address
                ),
            )
        return address is not None

    async def send_ephemeral(self, grant: EphemeralGrant, screen: Screen) -> Address | None:
        if self.panels.server_is_old:
            return None
        self.rate_limits.spend_ephemeral(grant.chat_id)
        try:
            async with self.rate_limits.observing(grant.chat_id, is_send=True, ephemeral=True):
                return await self.panels.send_ephemeral(grant, screen)
        except CallError as error:
            # Unlike other sends, it cannot ignore a deleted message that it should reply to.
            if isinstance(error, RejectedError) and grant.thread.reply_to:
                return await self.send_ephemeral(grant._replace(thread=Thread()), screen)
            log.info("An ephemeral message could not be sent: %s", error)
            return None


def _not_yet_known() -> NoReturn:
    raise _AskTelegramError


def _unknown() -> NoReturn:
    raise RefusedError(Refusal.ADMIN_UNKNOWN)
