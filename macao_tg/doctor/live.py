"""Settles, with a real token and a test group, what Telegram does not document."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.failures import CallError, FloodError, RejectedError
from macao_tg.delivery.panel_sender import EphemeralGrant, PanelSender
from macao_tg.errors import OperatorError
from macao_tg.handlers.dispatcher import WANTED_UPDATES
from macao_tg.intake.registration import Registration
from macao_tg.model.messages import Address, Button, Panel, Screen
from macao_tg.settings import Settings

PATIENCE_SECONDS = 180
SECOND_TAP_SECONDS = 45
EDITS = 40
UPDATES_IN_ONE_LOOK = 100
PRIVATE = ["MACAO_HANDS=private"]

Json = dict[str, Any]


class LiveCheck:
    def __init__(self, api: BotApi, settings: Settings, clock: Clock, late_seconds: int) -> None:
        self._api = api
        self._settings = settings
        self._clock = clock
        self._late_seconds = late_seconds
        self._panels = PanelSender(api, clock)
        self._began_at = int(clock.now())

    async def run(self) -> list[str]:
        """Talk the operator through it, and return the settings to use."""
        registration = Registration(self._api, self._settings, self._clock)
        await registration.identify()
        webhook = (await registration.webhook_info()).get("url")
        if webhook and webhook != self._settings.webhook_url:
            raise OperatorError(
                "this bot has another deployment's webhook: run this with that deployment's"
                " settings, or with a test bot's token."
            )
        try:
            if webhook:
                print("The webhook is off until this ends. Updates wait, and nobody is timed out.")
                await self._api.call("deleteWebhook")
            return await self._ask_questions()
        except CallError as error:
            raise OperatorError(
                f"Telegram answered “{error}”. Stop any bot that polls with this token, check that"
                " the bot may write in the group, and try again in a minute."
            ) from None
        finally:
            if webhook:
                await registration.claim_updates(take_over=False)

    async def _ask_questions(self) -> list[str]:
        grant = await self._get_a_tap()
        try:
            address = await self._panels.send_ephemeral(
                grant, self._with_button("Now tap this.", "seen")
            )
        except RejectedError as error:
            print(f"An ephemeral send works here: no ({error}).")
            return PRIVATE
        print("An ephemeral send works here: yes.")
        print("3. Tap the button in the message that only you can see. If there is none, wait.")
        if not await self._tap_on("seen", SECOND_TAP_SECONDS):
            print(
                "Your app shows it: no. Update the app and try again, if your players' are newer."
            )
            return PRIVATE
        print(f"Your app shows it: yes. Waiting {self._late_seconds} s to try a late edit.")
        await self._clock.sleep(self._late_seconds)
        try:
            await self._edit(address, "A late edit works.")
        except RejectedError as error:
            print(f"An edit after {self._late_seconds} s works: no ({error}).")
            return PRIVATE
        print(f"An edit after {self._late_seconds} s works: yes. Trying {EDITS} in one minute.")
        is_shared = await self._edits_are_limited(grant, address)
        print(f"Ephemeral edits spend the group's budget: {'yes' if is_shared else 'no'}.")
        return [
            "MACAO_HANDS=auto",
            f"MACAO_EPHEMERAL_BUDGET={'shared' if is_shared else 'separate'}",
        ]

    async def _get_a_tap(self) -> EphemeralGrant:
        name = self._api.bot_name
        print(
            f"1. Add @{name} to a test group, with no admin rights, and send there: /doctor@{name}"
        )
        message = await self._wait_for("message", self._is_our_command, PATIENCE_SECONDS)
        if message is None:
            raise OperatorError(f"no /doctor@{name} came from a group. Run this again when ready.")
        chat_id = message["chat"]["id"]
        thread_id = message["message_thread_id"] if message.get("is_topic_message") else 0
        bot = await self._api.call("getChatMember", chat_id=chat_id, user_id=self._api.bot_id)
        print(f"It is a {message['chat']['type']}, and the bot's status there is {bot['status']}.")
        await self._api.send(chat_id, thread_id, self._with_button("Checking this group.", "begin"))
        print("2. Tap the button that the bot has posted.")
        tap = await self._tap_on("begin", PATIENCE_SECONDS)
        if tap is None:
            raise OperatorError("nobody tapped the button. Run this again when ready.")
        return EphemeralGrant(chat_id, thread_id, tap["from"]["id"], tap["id"])

    async def _edits_are_limited(self, grant: EphemeralGrant, address: Address) -> bool:
        try:
            for number in range(1, EDITS + 1):
                await self._edit(address, f"Edit {number} of {EDITS}.")
                await self._clock.sleep(55 / EDITS)
            await self._api.send(grant.chat_id, grant.thread_id, Screen("The check is done."))
        except FloodError:
            return True
        return False

    async def _edit(self, address: Address, text: str) -> None:
        await self._panels.edit(address, Panel(address.receiver_id or 0, Screen(text)))

    async def _tap_on(self, step: str, seconds: float) -> Json | None:
        data = self._data(step)
        tap = await self._wait_for("callback_query", lambda tap: tap.get("data") == data, seconds)
        if tap:
            with suppress(CallError):
                await self._api.call("answerCallbackQuery", callback_query_id=tap["id"])
        return tap

    async def _wait_for(
        self, kind: str, fits: Callable[[Json], bool], seconds: float
    ) -> Json | None:
        """No update is confirmed, so those of real players are still there for the bot."""
        give_up_at = self._clock.now() + seconds
        while self._clock.now() < give_up_at:
            updates = await self._api.call("getUpdates", allowed_updates=WANTED_UPDATES)
            found: list[Json] = [u[kind] for u in updates if kind in u and fits(u[kind])]
            if found:
                return found[-1]
            if len(updates) >= UPDATES_IN_ONE_LOOK:
                raise OperatorError(
                    "too many updates are waiting: let the bot run, then try again."
                )
            await self._clock.sleep(1)
        return None

    def _is_our_command(self, message: Json) -> bool:
        is_fresh = message["date"] >= self._began_at and message["chat"]["type"] != "private"
        return bool(is_fresh and message.get("text", "").startswith("/doctor"))

    def _with_button(self, text: str, step: str) -> Screen:
        return Screen(text, ((Button("Tap me", self._data(step)),),))

    def _data(self, step: str) -> str:
        return f"doctor:{self._began_at}:{step}"
