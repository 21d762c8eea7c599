"""How messages are drawn."""

import pytest
from playwright.async_api import expect

from tests.browser.driver import PHONE, Tab

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]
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


async def test_a_long_message_opens_at_its_start_and_the_reader_keeps_their_place(browser, bot):
    table = bot.send("Table")
    tab = await Tab.open(browser, bot.address)
    await tab.shows("Table")
    bot.send("\n".join(f"<b>Rule {n}.</b>" for n in range(1, 101)))
    await expect(tab.messages.get_by_text("Rule 1.")).to_be_in_viewport()

    middle = tab.messages.get_by_text("Rule 50.")
    await middle.scroll_into_view_if_needed()
    where = await middle.bounding_box()
    bot.edit(table, "Table\nwith\nmore\nlines")
    bot.send("Later")
    await tab.shows("Later")
    assert await middle.bounding_box() == pytest.approx(where, abs=1)
    await tab.page.reload()
    assert await middle.bounding_box() == pytest.approx(where, abs=1)

    await tab.say("Mine")
    await expect(tab.messages.get_by_text("Mine")).to_be_in_viewport()


async def test_the_longest_toast_covers_and_moves_no_message(browser, bot):
    bot.send("Your turn", {"Draw": "x"})
    tab = await Tab.open(browser, bot.address)
    toast = tab.page.locator("#toast")
    for size in (PHONE, {"width": 1200, "height": 800}):
        await tab.page.set_viewport_size(size)
        await tab.key("Draw").click()
        messages = await tab.messages.bounding_box()
        await bot.answer(text=f"{size['width']} {'You drew 10♠, ' * 14}"[:200])
        await expect(toast).to_contain_text(str(size["width"]))
        box = await toast.bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= messages["y"]
        assert await tab.messages.bounding_box() == messages


async def test_an_edit_leaves_the_focus_on_the_same_button_or_on_none(browser, bot):
    message = bot.send("0", {"Join": "join", "⬜ Jokers": "on"})
    tab = await Tab.open(browser, bot.address)
    await tab.key("Jokers").focus()
    for row, focused in (
        ({"Join": "join", "✅ Jokers": "off"}, "✅ Jokers"),
        ({"Start": "start", "Leave": "leave", "Jokers: 2": "off"}, "Jokers: 2"),
        ({"Leave": "leave", "Jokers: 2": "other"}, "Jokers: 2"),
    ):
        bot.edit(message, " ".join(row.values()), row)
        await tab.shows(message.text)
        await expect(tab.key(focused)).to_be_focused()
    bot.edit(message, "Your turn", {"2♥": "move:7:2H", "K♠": "move:7:KS"})
    await expect(tab.messages.locator(".message")).to_be_focused()
    await tab.page.keyboard.press("Tab")
    await expect(tab.key("2♥")).to_be_focused()
