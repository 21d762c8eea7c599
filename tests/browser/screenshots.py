"""`make screenshots`: every main screen at phone width, in every language."""

import asyncio
import shutil
from pathlib import Path

from macao_tg.model.setup import LANGUAGES
from tests.browser.card_table_screenshots import photograph_card_table
from tests.browser.driver import PHONE, SMALLEST, browser_at
from tests.browser.tour import tour

ROOT = Path(__file__).parents[2]
ALL = ROOT / "build" / "screenshots"
IN_README = {"en-390-debt.png": "buttons.png", "table-2-debt.png": "card-table.png"}


async def photograph(browser, language, scheme, viewport):
    async def shoot(tab, name):
        await tab.page.locator("#toast").evaluate("toast => toast.textContent = ''")
        await tab.page.screenshot(path=ALL / f"{language}-{viewport['width']}-{name}.png")

    await tour(browser, language, shoot, viewport=viewport, color_scheme=scheme)


async def main():
    async with browser_at(shutil.which("chromium") or shutil.which("chromium-browser")) as browser:
        for language in LANGUAGES:
            for viewport in (SMALLEST, PHONE):
                await photograph(
                    browser, language, "dark" if language == "ro" else "light", viewport
                )
        async with await browser.new_context(device_scale_factor=2) as sharp:
            await photograph_card_table(sharp, ALL)
    for name, kept_as in IN_README.items():
        shutil.copy(ALL / name, ROOT / "docs" / kept_as)
    print(f"All of them are in {ALL}")


if __name__ == "__main__":
    asyncio.run(main())
