"""The descriptions on the bot's profile, where its operator has written none."""

import logging
from functools import partial

from macao_tg.clock import Clock
from macao_tg.delivery.bot_api import BotApi
from macao_tg.delivery.failures import RejectedError, TransientError
from macao_tg.retry import retry
from macao_tg.screens.guide import DESCRIPTION, SHORT_DESCRIPTION
from macao_tg.screens.language import LANGUAGE_NAMES, translator

log = logging.getLogger(__name__)


async def set_descriptions(api: BotApi, clock: Clock) -> None:
    for english, is_short in ((DESCRIPTION, False), (SHORT_DESCRIPTION, True)):
        update = partial(_update, api, english, is_short=is_short)
        try:
            await retry(clock, update, TransientError, longest_delay=60)
        except RejectedError as error:
            log.warning("The bot's description could not be set: %s", error)


async def _update(api: BotApi, english: str, *, is_short: bool) -> None:
    """A language's own text hides the default, so ours are withdrawn if the operator sets one.

    The Bot API does not say whether a language with no text reads as empty or as the default.
    This works with either.
    """
    default = await api.description("", is_short=is_short)
    if not default:
        await api.set_description(english, "", is_short=is_short)
    is_operators = default not in ("", english)
    for language in [language for language in LANGUAGE_NAMES if language != "en"]:
        ours = translator(language)(english)
        present = await api.description(language, is_short=is_short)
        if is_operators and present == ours != default:
            await api.set_description("", language, is_short=is_short)
        elif not is_operators and present in ("", english) and ours != english:
            await api.set_description(ours, language, is_short=is_short)
