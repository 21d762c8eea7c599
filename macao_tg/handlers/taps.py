"""A button press, from the raw query to its answer."""

import logging
from typing import Any

from telegram import Chat, User

from macao_tg.delivery.failures import TransientError
from macao_tg.delivery.panel_sender import EphemeralGrant
from macao_tg.handlers.context import Answer, Tap, origin_of
from macao_tg.handlers.handler_services import HandlerServices
from macao_tg.handlers.routing import ADMIN_TAPS, PLAYING_TAPS, TAPS, UNLIMITED_TAPS
from macao_tg.handlers.user_rate_limit import UserRateLimit
from macao_tg.model.messages import Address
from macao_tg.model.refusals import Refusal, RefusedError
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

log = logging.getLogger(__name__)


class Taps:
    def __init__(self, services: HandlerServices, group_rate: int) -> None:
        self._services = services
        self._rate_limit = UserRateLimit(services.clock, 0.3 * group_rate, burst=0.75 * group_rate)

    async def handle(self, update_id: int, raw: dict[str, Any]) -> dict[str, Any]:
        """Return the parameters of `answerCallbackQuery`. Every tap gets one."""
        try:
            answer = await self._answer(update_id, raw)
        except (StoreUnavailableError, TransientError):
            raise
        except Exception:
            log.exception("The tap in update %d failed", update_id)
            t = translator(language_for(raw["from"].get("language_code")))
            answer = Answer(t("Something went wrong on my side. Please try again."))
        parameters = {
            "callback_query_id": raw["id"],
            "text": answer.toast[:LONGEST_TOAST],
            "url": answer.link,
            "show_alert": len(answer.toast) > LONGEST_FADING_TOAST and not answer.link,
        }
        return {name: value for name, value in parameters.items() if value}

    async def _answer(self, update_id: int, raw: dict[str, Any]) -> Answer:
        services, whole, user = self._services, raw.get("message"), User.de_json(raw["from"])
        press = parse_press(raw.get("data", ""))
        if press is None or whole is None:
            return Answer(
                explain(translator(language_for(user.language_code)), Refusal.UNKNOWN_BUTTON)
            )
        # The tapped message is read as it came: building the library's object for it is slow.
        topic = whole.get("message_thread_id") if whole.get("is_topic_message") else None
        origin = origin_of(Chat.de_json(whole["chat"]), user, topic)
        if ephemeral_id := whole.get("ephemeral_message_id"):
            address = Address(origin.chat_id, ephemeral_id, user.id)
        else:
            address = Address(origin.chat_id, whole["message_id"])
        is_rate_limited = self._rate_limit.is_spent(origin)
        is_admin = (
            press.action in ADMIN_TAPS and not is_rate_limited and await services.is_admin(origin)
        )

        def act(work: UnitOfWork) -> Answer:
            tap = Tap(
                work,
                origin,
                services.api.bot_name,
                is_admin,
                press,
                address,
                message_age=work.now - whole["date"],
                is_on_its_message=_has_such_a_button(whole, press),
                is_rate_limited=is_rate_limited,
                shared_budget=services.rate_limits.shared_budget,
            )
            return _act(tap)

        answer = await services.once(update_id, act) or Answer(is_free=True)
        if not answer.is_free:
            is_costly = answer.panel_for and services.rate_limits.shared_budget
            self._rate_limit.spend(origin, FRUGAL_PANEL_COST if is_costly else 1)
        if table := answer.panel_for:
            grant = EphemeralGrant(table.chat_id, table.thread_id, user.id, raw["id"])
            if not await services.open_panel(grant, table) and not answer.is_renewal:
                t = translator(table.language)
                toast = t("Your cards are in our private chat.")
                return Answer(toast, private_link(services.api.bot_name, Link.CARDS, table.id))
        return answer


def _act(tap: Tap) -> Answer:
    try:
        if tap.is_rate_limited and tap.press.action not in UNLIMITED_TAPS:
            raise RefusedError(Refusal.TOO_FAST)
        if tap.press.action not in PLAYING_TAPS:
            tap.work.directory.rename(tap.person)
        return TAPS[tap.press.action](tap)
    except RefusedError as refused:
        return Answer(explain(tap.t, refused.reason), is_free=not tap.work.games.changed)


def _has_such_a_button(message: dict[str, Any], press: Press) -> bool:
    if "reply_markup" not in message:
        return True
    rows = message["reply_markup"].get("inline_keyboard", ())
    kind = f"{press.action}:"
    return any(button.get("callback_data", "").startswith(kind) for row in rows for button in row)
