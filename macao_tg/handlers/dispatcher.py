"""Where every update enters, whether it came by webhook or by polling."""

import logging
from typing import Any

from telegram import Update

from macao_tg.delivery.failures import TransientError
from macao_tg.handlers.chat_events import chat_event_in
from macao_tg.handlers.context import UpdateContext
from macao_tg.handlers.handler_services import HandlerServices
from macao_tg.handlers.messages import Messages
from macao_tg.handlers.taps import Taps
from macao_tg.metrics import Metrics
from macao_tg.store.errors import StoreUnavailableError

WANTED_UPDATES = ["message", "callback_query", "my_chat_member", "chat_member"]

log = logging.getLogger(__name__)


class TryAgainError(Exception):
    """A passing fault. Nothing was lost, provided that the update is delivered again."""


class Dispatcher:
    def __init__(self, services: HandlerServices, group_rate: int, metrics: Metrics) -> None:
        self._services = services
        self._taps = Taps(services, group_rate)
        self._messages = Messages(services, group_rate)
        self._metrics = metrics

    async def handle(self, update: dict[str, Any]) -> dict[str, Any] | None:
        """Return the answer to a tap. An update that can never work is logged and dropped."""
        outcome = "ok"
        try:
            with self._metrics.update_seconds.time():
                return await self._route(update)
        except (StoreUnavailableError, TransientError):
            outcome = "retry"
            raise TryAgainError from None
        except Exception:
            outcome = "dropped"
            log.exception("Update %d cannot be handled", update["update_id"])
            return None
        finally:
            self._metrics.updates.labels(outcome).inc()

    async def _route(self, raw: dict[str, Any]) -> dict[str, Any] | None:
        if "callback_query" in raw:
            return await self._taps.handle(raw["update_id"], raw["callback_query"])
        update = Update.de_json(raw)
        if update.effective_chat is None or update.effective_chat.type == "channel":
            return None
        if news := chat_event_in(update):
            origin, react = news
            bot_name = self._services.api.bot_name
            await self._services.once(
                update.update_id,
                lambda work: react(UpdateContext(work, origin, bot_name, is_admin=False)),
            )
        elif update.message:
            await self._messages.handle(update.update_id, update.message)
        return None
