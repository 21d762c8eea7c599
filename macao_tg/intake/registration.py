"""Telling Telegram about this deployment: who we are, where updates go, which commands exist."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.failures import (
    BadTokenError,
    CallError,
    RejectedError,
    TransientError,
)
from macao_tg.errors import OperatorError
from macao_tg.handlers.dispatcher import WANTED_UPDATES
from macao_tg.screens.guide import GROUP_MENU, PRIVATE_MENU
from macao_tg.screens.language import LANGUAGE_NAMES, translator
from macao_tg.settings import Settings

RETRY_DELAYS = (0.25, 0.5, 1, 2)

log = logging.getLogger(__name__)


class Registration:
    def __init__(self, api: BotApi, settings: Settings, clock: Clock) -> None:
        self._api = api
        self._settings = settings
        self._clock = clock

    async def identify(self) -> None:
        try:
            await self._insist(self._api.identify)
        except RejectedError:
            raise OperatorError(
                f"no such bot at {self._settings.api_url}: check MACAO_BOT_TOKEN and MACAO_API_URL."
            ) from None

    async def claim_updates(self, *, take_over: bool) -> None:
        ours, theirs = self._settings.webhook_url, (await self.webhook_info()).get("url")
        elsewhere = urlsplit(theirs).hostname if theirs and theirs != ours else None
        if elsewhere and not ours and not take_over:
            raise OperatorError(
                f"this bot has a webhook at {elsewhere}, and polling would take its updates:"
                " set MACAO_PUBLIC_URL, or run `macao-tg run --take-over` if that one is retired."
            )
        self._api.uses_webhook = bool(ours)
        if elsewhere:
            log.warning("Taking over this bot's updates from its webhook at %s", elsewhere)
        try:
            if ours:
                secret = self._settings.secret
                await self._call(
                    "setWebhook", url=ours, secret_token=secret, allowed_updates=WANTED_UPDATES
                )
            elif theirs:
                await self._call("deleteWebhook")
        except RejectedError as error:
            raise OperatorError(f"Telegram refused MACAO_PUBLIC_URL: {error}.") from None

    async def webhook_info(self) -> dict[str, Any]:
        info: dict[str, Any] = await self._call("getWebhookInfo")
        return info

    async def set_menus(self) -> None:
        """The bot works without its menus, so a failure here is only logged."""
        scopes = {"all_group_chats": GROUP_MENU, "all_private_chats": PRIVATE_MENU}
        try:
            for language in LANGUAGE_NAMES:
                for scope, menu in scopes.items():
                    await self._call(
                        "setMyCommands",
                        commands=_commands(menu, language),
                        scope={"type": scope},
                        language_code=None if language == "en" else language,
                    )
        except (CallError, OperatorError) as error:
            log.warning("The command menus could not be set: %s", error)

    async def _call(self, method: str, **parameters: Any) -> Any:
        return await self._insist(partial(self._api.call, method, **parameters))

    async def _insist(self, call: Callable[[], Awaitable[Any]]) -> Any:
        delays = iter(RETRY_DELAYS)
        while True:
            try:
                return await call()
            except BadTokenError:
                raise OperatorError(
                    "Telegram rejected MACAO_BOT_TOKEN: copy it again from @BotFather."
                ) from None
            except TransientError as error:
                delay = next(delays, None)
                if delay is None:
                    raise OperatorError(
                        f"cannot reach Telegram at {self._settings.api_url} ({error}):"
                        " check the network and MACAO_API_URL."
                    ) from None
                # Replicas that start together all call setWebhook, which allows one a second.
                await self._clock.sleep(delay + error.retry_after)


def _commands(menu: dict[str, str], language: str) -> list[dict[str, Any]]:
    t = translator(language)
    return [
        {"command": name, "description": t(description)}
        | ({"is_ephemeral": True} if name == "hand" and menu is GROUP_MENU else {})
        for name, description in menu.items()
    ]
