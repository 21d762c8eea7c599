"""One browser serves every test here, so they all run on the session's event loop."""

from contextlib import AsyncExitStack

import pytest_asyncio

from tests.browser.driver import browser_at
from tests.browser.scripted_bot import scripted_bot


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_browser(chromium):
    async with browser_at(chromium) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def browser(shared_browser):
    """A fresh profile. An error in a script of any of its tabs fails the test."""
    errors = []
    async with await shared_browser.new_context() as profile:
        profile.on("weberror", lambda raised: errors.append(raised.error))
        yield profile
    assert errors == []


@pytest_asyncio.fixture(loop_scope="session")
async def start_bot():
    async with AsyncExitStack() as stack:
        yield lambda language: stack.enter_async_context(scripted_bot(language))


@pytest_asyncio.fixture(loop_scope="session")
async def bot(start_bot):
    return await start_bot("en")
