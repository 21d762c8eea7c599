"""The review and the daily deal, at the card table."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.card_table_page import SMALL, CardTablePage, running_harness
from tests.support.friends import people
from tests.support.use_cases import LOSING, WINNING

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]


@pytest_asyncio.fixture(loop_scope="session")
async def harness():
    async with running_harness() as harness:
        yield harness


async def test_a_player_steps_through_the_game_and_looks_for_the_better_move(browser, harness):
    ana, mihai = await harness.group()
    await harness.deal([ana, mihai], WINNING, LOSING, stock="QD")
    # Before the page opens, since a panel rests while its owner looks at the card table.
    await ana.press("4♠", "4♥", "4♦", "4♣", "Draw")
    app = await CardTablePage.open(browser, await ana.open_app(), SMALL)
    await ana.press("More", "Leave", "Yes, leave")
    await app.press("Review")
    await app.shows("Working out your review", "#sheet")
    await app.shows_review()
    await expect(app.page.get_by_role("img", name="How your chances went")).to_be_visible()
    rival = app.page.locator(".held").last
    await expect(rival).to_have_accessible_name(
        "5 of Hearts, 6 of Hearts, 7 of Hearts, 8 of Hearts, 9 of Hearts"
    )
    await app.button("One move on").dblclick()
    await app.shows("Ana played 4♥", "#sheet")

    await app.press("Turn 5")
    await expect(rival).to_have_accessible_name("5")
    await expect(app.page.locator("#sheet")).not_to_contain_text("Better")
    await app.press("5♣")
    await app.shows("That is the one.", "#sheet")
    await app.shows("It empties your hand.", "#sheet")
    await app.press("Play or pause")
    await app.shows("Ana left the game", "#sheet")


async def test_the_home_leads_to_the_daily_deal(browser, harness):
    [ana] = people(harness, 1)
    home = {"web_app": {"url": f"{harness.settings.card_table_url}?game=0"}}
    app = await CardTablePage.open(browser, ana.phone.open_app(home), SMALL)
    await app.press("Daily deal")
    await expect(app.page.locator("#hand .card")).to_have_count(5)
    await expect(app.page.locator(".seat")).to_have_count(3)
    await expect(app.button("Hint")).to_have_count(0)
