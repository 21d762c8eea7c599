"""The Bot API, as far as the bot uses it. Every call goes through `BotApi.call`."""

import re
import warnings
from datetime import timedelta
from typing import Any

from telegram import Bot, InputFile
from telegram import error as ptb
from telegram.warnings import PTBUserWarning

from macao_tg.delivery.failures import (
    BadTokenError,
    CallError,
    FloodError,
    ForbiddenError,
    MigratedError,
    MutedError,
    RejectedError,
    TransientError,
)
from macao_tg.delivery.transport import AiohttpRequest
from macao_tg.metrics import Metrics
from macao_tg.model.messages import Address, Screen

_MUTED = re.compile("rights|write.access|write_forbidden|restricted", re.IGNORECASE)
_FORBIDDEN = re.compile("topic_closed|thread not found|chat not found", re.IGNORECASE)


class BotApi:
    def __init__(self, token: str, api_url: str, metrics: Metrics) -> None:
        # Calls are made by name because that skips building objects nobody reads.
        warnings.filterwarnings("ignore", "Please use 'Bot|.*retry_after", PTBUserWarning)
        self._request = AiohttpRequest()
        self._bot = Bot(
            token, f"{api_url}/bot", request=self._request, get_updates_request=self._request
        )
        self._metrics = metrics
        self.bot_id = int(token.partition(":")[0])
        self.usernames: list[str] = []
        self.uses_webhook = False

    @property
    def bot_name(self) -> str:
        return self.usernames[0]

    async def identify(self) -> None:
        me = await self.call("getMe")
        self.usernames = [me["username"], *me.get("active_usernames", ())]

    async def aclose(self) -> None:
        await self._request.shutdown()

    async def call(self, method: str, within: float | None = None, /, **parameters: Any) -> Any:
        try:
            result = await self._bot.do_api_request(method, parameters, read_timeout=within)
        except ptb.TelegramError as error:
            failure = _classify(error)
            self._metrics.calls.labels(method, _outcome(failure)).inc()
            raise failure from None
        self._metrics.calls.labels(method, "ok").inc()
        return result

    async def send(self, chat_id: int, thread_id: int, screen: Screen) -> Address:
        where = {"chat_id": chat_id, "message_thread_id": thread_id or None}
        message = await self.call("sendMessage", **where, **content(screen))
        return Address(chat_id, message["message_id"])

    async def send_file(self, chat_id: int, name: str, text: str, caption: Screen) -> None:
        document = InputFile(text.encode(), filename=name)
        await self.call(
            "sendDocument",
            chat_id=chat_id,
            document=document,
            caption=caption.text,
            parse_mode="HTML",
        )

    async def edit(self, address: Address, screen: Screen) -> None:
        where = {"chat_id": address.chat_id, "message_id": address.message_id}
        try:
            await self.call("editMessageText", **where, **content(screen))
        except RejectedError as error:
            if "not modified" not in str(error).lower():
                raise

    async def delete(self, address: Address) -> None:
        await self.call("deleteMessage", chat_id=address.chat_id, message_id=address.message_id)

    async def is_admin(self, chat_id: int, user_id: int) -> bool:
        try:
            member = await self.call("getChatMember", chat_id=chat_id, user_id=user_id)
        except RejectedError:
            # Asking about one member is sure to work only for a bot that is an admin itself.
            return user_id in await self._admins(chat_id)
        return member["status"] in ("creator", "administrator")

    async def _admins(self, chat_id: int) -> list[int]:
        try:
            admins = await self.call("getChatAdministrators", chat_id=chat_id)
        except RejectedError:
            return []
        return [admin["user"]["id"] for admin in admins]


def content(screen: Screen) -> dict[str, Any]:
    """A screen as the parameters of a send or an edit."""
    rows = [
        [
            {"text": label}
            | ({"url": url} if url else {"callback_data": data})
            | ({"style": style} if style else {})
            for label, data, url, style in row
        ]
        for row in screen.keyboard
    ]
    return {
        "text": screen.text,
        "parse_mode": "HTML",
        "reply_markup": {"inline_keyboard": rows} if rows else None,
    }


def _classify(error: ptb.TelegramError) -> CallError:
    if isinstance(error, ptb.RetryAfter):
        wait = error.retry_after
        return FloodError(wait.total_seconds() if isinstance(wait, timedelta) else wait)
    if isinstance(error, ptb.ChatMigrated):
        return MigratedError(error.new_chat_id)
    if isinstance(error, ptb.Forbidden):
        return ForbiddenError(error.message)
    if isinstance(error, ptb.BadRequest):
        if _MUTED.search(error.message):
            return MutedError(error.message)
        return (ForbiddenError if _FORBIDDEN.search(error.message) else RejectedError)(
            error.message
        )
    if isinstance(error, ptb.InvalidToken):
        # The library reports both 401 and 404 so. A 404 means a server without that method.
        if "not found" in str(error.__cause__).lower():
            return RejectedError("the server does not know this method")
        return BadTokenError("Telegram rejected the token")
    return TransientError(error.message[:100])


def _outcome(failure: CallError) -> str:
    if isinstance(failure, FloodError):
        return "flood"
    return "failed" if isinstance(failure, TransientError) else "rejected"
