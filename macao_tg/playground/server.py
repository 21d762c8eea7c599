"""The stand-in's Bot API, served over HTTP on loopback."""

import json
import re
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

from aiohttp import web

from macao_tg.clock import Clock
from macao_tg.playground.content import utf16_length
from macao_tg.playground.errors import ApiError, bad_request, too_many_requests
from macao_tg.playground.faults import Fault, Faults
from macao_tg.playground.limits import FloodLimits
from macao_tg.playground.messaging import QUERY_TOO_OLD, TRIGGER_SECONDS, Messaging
from macao_tg.playground.state import Json, TelegramState, User
from macao_tg.playground.update_queue import UpdateQueue
from macao_tg.serving import serving

LOOPBACK = "127.0.0.1"
TOKEN = "4242:stand-in-token-that-opens-nothing"


class StandIn:
    def __init__(self, clock: Clock) -> None:
        self.url = ""
        self.state = TelegramState(clock)
        self.faults = Faults()
        self.limits = FloodLimits(clock)
        self.messaging = messaging = Messaging(self.state, self.limits, self.faults)
        self.updates = UpdateQueue(self.state, self.faults, self._answer_from_webhook)
        self.calls: Counter[str] = Counter()
        self.refusals: Counter[str] = Counter()
        """By description, without the faults that were injected."""
        self._methods: dict[str, Callable[[Json], Any]] = {
            "getMe": lambda _: self.state.bot.as_json(),
            "setWebhook": self._set_webhook,
            "deleteWebhook": lambda _: self._set_webhook({"url": ""}),
            "getWebhookInfo": self._get_webhook_info,
            "setMyCommands": self._set_my_commands,
            "getChatMember": self._get_chat_member,
            "getChatAdministrators": self._get_chat_administrators,
            "answerCallbackQuery": self._answer_callback_query,
            "sendMessage": messaging.send_message,
            "sendDocument": messaging.send_document,
            "editMessageText": messaging.edit_message_text,
            "deleteMessage": messaging.delete_message,
            "editEphemeralMessageText": messaging.edit_ephemeral_message_text,
            "deleteEphemeralMessage": messaging.delete_ephemeral_message,
        }

    def bot_settings(self, port: int, database_url: str) -> dict[str, str]:
        """The settings that join a bot to this stand-in by webhook."""
        return {
            "bot_token": TOKEN,
            "api_url": self.url,
            "public_url": f"http://{LOOPBACK}:{port}",
            "host": LOOPBACK,
            "port": str(port),
            "database_url": database_url,
        }

    async def handle(self, request: web.Request) -> web.Response:
        method = request.match_info["method"]
        if request.match_info["token"] != TOKEN:
            return _failure(ApiError(401, "Unauthorized"))
        call = await _parameters(request)
        self.calls[method] += 1
        if self.faults.strikes(Fault.FLOOD, method):
            return _failure(too_many_requests(1))
        if self.faults.strikes(Fault.SERVER_ERROR, method):
            return _failure(ApiError(500, "Internal Server Error: restart"))
        try:
            result = await self._call(method, call)
        except ApiError as error:
            self.refusals[str(error)] += 1
            return _failure(error)
        if self.faults.strikes(Fault.NO_ANSWER, method) and request.transport:
            await self.state.clock.sleep(self.faults.hang_seconds)
            if request.transport:
                request.transport.abort()
        return web.json_response({"ok": True, "result": result})

    async def _call(self, method: str, call: Json) -> Any:
        if method == "getUpdates":
            self.updates.allowed = call.get("allowed_updates", self.updates.allowed)
            return await self.updates.get_updates(call.get("offset", 0), call.get("timeout", 0))
        if method not in self._methods:
            raise ApiError(404, "Not Found: method not found")
        return self._methods[method](call)

    def _answer_from_webhook(self, call: Json) -> None:
        if call.get("method") == "answerCallbackQuery":
            self._answer_callback_query(call)

    def _set_webhook(self, call: Json) -> bool:
        secret = call.get("secret_token", "")
        if len(secret) > 256:
            raise bad_request("secret token is too long")
        if not re.fullmatch(r"[\w-]*", secret, re.ASCII):
            raise bad_request("secret token contains unallowed characters")
        if call["url"] and urlsplit(call["url"]).hostname not in (LOOPBACK, "localhost"):
            raise bad_request("bad webhook: the stand-in delivers only to loopback")
        self.updates.secret = secret
        self.updates.allowed = call.get("allowed_updates", self.updates.allowed)
        self.updates.set_webhook(call["url"])
        return True

    def _get_webhook_info(self, call: Json) -> Json:
        updates = self.updates
        info = {"url": updates.url, "pending_update_count": updates.pending}
        return info | {"has_custom_certificate": False} | updates.last_error

    def _set_my_commands(self, call: Json) -> bool:
        for entry in call["commands"]:
            if not re.fullmatch("[a-z0-9_]{1,32}", entry["command"]):
                raise bad_request("BOT_COMMAND_INVALID")
            if not 1 <= len(entry["description"]) <= 256:
                raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
        scope = call.get("scope", {}).get("type", "default")
        self.state.menus[scope, call.get("language_code", "")] = call["commands"]
        return True

    def _get_chat_member(self, call: Json) -> Json:
        chat, user = self.messaging.chat(call), self.state.users.get(call["user_id"])
        if call["user_id"] == self.state.bot.id:
            return _member(self.state.bot, chat.bot_status)
        # Telegram promises an answer only to a bot that is an admin, so others get none here.
        if user is None or chat.bot_status != "administrator":
            raise bad_request("member not found")
        if user in chat.admins:
            return _member(user, "administrator")
        return _member(user, "member" if user in chat.members else "left")

    def _get_chat_administrators(self, call: Json) -> list[Json]:
        return [_member(admin, "administrator") for admin in self.messaging.chat(call).admins]

    def _answer_callback_query(self, call: Json) -> bool:
        query = self.state.queries.get(call["callback_query_id"])
        is_late = query and self.state.clock.now() - query.at > TRIGGER_SECONDS
        if query is None or is_late or query.answer is not None:
            raise bad_request(QUERY_TOO_OLD)
        if utf16_length(call.get("text", "")) > 200:
            raise bad_request("MESSAGE_TOO_LONG")
        own_link = f"https://t.me/{self.state.bot.username}?start="
        if "url" in call and not re.fullmatch(re.escape(own_link) + r"[\w-]{1,64}", call["url"]):
            raise bad_request("URL_INVALID")
        query.answer = call
        return True


@asynccontextmanager
async def running_stand_in(clock: Clock) -> AsyncIterator[StandIn]:
    stand_in = StandIn(clock)
    app = web.Application()
    app.router.add_route("*", "/bot{token}/{method}", stand_in.handle)
    try:
        async with serving(app, LOOPBACK, 0, "free a port", drain_seconds=0.1) as port:
            stand_in.url = f"http://{LOOPBACK}:{port}"
            yield stand_in
    finally:
        await stand_in.updates.close()


async def _parameters(request: web.Request) -> Json:
    if request.content_type == "application/json":
        parameters: Json = await request.json()
        return parameters
    form = {**request.query, **await request.post()}
    return {name: _form_value(name, value) for name, value in form.items()}


def _form_value(name: str, value: Any) -> Any:
    if isinstance(value, web.FileField):
        return value.filename, value.file.read()
    if name in ("text", "caption", "callback_query_id", "secret_token"):
        return value
    try:
        return json.loads(value)
    except ValueError:
        return value


def _member(user: User, status: str) -> Json:
    return {"user": user.as_json(), "status": status}


def _failure(error: ApiError) -> web.Response:
    return web.json_response(error.body, status=error.code)
