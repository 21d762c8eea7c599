"""The only way that a hand reaches Telegram.

A server that does not know ephemeral messages ignores their parameter and posts in public. So
cards never travel in a send to a group: a placeholder goes first, the result must prove that it is
ephemeral, and the cards follow in an ephemeral edit, which cannot publish anything.
"""

import logging
from contextlib import suppress
from typing import Any, NamedTuple

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi, content
from macao_tg.delivery.failures import CallError, RejectedError
from macao_tg.model.messages import Address, Panel, Screen

SEND_SECONDS = 5
OLD_SERVER_SECONDS = 3600

log = logging.getLogger(__name__)


class EphemeralGrant(NamedTuple):
    """The tap or the ephemeral command that lets a bot send to this person for 15 seconds."""

    chat_id: int
    thread_id: int
    person_id: int
    callback_query_id: str | None = None
    ephemeral_message_id: int | None = None


class PostedInPublicError(RejectedError):
    pass


class PanelSender:
    def __init__(self, api: BotApi, clock: Clock) -> None:
        self._api = api
        self._clock = clock
        self._old_server_until = 0.0

    @property
    def server_is_old(self) -> bool:
        return self._clock.now() < self._old_server_until

    async def send_ephemeral(self, grant: EphemeralGrant, screen: Screen) -> Address:
        """Send a screen without cards to one person in a group."""
        receiver: dict[str, Any] = {"receiver_user_id": grant.person_id}
        reply = None
        if grant.callback_query_id:
            receiver["callback_query_id"] = grant.callback_query_id
        else:
            reply = {"ephemeral_message_id": grant.ephemeral_message_id}
        message = await self._api.call(
            "sendMessage",
            SEND_SECONDS,
            chat_id=grant.chat_id,
            message_thread_id=grant.thread_id or None,
            ephemeral_message_parameters=receiver,
            reply_parameters=reply,
            protect_content=True,
            **content(screen),
        )
        if message.get("ephemeral_message_id"):
            return Address(grant.chat_id, message["ephemeral_message_id"], grant.person_id)
        log.warning("The Bot API server has no ephemeral messages: cards go to private chat")
        self._old_server_until = self._clock.now() + OLD_SERVER_SECONDS
        with suppress(CallError):
            await self._api.delete(Address(grant.chat_id, message["message_id"]))
        raise PostedInPublicError("the server posted it in public")

    async def send(self, panel: Panel) -> Address:
        """A new message, which can only go to its owner's private chat."""
        return await self._api.send(panel.owner_id, 0, panel.secret)

    async def edit(self, address: Address, panel: Panel) -> None:
        if address.receiver_id == panel.owner_id:
            await self._api.call(
                "editEphemeralMessageText", **_ephemeral(address), **content(panel.secret)
            )
        elif address.chat_id == panel.owner_id:
            await self._api.edit(address, panel.secret)
        else:
            raise ValueError("a panel may be shown only to its owner")

    async def delete(self, address: Address) -> None:
        if address.receiver_id:
            await self._api.call("deleteEphemeralMessage", **_ephemeral(address))
        else:
            await self._api.delete(address)


def _ephemeral(address: Address) -> dict[str, Any]:
    return {
        "chat_id": address.chat_id,
        "receiver_user_id": address.receiver_id,
        "ephemeral_message_id": address.message_id,
    }
