import pytest

from macao_tg.playground.faults import Delay, Fault, Reply


async def test_a_short_flood_wait_is_slept_out(telegram, call, clock, chat, held):
    telegram.limits.enforced = True
    for _ in range(10):
        await call()
    slow = await held(call())
    assert len(chat.messages) == 10
    clock.jump(6)
    assert (await slow)["message_id"] == 11
    assert (telegram.hidden_waits, telegram.refusals) == ({"sendMessage": 1}, {})


async def test_a_limit_for_the_whole_bot_counts_ephemeral_calls_and_every_chat(
    telegram, call, clock, granted, held
):
    telegram.limits.has_bot_limit = True
    other = telegram.state.add_group("Other", [])
    other.bot_status = "member"
    for _ in range(30):
        await call(ephemeral_message_parameters=granted)
    slow = await held(call(chat_id=other.id))
    assert not other.messages
    clock.jump(1)
    assert (await slow)["message_id"] == 1


async def test_waits_that_add_up_to_over_eight_seconds_are_told(call, clock, chat, held):
    chat.slow_mode_seconds = 5
    await call()
    both = [await held(call()), await held(call())]
    clock.jump(5)
    assert "Too Many Requests: retry after 5" in [await send for send in both]
    assert len(chat.messages) == 2


async def test_slow_mode_limits_only_the_ordinary_sends_of_a_non_admin(call, clock, chat, granted):
    chat.slow_mode_seconds = 60
    clock.jump(10)
    assert await call() == "Too Many Requests: retry after 50"
    assert (await call("editMessageText", message_id=1, text="new"))["text"] == "new"
    assert (await call(ephemeral_message_parameters=granted))["message_id"] == 0
    clock.jump(50)
    assert (await call())["message_id"] == 2
    chat.bot_status = "administrator"
    assert (await call())["message_id"] == 3


@pytest.mark.parametrize("method", ["getMyCommands", "getUpdates"])
async def test_each_step_of_a_script_takes_one_call(telegram, post, clock, held, method):
    steps = Reply(200, "Bad Gateway"), Reply.flood(490), Fault.SERVER_ERROR, Delay(6)
    telegram.faults.script(method, *steps)
    assert await post(method) == (200, "Bad Gateway")
    status, flood = await post(method)
    assert (status, flood["parameters"]) == (429, {"retry_after": 490})
    assert (await post(method))[0] == 500
    delayed = await held(post(method))
    clock.jump(6)
    assert await delayed == await post(method) == (200, {"ok": True, "result": []})


async def test_a_standing_step_lasts_until_it_is_deleted(telegram, call, chat):
    telegram.faults.always = {"*": Reply.error(502, "Bad Gateway"), "getMe": Fault.FLOOD}
    assert [await call(), await call()] == ["Bad Gateway"] * 2
    assert await call("getMe") == "Too Many Requests: retry after 1"
    assert not chat.messages
    del telegram.faults.always["*"]
    assert (await call())["message_id"] == 1


async def test_latency_holds_up_every_call(telegram, call, clock, held):
    telegram.faults.latency = 0.25
    calls = [await held(call("getMyCommands")), await held(call("getUpdates"))]
    clock.jump(0.25)
    assert [await made for made in calls] == [[], []]


async def test_a_new_token_revokes_the_old_one(telegram, call, held):
    poll = await held(call("getUpdates", timeout=25))
    telegram.token = "4242:another"
    assert await poll == await call("getMe") == "Unauthorized"
    assert telegram.bot_settings(1, "")["bot_token"] == "4242:another"


async def test_a_menu_is_read_back_by_its_scope_and_language(call):
    menu = [{"command": "hand", "description": "Your cards", "is_ephemeral": True}]
    scope = {"type": "all_group_chats"}
    await call("setMyCommands", commands=menu, scope=scope, language_code="ro")
    assert await call("getMyCommands", scope=scope, language_code="ro") == menu
    assert await call("getMyCommands", scope=scope) == []
