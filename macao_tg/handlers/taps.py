"""A button press, from the raw query to its answer."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from macao_tg.delivery.panel_sender import EphemeralGrant
from macao_tg.handlers.context import Answer, Tap, origin_of
from macao_tg.handlers.handler_services import HandlerServices, IsAdmin
from macao_tg.handlers.router import Router, TapRoute
from macao_tg.handlers.updates import CallbackQuery, TappedMessage
from macao_tg.handlers.user_rate_limit import UserRateLimit
from macao_tg.model.messages import Address
from macao_tg.model.refusals import Reason, Refusal, RefusedError
from macao_tg.model.table import Table
from macao_tg.screens.button_data import ButtonData, TableButton, unpack
from macao_tg.screens.language import language_for, translator
from macao_tg.screens.links import Link, private_link
from macao_tg.screens.refusals import explain
from macao_tg.services import routes
from macao_tg.store.errors import NewerFormatError, StoreUnavailableError
from macao_tg.store.unit_of_work import UnitOfWork

LONGEST_TOAST = 190
# A toast fades in a few seconds, so a longer text waits to be dismissed.
LONGEST_FADING_TOAST = 100
# Where panels share the group's budget, opening one takes calls from whoever is to move.
SHARED_BUDGET_PANEL_COST = 5
# An app gives up on an answer after about ten seconds, and its user's next tap waits for it.
PANEL_WAIT_SECONDS = 2

log = logging.getLogger(__name__)


class Taps:
    def __init__(self, services: HandlerServices, router: Router, group_rate: int) -> None:
        self._routes = router.taps
        self._services = services
        self._rate_limit = UserRateLimit(services.clock, 0.3 * group_rate, burst=0.75 * group_rate)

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
        route, is_rate_limited = self._routes[type(button)], self._rate_limit.is_spent(origin)

        def act(work: UnitOfWork, is_admin: IsAdmin, refusal: Reason | None) -> Answer:
            tap = Tap(
                work,
                origin,
                services.api.bot_name,
                is_admin,
                address,
                message_age=work.now - message.date,
                is_inaccessible=not message.date,
                is_on_its_message=_has_such_a_button(message, button),
                shared_budget=services.rate_limits.shared_budget,
            )
            if is_rate_limited and not route.is_unlimited:
                refusal = Refusal.TOO_FAST
            if refusal:
                return _refuse(tap, route, button, refusal, may_refresh=not is_rate_limited)
            return _act(tap, route, button)

        answer = await services.once(update_id, origin, act) or Answer(is_free=True)
        if not answer.is_free:
            is_costly = answer.panel_for and services.rate_limits.shared_budget
            self._rate_limit.spend(origin, SHARED_BUDGET_PANEL_COST if is_costly else 1)
        if table := answer.panel_for:
            thread = origin.thread if message.date else table.delivery.public.thread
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


def _act(tap: Tap, route: TapRoute, button: ButtonData) -> Answer:
    if route.on_panel and isinstance(button, TableButton):
        return _after_panel_press(tap, button, route.handle(tap, button))
    _note_sender(tap)
    return route.handle(tap, button)


def _refuse(
    tap: Tap, route: TapRoute, button: ButtonData, reason: Reason, *, may_refresh: bool
) -> Answer:
    """What outlives a refusal: the sender's name, that the group is alive, and a true panel."""
    _note_sender(tap)
    if isinstance(button, TableButton):
        with suppress(RefusedError):
            table, seat = tap.load_seat(button)
            if route.on_panel and may_refresh and table.is_open:
                seat.panel.refreshes += 1
                return _after_panel_press(tap, button, Answer(explain(tap.t, reason)))
    return Answer(explain(tap.t, reason), is_free=True)


def _note_sender(tap: Tap) -> None:
    with suppress(NewerFormatError):
        tap.load_chat()
    if tap.origin.person:
        tap.work.people.rename(tap.person)


def _after_panel_press(tap: Tap, button: TableButton, answer: Answer) -> Answer:
    table, seat = tap.load_seat(button)
    if not tap.message.receiver_id:
        return answer
    routes.note_panel_press(tap.work, seat)
    is_forgotten = tap.message != seat.panel.address
    if (is_forgotten or answer.is_renewal) and table.is_open and not seat.panel.in_private:
        return answer._replace(panel_for=table, is_renewal=True)
    return answer


def _has_such_a_button(message: TappedMessage, button: ButtonData) -> bool:
    if message.reply_markup is None:
        return True
    rows, kind = message.reply_markup.inline_keyboard, f"{button.code}:"
    return any(shown.callback_data.startswith(kind) for row in rows for shown in row)
