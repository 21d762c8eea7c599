from urllib.parse import parse_qs, urlsplit

import pytest

from engine.view import view
from macao_tg.computer.choose import normal_move
from tests.support.card_table import TableSocket, client_session
from tests.support.friends import people
from tests.support.reading import cards_named, labels
from tests.support.stored import sql, stored_tables

DAY = 86_400


def try_of(harness, player):
    tries = [t for t in harness.tables() if t.daily and t.seat_of(player.user.id)]
    return max(tries, key=lambda table: table.opened_at)


async def begin(player):
    await player.in_private.say("/start daily")
    return await player.in_private.press("Daily deal")


async def play(harness, player, *, is_sound=True):
    """Unless sound, they lay one card and then only draw."""
    await begin(player)
    while (table := try_of(harness, player)).is_open:
        game = table.game
        move = normal_move(view(game, 0)) if is_sound or not game.discards else "draw"
        await player.tap(player.in_private.screen[-1], f"play:{table.id}:{game.turns_taken}:{move}")
    return table


async def test_everyone_gets_the_same_game_and_the_group_ranks_its_own_players(harness):
    ana, mihai, ioana = await harness.group(3)
    await harness.lobby(ana, mihai, ioana)
    *_, stranger = people(harness, 4)
    await play(harness, ioana, is_sound=False)
    first = await play(harness, ana)
    await harness.restart()
    await play(harness, mihai)
    await play(harness, stranger)
    records = {t.seats[0].person.name: record for t, record in stored_tables(harness.url) if record}
    assert records["Ana"] == records["Mihai"] == records["Radu"] != records["Ioana"]

    await ana.command("scores")
    await ana.tap(ana.public[-1], "board:0:daily:0")
    won = f"🥇 {first.daily.turns} turns"
    assert f"1. Ana · {won}\n1. Mihai · {won}\n3. Ioana · 🥉 " in ana.last
    assert "Radu" not in ana.last


async def test_a_result_is_shared_without_its_cards_and_reviewed_only_when_the_day_ends(harness):
    [ana] = people(harness, 1)
    await play(harness, ana)
    assert labels(ana.panel) == ["🔎 Review", "📨 Share", "🤖 Play solo"]
    [shared] = parse_qs(urlsplit(ana.panel.buttons[1]["url"]).query)["text"]
    assert shared.startswith("Macao · 📅 Daily deal, 23 Dec: 🥇 ")
    assert not cards_named(shared)
    await ana.command("history")
    for label in ("🔎 1", "📄 1"):
        assert "opens when the day ends" in await ana.press(label)
    harness.clock.jump(DAY)
    await ana.press("📄 1")
    assert ana.screen[-1].file


async def test_there_is_no_second_try_and_no_hint(harness):
    [ana] = people(harness, 1)
    await begin(ana)
    table = try_of(harness, ana)
    assert await ana.tap(ana.panel, f"hint:{table.id}") == "The daily deal has no hints."
    async with client_session() as session:
        home = {"web_app": {"url": f"{harness.settings.card_table_url}?game=0"}}
        socket = await TableSocket.sign_in(session, ana.phone.open_app(home))
        assert (await socket.ask("daily"))["tableId"] == table.id
        await socket.close()
    await ana.command("stop")
    await ana.press("Yes, stop")
    assert "had your try" in await begin(ana)
    assert sql(harness.url, "SELECT place FROM daily_tries") == [(None,)]

    await ana.command("forgetme")
    await ana.press("Yes, forget me")
    harness.has_erased_games = True
    assert "had your try" in await begin(ana)
    assert sql(harness.url, "SELECT person_id, game_id FROM daily_tries") == [(None, None)]
    harness.clock.jump(DAY)
    await harness.clock.advance(60)
    assert sql(harness.url, "SELECT * FROM daily_tries") == []


@pytest.mark.slow
async def test_a_streak_counts_days_in_a_row_and_each_day_has_its_own_cards(harness):
    [ana], tries = people(harness, 1), []
    for days in (0, 1, 2):
        harness.clock.jump(days * DAY)
        await harness.clock.advance(60)
        tries.append(await play(harness, ana))
        assert ("🔥 2 days in a row" in ana.panel_text) == (days == 1)
    assert [table.daily.streak for table in tries] == [1, 2, 1]
    assert len({table.dealt.deck for table in tries}) == 3
