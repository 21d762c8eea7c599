"""`make screenshots`: every main screen at phone width, in every language."""

import asyncio
import shutil
from pathlib import Path

from macao_tg.model.setup import LANGUAGES
from macao_tg.playground.demo import running_demo
from macao_tg.screens.language import translator
from tests.browser.card_table_screenshots import photograph_card_table
from tests.browser.driver import Tab, browser_at
from tests.support.chance import StackedChance

ROOT = Path(__file__).parents[2]
ALL = ROOT / "build" / "screenshots"
IN_README = {"en-2-debt.png": "buttons.png", "table-2-debt.png": "card-table.png"}
HANDS = ("2C AS KH XR 3S", "2H JH KC XB 2S", "4S 9S 3H 2D AD")
# Ioana draws all of it but the last two, on which the others go out.
STOCK = (
    "7S 8S 10S QS JS 4H 5H 6H 7H 8H 9H 10H QH AH 3D 5D 6D 7D 8D 10D JD KD 4C 5C 6C 8C QC AC 5S 6S"
)


async def photograph(browser, language, scheme):
    t, chance = translator(language), StackedChance(3)
    async with running_demo(0, language, chance, group_rate=0) as address:
        tab = await Tab.open(browser, f"{address}?follow=0", color_scheme=scheme)
        draw = t("Draw {n}", n="").strip()

        async def turn(name, *labels):
            await tab.become(name)
            await tab.press(*labels)

        async def shoot(name, viewer):
            await tab.become(viewer)
            await asyncio.sleep(0.4)
            await tab.page.locator("#toast").evaluate("toast => toast.textContent = ''")
            await tab.page.screenshot(path=ALL / f"{language}-{name}.png")
            for label in await tab.cut_labels():
                print(f"{language}-{name}: the label {label!r} is cut")

        await turn("Ana", t("🃏 New game"))
        await turn("Mihai", t("Join"))
        await turn("Ioana", t("Join"))
        await shoot("1-lobby", "Ana")
        chance.stack(*HANDS, stock=STOCK)
        await turn("Ana", t("Start"), "2♣")
        await turn("Mihai", "2♥")
        await turn("Ioana", t("🃏 My cards"))
        await shoot("2-debt", "Ioana")
        await turn("Ioana", "3♥")
        await turn("Ana", "K♥")
        await turn("Mihai", "K♣")
        await turn("Ioana", draw)
        await turn("Ana", "A♠")
        await shoot("3-suit", "Ana")
        await turn("Ana", t("Hearts"))
        await turn("Mihai", "J♥")
        await shoot("4-demand", "Mihai")
        await turn("Mihai", "Q")
        await turn("Ioana", t("Draw"))
        await turn("Ana", "+5", t("Spades"))
        await turn("Mihai", "+5", t("Spades"))
        await turn("Ioana", draw)
        await turn("Ana", t("Draw"))
        await turn("Mihai", t("Draw"))
        await shoot("5-thirty-cards", "Ioana")
        await turn("Ioana", t("Draw"))
        await turn("Ana", "3♠")
        await turn("Mihai", "2♠")
        await turn("Ioana", draw)
        await turn("Ana", "5♠")
        await turn("Mihai", "6♠")
        await shoot("6-result", "Ana")
        await tab.press(t("🏆 Scores"))
        await shoot("7-scores", "Ana")
        await tab.say("/settings")
        await shoot("8-settings", "Ana")
        await tab.press(t("🔁 Rematch"), t("⚙️ Options"))
        await shoot("9-options", "Ana")
        await tab.press(t("Done"), t("Classic"))
        await turn("Mihai", t("Join"))
        chance.stack("2S 2H 2D 7S 7H", "3C 5H 6H 8H QH", stock="9S 4D 4C 9H 9D 9C 10S 10H 10C")
        await turn("Ana", t("Start"))
        await shoot("14-classic", "Mihai")
        await turn("Mihai", "×3")
        await turn("Ana", "3♣")
        await turn("Mihai", draw)
        await turn("Ana", t("Draw"))
        await shoot("15-drawn", "Ana")
        await turn("Radu", t("Rules"), t("Points and endings"))
        await shoot("10-rules", "Radu")
        await tab.open_chat("private")
        await tab.say("/start")
        await shoot("11-welcome", "Radu")
        await tab.press(t("🎓 Learn in two minutes"), "7♦", t("Draw {n}", n=3), "2♣")
        await shoot("12-guided", "Radu")
        await tab.press(t("⋯ More"))
        await shoot("13-more", "Radu")


async def main():
    async with browser_at(shutil.which("chromium") or shutil.which("chromium-browser")) as browser:
        for language in LANGUAGES:
            await photograph(browser, language, "dark" if language == "ro" else "light")
        async with await browser.new_context(device_scale_factor=2) as sharp:
            await photograph_card_table(sharp, ALL)
    for name, kept_as in IN_README.items():
        shutil.copy(ALL / name, ROOT / "docs" / kept_as)
    print(f"All of them are in {ALL}")


if __name__ == "__main__":
    asyncio.run(main())
