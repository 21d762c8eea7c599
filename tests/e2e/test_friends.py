"""Games without a group: by a link, and by inline mode."""

import re

import pytest

from macao_tg.playground import chat_events
from macao_tg.store.db.schema import metadata
from tests.support.card_table import TableSocket, client_session
from tests.support.friends import invite, open_link, people, shared_link
from tests.support.reading import labels, plain
from tests.support.stored import sql
from tests.support.use_cases import LOSING, WINNING


async def deal(harness, host, *guests):
    link = await invite(host, *guests)
    harness.chance.stack(WINNING, LOSING)
    await host.press("Start")
    return link


async def win(player):
    await player.press("4♠", "4♥", "4♦", "4♣", "5♣")


def everything_stored(harness):
    return {name: sql(harness.url, f"SELECT * FROM {name}") for name in metadata.tables}


async def test_two_friends_play_with_no_group_and_no_public_address(harness):
    await harness.poll()
    ana, mihai = people(harness)
    await ana.say("/start")
    assert len(ana.screen[-1].buttons) <= 7
    await ana.press("Play a friend")
    before = ana.panel
    await open_link(mihai, shared_link(ana))
    assert ana.panel is not before, "only a new message notifies the host"
    assert "Ana (host), Mihai" in mihai.panel_text
    assert labels(mihai.panel) == ["📨 Invite a friend", "Rules", "Leave"]
    await ana.press("Start")
    assert re.match("📍 . Ana, Mihai\n", mihai.panel_text)
    await harness.restart()
    await harness.play_out([ana, mihai])
    assert "Game over" in ana.panel_text
    assert labels(mihai.panel) == ["🏆 Scores", "🔎 Review", "🔁 Rematch"]


async def test_a_turn_comes_as_a_new_message_unless_they_are_looking(harness):
    ana, mihai = people(harness)
    await invite(ana, mihai)
    await ana.choose("1 day")
    harness.chance.stack("5S 6S 7S 8S 9S", "5D 6D 7D 8D 9D")
    await ana.press("Start")
    waiting = mihai.panel
    await ana.press("5♠")
    assert mihai.screen == [mihai.panel]
    assert mihai.panel is not waiting
    waiting = mihai.panel
    await harness.clock.advance(600)
    assert mihai.panel is waiting
    async with client_session() as session:
        socket = await TableSocket.sign_in(session, await ana.open_app())
        waiting = ana.panel
        await mihai.press("5♦")
        await socket.ping()
        assert socket.turn["moves"]
        assert ana.panel is waiting
        await socket.close()


async def test_a_rematch_needs_no_link_and_keeps_running_points(harness):
    ana, mihai = await harness.group()
    ana, mihai, in_group = ana.in_private, mihai.in_private, ana
    await deal(harness, ana, mihai)
    await win(ana)
    await mihai.press("Rematch")
    assert ana.newest == "🔁 Mihai asks for a rematch."
    await ana.press("Join")
    assert "asks for a rematch" not in str([message.text for message in ana.screen])
    harness.chance.stack(WINNING, LOSING)
    await ana.press("Start")
    await win(mihai)
    assert "So far: Mihai −40, Ana −40" in ana.panel_text
    await ana.command("scores")
    assert "Ana −40 · 2 games, 1 win" in ana.newest
    await ana.command("stats")
    assert "Mihai: level at 1–1" in ana.newest
    await in_group.command("scores")
    assert "No games have counted here yet" in in_group.last


async def test_whoever_declines_is_not_asked_again(harness):
    ana, mihai = people(harness)
    await deal(harness, ana, mihai)
    await win(ana)
    result, rematch = ana.find("Rematch")
    await ana.tap(result, rematch)
    await mihai.press("Not this time")
    seen = list(mihai.screen)
    assert "Invited" not in ana.panel_text
    for _ in range(3):
        await ana.press("Leave")
        await ana.tap(result, rematch)
    assert mihai.screen == seen == [mihai.panel]
    await mihai.press("Rematch")
    assert "Ana (host), Mihai" in mihai.panel_text


async def test_a_match_goes_on_in_private_chat(harness):
    ana, mihai = people(harness)
    await invite(ana, mihai)
    await ana.choose("3 deals", "Quick game")
    await ana.press("Start")
    for _ in range(2):
        await harness.play_out([ana, mihai])
        await ana.press("Next deal")
        await mihai.press("Next deal")
    await harness.play_out([ana, mihai])
    assert "wins the match" in mihai.panel_text


