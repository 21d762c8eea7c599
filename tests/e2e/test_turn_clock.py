"""People who walk away, and time that is not theirs to lose."""

import pytest

from macao_tg.playground.faults import Fault
from tests.support.process import until
from tests.support.reading import mentioned
from tests.support.stored import sql

SPADES = "5S 6S 7S 8S 9S"


@pytest.mark.parametrize(
    ("label", "reminder", "limit"), [("30 s", 10, 30), ("90 s", 30, 90), ("10 min", 30, 600)]
)
async def test_a_slow_player_is_mentioned_once_and_then_draws(club, label, reminder, limit):
    ana, mihai = players = await club.group()
    await mihai.command("settings")
    await mihai.press(label)
    await club.deal(players, SPADES)
    await ana.press("5♠")
    table = ana.public[-1]
    await club.clock.advance(reminder - 1)
    assert ana.public[-1] is table
    await club.clock.advance(2)
    assert table not in ana.public
    table = ana.public[-1]
    assert mentioned(table) == {mihai.user.id}
    await club.clock.advance(limit - reminder - 2)
    assert club.moves() == ["5S"]
    await club.clock.advance(2)
    assert ana.public[-1] is table
    assert "Out of time: Mihai drew a card" in ana.last


async def test_a_plain_card_is_played_for_a_host_who_never_opens_or_chooses(club):
    ana, mihai = players = await club.group()
    await club.deal(players, "AS 4S 2S 9H XR")
    await ana.press("A♠")
    await club.clock.advance(91)
    assert club.moves() == ["9H"]
    assert mihai.has_turn


async def test_a_choice_never_made_leaves_the_card_in_the_hand(club):
    ana, mihai = players = await club.group()
    await club.deal(players, SPADES, "JS 5H 6H 7H 8H")
    await ana.press("5♠")
    await mihai.press("J♠")
    await club.clock.advance(91)
    assert "JS" in mihai.hand
    assert ana.has_turn


async def test_only_timeouts_in_a_row_count_as_leaving(club):
    ana, mihai = players = await club.group()
    await club.deal(players, SPADES)
    await ana.press("5♠")
    for is_late in (True, True, False, True, True):
        await (club.clock.advance(91) if is_late else mihai.press("Draw"))
        await ana.press("Draw")
    assert club.tables()[0].is_open
    await club.clock.advance(91)
    assert "Mihai −50 · three timeouts in a row" in ana.last


async def test_when_nobody_moves_the_game_ends_after_two_rounds(club):
    ana, *_ = players = await club.group(3)
    await club.deal(players, SPADES)
    sent_before = club.telegram.calls["sendMessage"]
    await club.clock.advance(3600)
    assert len(club.moves()) == 6
    assert "Game cancelled\nNobody was playing any more." in ana.last
    assert club.telegram.calls["sendMessage"] - sent_before == 7
    assert len(ana.public) == 2


async def test_someone_who_just_timed_out_has_no_vote(club):
    ana, mihai = players = await club.group()
    await club.deal(players, SPADES)
    await ana.press("5♠")
    await club.clock.advance(91)
    await mihai.command("stop")
    assert "You missed your last turn" in ana.last
    await ana.command("stop")
    assert "The players agreed to stop." in ana.last


@pytest.mark.parametrize("outage", ["restart", "frozen"])
async def test_the_clock_starts_afresh_after_downtime(club, outage):
    ana, _ = players = await club.group()
    await club.deal(players, SPADES)
    await ana.press("5♠")
    await club.clock.advance(80)
    if outage == "restart":
        await club.restart(down_for=100)
    else:
        club.clock.jump(100)
    await club.clock.advance(89)
    assert club.moves() == ["5S"]
    await club.clock.advance(2)
    assert club.moves() == ["5S", "draw"]


async def test_the_clock_waits_for_a_panel_that_telegram_holds_back(club):
    ana, mihai = players = await club.group()
    await club.deal(players, SPADES)
    club.telegram.faults.rates[Fault.SERVER_ERROR] = 1
    await ana.press("5♠")
    await club.clock.advance(300)
    club.telegram.faults.rates.clear()
    await club.clock.advance(89)
    assert (mihai.has_turn, club.moves()) == (True, ["5S"])


async def test_a_wait_for_the_suit_buttons_is_given_back(club):
    ana, _ = players = await club.group()
    await club.deal(players, "AS 6S 7S 8S 9S")
    await club.clock.advance(85)
    club.telegram.faults.script("editEphemeralMessageText", *[Fault.SERVER_ERROR] * 6)
    await ana.press("A♠")
    await club.clock.advance(34)
    await ana.press("♦")
    assert club.moves() == ["AS=D"]


async def test_a_slow_call_for_another_screen_costs_the_player_nothing(club):
    ana, _ = players = await club.group()
    await club.deal(players, "AS 6S 7S 8S 9S")
    await club.clock.advance(85)
    club.telegram.faults.hang_seconds = 9
    club.telegram.faults.script("sendMessage", Fault.NO_ANSWER)
    # Nothing settles while the call hangs, so these steps wait for their own effects.
    ana.phone.say(ana.chat, "/table@MacaoBot")
    await until(lambda: club.telegram.faults.injected)
    await ana.phone.tap(*ana.find("A♠"))[0].done.wait()
    for _ in range(9):
        club.clock.jump(1)
        await ana.phone.say(ana.in_private.chat, "/privacy").done.wait()
    await club.clock.advance(3)
    await ana.press("♦")
    assert club.moves() == ["AS=D"]


async def test_nobody_times_out_before_their_reminder_has_been_sent(club):
    ana, _ = players = await club.group()
    await club.deal(players, SPADES)
    await ana.press("5♠")
    club.telegram.faults.script("sendMessage", *[Fault.FLOOD] * 70)
    await club.clock.advance(159)
    assert "Mihai, it is your turn!" in ana.last
    assert club.moves() == ["5S"]
    await club.clock.advance(2)
    assert club.moves() == ["5S", "draw"]


async def test_a_clock_whose_start_was_lost_to_a_database_fault_starts_later(club):
    ana, _ = players = await club.group()
    await club.deal(players, SPADES)
    club.telegram.faults.script("editMessageText", *[Fault.SERVER_ERROR] * 3)
    await ana.press("5♠")
    sql(club.url, "ALTER TABLE games RENAME TO away")
    await club.clock.advance(0.3)
    sql(club.url, "ALTER TABLE away RENAME TO games")
    await club.clock.advance(160)
    assert club.moves() == ["5S", "draw"]


async def test_nobody_times_out_while_taps_cannot_reach_the_bot(club):
    ana, mihai = players = await club.group()
    await club.deal(players, SPADES)
    await ana.press("5♠")
    await club.clock.advance(80)
    courier = club.telegram.courier
    courier.secret, secret = "a-proxy-drops-it", courier.secret
    mihai.phone.tap(*mihai.find("Draw"))
    await club.clock.advance(50)
    courier.secret = secret
    await club.clock.advance(20)
    assert "Mihai drew a card" in ana.last
    assert "Out of time" not in ana.last


async def test_a_slow_game_lives_across_a_restart(club):
    ana, mihai = players = await club.group()
    await mihai.command("settings")
    await mihai.press("1 day")
    await club.deal(players, SPADES)
    await ana.press("5♠")
    await club.clock.advance(2 * 3600)
    await club.restart(down_for=3600)
    await club.clock.advance(3600)
    await mihai.press("My cards", "Draw")
    await ana.press("My cards", "6♠")
    assert club.moves() == ["5S", "draw", "6S"]
