import asyncio

import aiohttp
import pytest

from macao_tg.playground.page import Page
from macao_tg.runtime.serving import serving

LINK = "https://t.me/MacaoBot?start=x"


@pytest.mark.parametrize(("text", "link"), [("", LINK), ("Opening…", None)])
async def test_the_page_gets_an_answers_link_only_without_a_text(telegram, call, chat, text, link):
    await call()
    async with (
        serving(Page(telegram, chat, ()).application(), "127.0.0.1", 0, "") as port,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session,
    ):
        tap = asyncio.create_task(
            session.post("/tap/0", json={"key": f"{chat.id}_1_0", "data": "x"})
        )
        (update,) = await call("getUpdates", timeout=25)
        query_id = update["callback_query"]["id"]
        await call("answerCallbackQuery", callback_query_id=query_id, url=LINK, text=text)
        await call("getUpdates", offset=update["update_id"] + 1)
        answer = await (await tap).json()
    assert (answer["text"], answer["url"]) == (text, link)
