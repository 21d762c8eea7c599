"""A button press, from the raw query to its answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from macao_tg.delivery.panel_sender import EphemeralGrant
from macao_tg.handlers.context import Answer, PersonalReply, Tap, origin_of
from macao_tg.handlers.handler_services import HandlerServices, IsAdmin
from macao_tg.handlers.personal_replies import PersonalReplies
from macao_tg.handlers.router import Router
from macao_tg.handlers.tap_steps import run_tap
from macao_tg.handlers.updates import CallbackQuery, TappedMessage
from macao_tg.model.messages import Address
from macao_tg.model.refusals import Reason, Refusal
from macao_tg.model.table import Table
from macao_tg.screens.button_data import ButtonData, unpack
from macao_tg.screens.language import language_for, translator
from macao_tg.screens.links import Link, private_link
from macao_tg.screens.refusals import explain
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.unit_of_work import UnitOfWork

LONGEST_TOAST = 190
# A toast fades in a few seconds, so a longer text waits to be dismissed.
LONGEST_FADING_TOAST = 100
# An app gives up on an answer after about ten seconds, and its user's next tap waits for it.
SEND_WAIT_SECONDS = 2
NOTICEABLE_WAIT_SECONDS = 0.1

log = logging.getLogger(__name__)


class Taps:
    def __init__(self, services: HandlerServices, router: Router) -> None:
        self._routes = router.taps
        self._services = services
        self._personal = PersonalReplies(services)

    async def handle(self, update_id: int, query: CallbackQuery) -> dict[str, Any]:
        """Return the parameters of `answerCallbackQuery`. Every tap gets one."""
        t = translator(language_for(query.sender.language_code))
        button = unpack(query.data)
        try:
            if button and query.message:
                answer = await self._answer(update_id, query, query.message, button)
            else:
                answer = Answer(explain(t, Refusal.UNKNOWN_BUTTON))
        except StoreUnavailableError:
            raise
        except Exception:
            log.exception("The tap in update %d failed", update_id)
            answer = Answer(t("Something went wrong on my side. Please try again."))
        if answer.link:
            return {"callback_query_id": query.id, "url": answer.link}
        parameters = {
            "callback_query_id": query.id,
            "text": answer.toast[:LONGEST_TOAST],
            "show_alert": len(answer.toast) > LONGEST_FADING_TOAST,
        }
        return {name: value for name, value in parameters.items() if value}

    async def _answer(
        self, update_id: int, query: CallbackQuery, message: TappedMessage, button: ButtonData
    ) -> Answer:
        services = self._services
        origin = origin_of(message.chat, query.sender, message.thread)
        if message.ephemeral_message_id:
            address = Address(origin.chat_id, message.ephemeral_message_id, query.sender.id)
        else:
            address = Address(origin.chat_id, message.message_id)
        is_shared = origin.chat_id in services.rate_limits.shared_budgets
        should_save_calls = services.rate_limits.should_save_calls(origin.chat_id)

        def act(work: UnitOfWork, is_admin: IsAdmin, refusal: Reason | None) -> Answer:
            tap = Tap(
                work,
                origin,
                services.api.bot_name,
                is_admin,
                is_shared,
                address,
                message_age=work.now - message.date,
                is_inaccessible=not message.date,
                is_on_its_message=_has_such_a_button(message, button),
                should_save_calls=should_save_calls,
            )
            answer = run_tap(tap, self._routes[type(button)], button, refusal)
            return answer._replace(personal=tap.personal)

        answer = await services.once(update_id, origin, act) or Answer()
        grant = EphemeralGrant(origin.chat_id, origin.thread, query.sender.id, query.id)
        if table := answer.panel_for:
            if not message.date:
                grant = grant._replace(thread=table.delivery.public.thread)
            return await self._open_panel(grant, table, answer)
        return await self._show(grant, answer.personal, answer) if answer.personal else answer

    async def _open_panel(self, grant: EphemeralGrant, table: Table, answer: Answer) -> Answer:
        services = self._services
        t = translator(table.language_of(table.seat_of(grant.person_id)))

        async def send() -> Answer:
            if await services.open_panel(grant, table):
                return answer
            return Answer(link=private_link(services.api.bot_name, Link.CARDS_THIS_GAME, table.id))

        if answer.is_renewal:
            services.sends.start(grant, partial(services.open_panel, grant, table))
            return answer
        slow = t("Telegram is slow just now. Your cards will be here in a few seconds.")
        return await self._wait_for(grant, send) or Answer(slow)

    async def _show(self, grant: EphemeralGrant, reply: PersonalReply, answer: Answer) -> Answer:
        async def send() -> Answer:
            toast = await self._personal.show(grant, reply)
            return answer if toast is None else Answer(toast)

        return await self._wait_for(grant, send) or answer

    async def _wait_for(
        self, grant: EphemeralGrant, send: Callable[[], Awaitable[Answer]]
    ) -> Answer | None:
        """Start a send, and return the answer that is true to it, if it ends in time."""
        services, ended, answer = self._services, asyncio.Event(), None
        began = services.clock.monotonic()

        async def run() -> None:
            nonlocal answer
            answer = await send()
            ended.set()

        services.sends.start(grant, run)
        await services.clock.wait(ended, SEND_WAIT_SECONDS)
        has_waited = services.clock.monotonic() - began > NOTICEABLE_WAIT_SECONDS
        if has_waited and services.store.config.has_time_guards:
            # The second half of a double tap has been kept waiting too, and comes only now.
            await services.store.run(lambda w: w.recent_taps.add(grant.person_id, grant.chat_id))
        return answer


def _has_such_a_button(message: TappedMessage, button: ButtonData) -> bool:
    if message.reply_markup is None:
        return True
    rows, kind = message.reply_markup.inline_keyboard, f"{button.code}:"
    return any(shown.callback_data.startswith(kind) for row in rows for shown in row)
