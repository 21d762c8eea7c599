"""The command menus. Telegram limits how often they are set, so only changed ones are."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from telegram import BotCommand, BotCommandScope

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.failures import FloodError, RejectedError, TransientError
from macao_tg.retry import retry
from macao_tg.screens.guide import GROUP_MENU, PRIVATE_MENU
from macao_tg.screens.language import LANGUAGE_NAMES, translator

log = logging.getLogger(__name__)


async def set_menus(api: BotApi, clock: Clock) -> None:
    """The bot works without its menus, so this runs in the background and waits as it must."""
    scopes = {"all_group_chats": GROUP_MENU, "all_private_chats": PRIVATE_MENU}
    for language in LANGUAGE_NAMES:
        for scope, menu in scopes.items():
            code = None if language == "en" else language
            update = partial(_update, api, _commands(menu, language), BotCommandScope(scope), code)
            await retry(clock, update, TransientError, longest_delay=60)


async def _update(
    api: BotApi, wanted: Sequence[BotCommand], scope: BotCommandScope, language: str | None
) -> None:
    with suppress(RejectedError):
        if _compared(await api.menu(scope, language)) == _compared(wanted):
            return
    try:
        await api.set_menu(wanted, scope, language)
    except FloodError as flood:
        log.warning("The command menus will be set in %g s, as Telegram asks", flood.retry_after)
        raise
    except RejectedError as error:
        log.warning("A command menu could not be set: %s", error)


def _commands(menu: dict[str, str], language: str) -> list[BotCommand]:
    t, ephemeral = translator(language), {"hand"} if menu is GROUP_MENU else ()
    return [
        BotCommand(name, t(text), api_kwargs={"is_ephemeral": True} if name in ephemeral else None)
        for name, text in menu.items()
    ]


def _compared(commands: Sequence[BotCommand]) -> list[tuple[str, str, bool]]:
    """The library's own comparison leaves out the fields that it does not know."""
    return [(c.command, c.description, bool(c.to_dict().get("is_ephemeral"))) for c in commands]
