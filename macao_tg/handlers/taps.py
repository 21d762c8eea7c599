"""A button press, from the raw query to its answer."""

import asyncio
import logging
from typing import Any

from macao_tg.delivery.panel_sender import EphemeralGrant
from macao_tg.handlers.context import Answer, Tap, origin_of
from macao_tg.handlers.handler_services import HandlerServices, IsAdmin
from macao_tg.handlers.routing import PLAYING_TAPS, TAPS, UNLIMITED_TAPS
from macao_tg.handlers.updates import CallbackQuery, TappedMessage
from macao_tg.handlers.user_rate_limit import UserRateLimit
from macao_tg.model.messages import Address
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.table import Table
from macao_tg.screens.buttons import Link, Press, parse_press, private_link
from macao_tg.screens.language import language_for, translator
from macao_tg.screens.refusals import explain
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.unit_of_work import UnitOfWork

LONGEST_TOAST = 190
# A toast fades in a few seconds, so a longer text waits to be dismissed.
LONGEST_FADING_TOAST = 100
# Where panels share the group's budget, opening one takes calls from whoever is to move.
FRUGAL_PANEL_COST = 5
# An app gives up on an answer after about ten seconds, and its user's next tap waits for it.
PANEL_WAIT_SECONDS = 2

log = logging.getLogger(__name__)


class Taps:
    def __init__(self, services: HandlerServices, group_rate: int) -> None:
        self._services = services
        self._rate_limit = UserRateLimit(services.clock, 0.3 * group_rate, burst=0.75 * group_rate)

    async def handle(self, update_id: int, query: CallbackQuery) -> dict[str, Any]:
        """Return the parameters of `answerCallbackQuery`. Every tap gets one."""
        t = translator(language_for(query.sender.language_code))
        press = parse_press(query.data)
        try:
            if press and query.message:
                answer = await self._answer(update_id, query, query.message, press)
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
        self, update_id: int, query: CallbackQuery, message: TappedMessage, press: Press
    ) -> Answer:
        services = self._services
        origin = origin_of(message.chat, query.sender, message.thread)
        if message.ephemeral_message_id:
            address = Address(origin.chat_id, message.ephemeral_message_id, query.sender.id)
        else:
            address = Address(origin.chat_id, message.message_id)
        is_rate_limited = self._rate_limit.is_spent(origin)

        def act(work: UnitOfWork, is_admin: IsAdmin) -> Answer:
            tap = Tap(
                work,
                origin,
                services.api.bot_name,
                is_admin,
                press,
                address,
                message_age=work.now - message.date,
                is_inaccessible=not message.date,
                is_on_its_message=_has_such_a_button(message, press),
                is_rate_limited=is_rate_limited,
                shared_budget=services.rate_limits.shared_budget,
            )
            return _act(tap)

        answer = await services.once(update_id, origin, act) or Answer(is_free=True)
        if not answer.is_free:
            is_costly = answer.panel_for and services.rate_limits.shared_budget
            self._rate_limit.spend(origin, FRUGAL_PANEL_COST if is_costly else 1)
        if table := answer.panel_for:
            thread = origin.thread if message.date else table.thread
            grant = EphemeralGrant(table.chat_id, thread, query.sender.id, query.id)
            return await self._open_panel(grant, table, answer)
        return answer

    async def _open_panel(self, grant: EphemeralGrant, table: Table, answer: Answer) -> Answer:
        """Start the send, and make the answer true to what came of it."""
        services, ended, is_open = self._services, asyncio.Event(), False

        async def send() -> None:
            nonlocal is_open
            is_open = await services.open_panel(grant, table)
            ended.set()

        services.sends.start(grant, send)
        if answer.is_renewal:
            return answer
        await services.clock.wait(ended, PANEL_WAIT_SECONDS)
        if not ended.is_set():
            t = translator(table.language)
            return Answer(t("Telegram is slow just now. Your cards will be here in a few seconds."))
        link = private_link(services.api.bot_name, Link.CARDS, table.id)
        return answer if is_open else Answer(link=link)


def _act(tap: Tap) -> Answer:
    try:
        if tap.is_rate_limited and tap.press.action not in UNLIMITED_TAPS:
            raise RefusedError(Refusal.TOO_FAST)
        if tap.press.action not in PLAYING_TAPS:
            tap.work.directory.rename(tap.person)
        return TAPS[tap.press.action](tap)
    except RefusedError as refused:
        return Answer(explain(tap.t, refused.reason), is_free=not tap.work.games.changed)


def _has_such_a_button(message: TappedMessage, press: Press) -> bool:
    if message.reply_markup is None:
        return True
    rows, kind = message.reply_markup.inline_keyboard, f"{press.action}:"
    return any(button.callback_data.startswith(kind) for row in rows for button in row)