@pytest.mark.parametrize(
    ("what", "said"),
    [
        ("late", "The cards have been dealt."),
        ("full", "All six seats are taken."),
        ("over", "That game is over."),
        ("closed", "That invitation has expired"),
        ("cut short", "its link is incomplete"),
        ("garbled", "its link is incomplete"),
        ("removed", "You were removed"),
    ],
)
async def test_a_link_that_leads_nowhere_says_why_and_offers_a_game(harness, what, said):
    ana, late, *guests = people(harness, 7)
    if what in ("late", "over"):
        link = await deal(harness, ana, guests[0])
    else:
        link = await invite(ana, *{"full": guests, "removed": [late]}.get(what, []))
    if what == "over":
        await win(ana)
    elif what == "removed":
        await ana.press("Options", "Players", "Remove…", "Mihai")
    elif what == "closed":
        await ana.press("Leave")
    await open_link(late, {"cut short": link[:-3], "garbled": f"{link}x"}.get(what, link))
    assert said in late.newest
    await late.press("Play a friend")
    assert "Mihai (host)" in late.panel_text


async def test_a_groups_table_is_no_invitation(harness):
    ana, mihai = await harness.group()
    await harness.lobby(ana)
    await mihai.in_private.say(f"/start join-{harness.tables()[0].id}")
    assert len(harness.tables()[0].seats) == 1


async def test_only_the_host_deals_however_long_a_guest_waits(harness):
    ana, mihai = people(harness)
    await invite(ana, mihai)
    await harness.clock.advance(3600)
    assert await mihai.tap(mihai.panel, ana.find("Start")[1]) == "Only the host can do that."


async def test_a_command_asks_which_of_several_games_is_meant(harness):
    ana, mihai, ioana = people(harness, 3)
    await deal(harness, ana, mihai)
    await invite(ana, mihai)
    await invite(ana, ioana)
    await ana.press("Learn in two minutes")
    await ana.command("leave")
    assert len(set(labels(ana.screen[-1]))) == 5
    assert all(table.is_open and table.seat_of(ana.user.id) for table in harness.tables())
    await ana.press("Ana, Ioana")
    assert "Ioana (host)" in ioana.panel_text
    await ana.command("stop")
    title = next(f"{t.title} Ana, Mihai" for t in harness.tables() if t.mover and not t.is_solo)
    await ana.press(title)
    await mihai.command("stop")
    await mihai.press(title)
    assert [
        table.is_solo or table.is_among_friends for table in harness.tables() if table.mover
    ] == [True]


async def test_five_games_with_friends_are_the_limit(harness):
    ana, mihai = people(harness)
    for _ in range(5):
        await invite(ana)
    assert "five games" in await ana.press("Play a friend")
    await open_link(ana, await invite(mihai))
    assert "five games" in ana.newest
    assert len(harness.tables()) == 6


async def test_a_private_bot_lets_only_its_members_host(harness):
    ana, mihai = await harness.group()
    await harness.deal([ana, mihai])
    await harness.restart(allowed_groups=str(ana.chat.id))
    _, _, ioana, radu = people(harness, 4)
    await ioana.command("new")
    assert "private bot" in await ioana.press("Play a friend")
    await invite(ana, ioana, radu)
    await ana.in_private.press("Leave")
    assert "private bot" in await ioana.press("Start")


async def test_being_forgotten_leaves_no_trace_at_a_friends_table(harness):
    ana, mihai = people(harness)
    await deal(harness, ana, mihai)
    await win(ana)
    await ana.press("Rematch")
    await mihai.command("forgetme")
    await mihai.press("Yes, forget me")
    stored = everything_stored(harness)
    del stored["seen_updates"], stored["keys"]
    assert "Mihai" not in str(stored)
    assert not [row for row in stored["game_people"] if row[0] == mihai.user.id]
    assert f":{mihai.user.id}," not in str(stored)
    harness.has_erased_games = True


async def test_the_card_tables_home_opens_a_lobby_with_a_link(harness):
    ana, mihai = people(harness)
    await ana.say("/start")

    def address(player, table_id):
        page = f"{harness.settings.card_table_url}?game={table_id}"
        return player.phone.open_app({"web_app": {"url": page}})

    async with client_session() as session:
        home = await TableSocket.sign_in(session, address(ana, 0))
        table_id = (await home.ask("playFriend"))["tableId"]
        socket = await TableSocket.sign_in(session, address(ana, table_id))
        await harness.clock.settle()
        assert socket.view["lobby"]["offers"][0]["url"] == ana.panel.buttons[0]["url"]
        stranger = await TableSocket.sign_in(session, address(mihai, table_id))
        assert stranger.view is None
        await open_link(mihai, shared_link(ana))
        await socket.ask("start")
        assert socket.view["title"].endswith(" Ana, Mihai")
        assert len(socket.view["game"]["hand"]) == 5
        for each in (home, socket, stranger):
            await each.close()


