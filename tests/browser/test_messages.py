"""How messages are drawn."""

import pytest
from playwright.async_api import expect

from tests.browser.driver import Tab

pytestmark = pytest.mark.asyncio(loop_scope="session")
NOON = 1_800_014_400


@pytest.mark.parametrize(
    ("language", "date", "readings"),
    [
        ("en", "January 15, 2027", ["in 1 minute", "in 45 seconds", "now", "3 seconds ago"]),
        (
            "ro",
            "15 ianuarie 2027",
            ["peste 1 minut", "peste 45 de secunde", "acum", "acum 3 secunde"],
        ),
    ],
)
async def test_a_time_ticks_in_the_pages_language(browser, start_bot, language, date, readings):
    bot = await start_bot(language)
    bot.send(
        " · ".join(f'<tg-time unix="{NOON}" format="{f}">sent</tg-time>' for f in ("r", "D", ""))
    )
    tab = await Tab.open(browser, bot.address)
    for seconds, reading in zip((-90, -45, 0, 3), readings, strict=True):
        await browser.clock.set_fixed_time(NOON + seconds)
        await expect(tab.messages.locator(".text")).to_have_text(f"{reading} · {date} · sent")


async def test_an_expandable_quote_opens_and_stays_open_through_an_edit(browser, bot):
    quote = "<blockquote expandable>1\n2\n3\n4\n<b>last</b></blockquote>"
    message = bot.send(f"Moves\n{quote}")
    tab = await Tab.open(browser, bot.address)
    last = tab.messages.get_by_text("last")
    await tab.shows("last")
    await expect(last).not_to_be_in_viewport()
    await tab.messages.locator("blockquote").click()
    await expect(last).to_be_in_viewport()
    bot.edit(message, f"Later moves\n{quote}")
    await tab.shows("Later")
    await expect(last).to_be_in_viewport()
