"""The frame around the chat."""

import re

import pytest
from playwright.async_api import expect

from macao_tg.playground.texts import texts_in
from tests.browser.driver import Tab
from tests.browser.scripted_bot import scripted_bot

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]
ALL_WORDING = """() => [...document.querySelectorAll("*")].flatMap(node => [
    node.ariaLabel, node.placeholder, ...[...node.childNodes].map(child => child.nodeValue),
]).join(" ")"""


def words(text):
    return set(re.findall(r"[^\W\d]+", text))


async def test_the_romanian_frame_has_only_romanian_words(browser, start_bot):
    bot = await start_bot("ro")
    bot.send("<blockquote expandable>1</blockquote>", {"2": "x"}, only_for="Ana")
    tab = await Tab.open(browser, bot.address)
    await tab.shows("doar tu vezi asta")
    await expect(tab.page.locator("html")).to_have_attribute("lang", "ro")
    shown = await tab.page.evaluate(ALL_WORDING)
    await tab.page.get_by_text("Macao (în privat)").click()
    await tab.shows("Pornește")
    shown += " " + await tab.page.evaluate(ALL_WORDING)
    assert words(shown) - words(" ".join(texts_in("ro").values())) == bot.people.keys()


async def test_the_page_says_that_the_playground_has_stopped_in_either_chat(browser):
    async with scripted_bot("en") as bot:
        tab = await Tab.open(browser, bot.address)
        await tab.is_person("Ana")
        notice = tab.page.get_by_text("The playground has stopped")
        await expect(notice).to_be_hidden()
    await expect(notice).to_be_visible()
    await tab.open_chat("private")
    await expect(notice).to_be_visible()