async def post_invitation(harness, host, guest):
    harness.state.has_inline_mode = True
    chat = harness.state.add_pair(host.user, guest.user)
    query = host.phone.type_bots_name(chat)
    await harness.clock.settle()
    return host.phone.post_result(chat, query)


async def press_posted(player, message):
    [button] = message.buttons
    if "url" in button:
        return await open_link(player, button["url"])
    return await player.tap(message, button["callback_data"])


async def test_a_posted_invitation_follows_the_game(harness):
    ana, mihai = people(harness)
    before = everything_stored(harness)
    message = await post_invitation(harness, ana, mihai)
    assert everything_stored(harness) == before
    assert "Ana invites you" in message.text

    await press_posted(mihai, message)
    assert "Player (host), Mihai" in plain(message.text)
    await press_posted(ana, message)
    assert "Ana (host), Mihai" in plain(message.text)
    harness.chance.stack(WINNING, LOSING)
    await ana.press("Start")
    assert "Ana is to move" in message.text
    await harness.restart()
    await win(ana)
    assert "Ana wins" in message.text
    assert labels(message) == ["🔁 Rematch"]
    await press_posted(mihai, message)
    assert "Mihai (host)" in plain(message.text)
    assert ana.newest == "🔁 Mihai asks for a rematch."
    await harness.clock.advance(1)
    await mihai.press("Leave")
    await press_posted(ana, message)
    assert "Ana (host)" in plain(message.text)


async def test_one_lobby_can_be_posted_to_several_friends(harness):
    ana, mihai, ioana = people(harness, 3)
    await invite(ana)
    first, second = [await post_invitation(harness, ana, guest) for guest in (mihai, ioana)]
    await press_posted(mihai, first)
    await press_posted(ioana, second)
    assert "Ana (host), Mihai, Ioana" in plain(first.text)
    assert first.content == second.content
    harness.state.delete(first)
    await ana.press("Start")
    assert "Ana is to move" in second.text
    assert harness.tables()[0].delivery.inline_ids == [second.inline_id]


async def test_a_known_sender_is_seated_and_told_at_the_first_tap(harness):
    ana, mihai = people(harness)
    await invite(ana)
    await ana.press("Leave")
    await press_posted(mihai, await post_invitation(harness, ana, mihai))
    assert "Ana (host), Mihai" in ana.panel_text


async def test_an_invitation_cannot_be_forged_borrowed_or_kept_for_ever(harness):
    ana, mihai = people(harness)
    message, other = [await post_invitation(harness, p, ana) for p in (ana, mihai)]
    assert "Mihai invites" in other.text
    forged = message.buttons[0]["callback_data"].replace(f":{ana.user.id:x}:", ":beef:")
    assert await mihai.tap(message, forged) == "That button does not work here."
    harness.clock.jump(86_400)
    await press_posted(mihai, message)
    assert "has expired" in mihai.newest
    assert harness.tables() == []


async def test_a_blocked_bot_does_not_hold_up_the_others(harness):
    ana, mihai = people(harness)
    await invite(ana, mihai)
    await harness.happen(chat_events.set_blocked, mihai.user, True)
    harness.chance.stack("5S 6S 7S 8S 9S", LOSING)
    await ana.press("Start", "5♠")
    await harness.clock.advance(95)
    assert ana.has_turn


async def test_a_match_that_ends_between_deals_offers_a_rematch(harness):
    ana, mihai = people(harness)
    await invite(ana, mihai)
    await ana.choose("3 deals")
    harness.chance.stack(WINNING, LOSING)
    await ana.press("Start")
    await win(ana)
    asked = mihai.panel
    await ana.press("Vote to stop")
    assert mihai.panel is not asked
    await mihai.press("Vote to stop", "Rematch")
    assert ana.newest == "🔁 Mihai asks for a rematch."


async def test_coming_and_going_notifies_the_host_once(harness):
    ana, mihai = people(harness)
    link = await invite(ana, mihai)
    told = ana.panel
    for _ in range(3):
        await mihai.press("Leave")
        await open_link(mihai, link)
    assert ana.panel is told
