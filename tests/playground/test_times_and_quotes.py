"""`tg-time` and `blockquote`, taken and refused as Telegram takes and refuses them."""

import pytest

UNIX = 1_700_000_000


def time(text="soon", unix=UNIX, format="r"):
    return f'<tg-time unix="{unix}" format="{format}">{text}</tg-time>'


def kinds(message):
    return [(e["type"], e["offset"], e["length"]) for e in message.get("entities", [])]


async def test_a_time_in_a_quote_comes_back_as_two_entities(call):
    sent = await call(text=f"🃏 <blockquote expandable><b>Ends</b> {time()}</blockquote>")
    assert sent["text"] == "🃏 Ends soon"
    assert sent["entities"] == [
        {"type": "expandable_blockquote", "offset": 3, "length": 9},
        {"type": "date_time", "offset": 8, "length": 4, "unix_time": UNIX, "date_time_format": "r"},
    ]


async def test_a_format_comes_back_in_its_documented_form(call):
    for given, returned in {"R": "r", "": "", "TDW": "wDT", "DdTt": "dt"}.items():
        sent = await call(text=time(format=given))
        assert sent["entities"][0]["date_time_format"] == returned


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (f"<tg-time format='r' unix={UNIX}>a</tg-time>", [("date_time", 0, 1)]),
        (time("a<b>b</b>") + time("c"), [("date_time", 0, 2), ("date_time", 2, 1)]),
        (time("a" * 31), [("date_time", 0, 31)]),
        (time("a" * 127, format=""), [("date_time", 0, 127)]),
        (time(unix="soon") + time(unix=0) + time(unix=2**31) + time(""), []),
        (f"<code>{time()}</code>", []),
        ("<blockquote>a<blockquote expandable>b</blockquote></blockquote>", [("blockquote", 0, 2)]),
        ('<blockquote expandable="no">a</blockquote>', [("expandable_blockquote", 0, 1)]),
    ],
)
async def test_what_becomes_an_entity(call, text, found):
    assert kinds(await call(text=text)) == found


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        (time(format="rt"), "can't parse entities: Invalid date format used"),
        (time(format="relative"), "can't parse entities: Invalid date format used"),
        (time("🃏" * 16), "ENTITY_DATE_TOO_LONG"),
        (time("a" * 128, format=""), "ENTITY_DATE_TOO_LONG"),
        ('<blockquote "expandable">a</blockquote>', "Empty attribute name"),
    ],
)
async def test_a_bad_time_or_quote_is_refused(call, text, refusal):
    assert refusal in await call(text=text)


async def test_a_time_may_be_1098_days_ahead(call, clock):
    furthest = int(clock.now()) + 1098 * 86_400
    sent = await call(text=time(unix=furthest))
    edit = await call(
        "editMessageText", message_id=sent["message_id"], text=time(unix=furthest + 1)
    )
    assert edit == "Bad Request: ENTITY_DATE_INVALID"


async def test_a_new_time_under_the_same_text_is_a_change(call):
    address = {"message_id": (await call(text=time()))["message_id"]}
    assert "not modified" in await call("editMessageText", **address, text=time(format="R"))
    edit = await call("editMessageText", **address, text=time(unix=UNIX + 1))
    assert edit["entities"][0]["unix_time"] == UNIX + 1
