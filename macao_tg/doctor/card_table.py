"""Whether the card table is on, and whether it can be reached through the public URL."""

import re
from collections.abc import Iterator

import aiohttp

from macao_tg.delivery.api.bot_api import BotApi
from macao_tg.delivery.api.transport import trusted_roots
from macao_tg.doctor.checks import Finding
from macao_tg.settings import Settings

TIMEOUT_SECONDS = 10
_FRAMED_BY_TELEGRAM = {"*", "https:", "https://web.telegram.org", "https://*.telegram.org"}


def check_card_table(api: BotApi, settings: Settings) -> Iterator[Finding]:
    """None of this is a fault, since the buttons are a whole game."""
    page = settings.card_table_url
    if settings.card_table == "off":
        yield Finding(True, "card table", "off, by MACAO_CARD_TABLE")
    elif page is None:
        yield Finding(True, "card table", "off: it needs an HTTPS address in MACAO_PUBLIC_URL")
    else:
        yield Finding(True, "card table", f"on, at {page}")
        if api.usernames:  # Telegram has accepted the token.
            yield Finding(True, "Main Mini App", _main_app(api, page))


async def check_public_url(page: str, proxy: str | None) -> Finding:
    try:
        fault = await framing_fault(page, proxy)
    except UnreachableError as error:
        fault = f"{error}: check that your tunnel or proxy leads to the bot's port"
    if not fault and not await socket_answers(page, proxy):
        fault = "your proxy must pass WebSockets on"
    return Finding(not fault, "public URL", fault or "the card table and its socket answer there")


def _main_app(api: BotApi, page: str) -> str:
    if api.has_main_web_app:
        return f"enabled, so groups open the table in one tap. Its URL in @BotFather must be {page}"
    return (
        "not enabled, so groups open the table through private chat. For one tap, send /mybots to"
        f" @BotFather, choose @{api.bot_name} > Bot Settings > Configure Mini App > Enable Mini"
        f" App, give it {page} and restart the bot"
    )


async def framing_fault(page: str, proxy: str | None) -> str | None:
    """Why Telegram Web could not frame the page. Raises `UnreachableError`."""
    try:
        async with _session(proxy) as session, session.get(page) as response:
            status, headers = response.status, response.headers
    except (aiohttp.ClientError, TimeoutError) as error:
        raise UnreachableError(f"{page} gave no answer ({type(error).__name__})") from None
    if status != 200:
        raise UnreachableError(f"{page} answered {status}")
    policies = ";".join(headers.getall("Content-Security-Policy", ()))
    allowed = re.findall("frame-ancestors([^;,]*)", policies, re.IGNORECASE)
    if any(_FRAMED_BY_TELEGRAM.isdisjoint(sources.split()) for sources in allowed):
        return "your proxy must not add a narrow frame-ancestors"
    # A browser heeds this header only where there is no frame-ancestors.
    if not allowed and "X-Frame-Options" in headers:
        return "your proxy must not add X-Frame-Options"
    return None


async def socket_answers(page: str, proxy: str | None) -> bool:
    """Whether a frame gets to the bot and its answer gets back: a refusal, as we do not sign in."""
    try:
        async with (
            _session(proxy) as session,
            session.ws_connect(f"{page}socket") as socket,
        ):
            await socket.send_json({"type": "ping"})
            return '"ended"' in await socket.receive_str(timeout=TIMEOUT_SECONDS)
    except (aiohttp.ClientError, TimeoutError, TypeError):
        return False


class UnreachableError(Exception):
    pass


def _session(proxy: str | None) -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(ssl=trusted_roots())
    timeout = aiohttp.ClientTimeout(TIMEOUT_SECONDS)
    return aiohttp.ClientSession(connector=connector, proxy=proxy, timeout=timeout)
