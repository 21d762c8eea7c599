"""Telegram's limits, enforced by the stand-in, in simulated time."""

from math import inf

import pytest

from macao_tg.playground.faults import Fault
from tests.support.reading import plain, sensible_button

STEP = 0.25
THINKING = 2


@pytest.fixture(autouse=True)
async def _with_limits(club):
    club.telegram.limits.enforced = True
    await club.restart(group_rate=20)


def floods(club):
    return sum(count for text, count in club.telegram.refusals.items() if "Too Many" in text)


async def seated(club, players, *hands):
    await players[0].command("new")
    for player in players:
        await club.clock.advance(5)
        await player.press("Join")
    await club.clock.advance(5)
    club.chance.stack(*hands)
    await players[0].press("Start")


class Evening:
    """Players who move two seconds after their buttons appear."""

    def __init__(self, club, players):
        self.club, self.players = club, players
        self.turns = 0
        self.longest_wait = self.longest_lag = 0
        self._unshown_since = inf
        club.world.watchers.append(self._note)

    def _note(self, message, what):
        if not message.receiver and message.text.startswith("🃏 On the table"):
            self.longest_lag = max(self.longest_lag, self.club.clock.now() - self._unshown_since)
            self._unshown_since = inf

    async def play(self, seconds, meanwhile=None):
        clock = self.club.clock
        end, pressed = clock.now() + seconds, {}
        while clock.now() < end:
            waiting_since = clock.now()
            while not (mover := self._mover(pressed)):
                assert self.club.tables()[0].is_open
                await clock.advance(STEP)
            self.longest_wait = max(self.longest_wait, clock.now() - waiting_since)
            if meanwhile:
                await meanwhile()
            await clock.advance(THINKING)
            # Those who are nearly out draw, so that the game outlasts the measurement.
            button = sensible_button(mover.panel, self.club.choices)
            is_stalling = len(mover.hand) < 3 and "Draw" in str(mover.panel.buttons)
            data = mover.find("Draw")[1] if is_stalling else button["callback_data"]
            pressed[mover] = mover.panel.buttons
            if data.startswith("move"):
                self.turns += 1
                self._unshown_since = min(self._unshown_since, clock.now())
            await mover.tap(mover.panel, data)

    def _mover(self, pressed):
        return next(
            (p for p in self.players if p.has_turn and pressed.get(p) != p.panel.buttons), None
        )


async def test_outside_the_budget_there_is_no_flood_and_little_lag(club):
    players = await club.group(4)
    await seated(club, players)
    evening = Evening(club, players)
    await evening.play(300)
    print(f"wait {evening.longest_wait} s, lag {evening.longest_lag} s, {evening.turns} turns")
    assert floods(club) == 0
    assert evening.longest_wait <= 1
    assert 0 < evening.longest_lag <= 6


async def test_inside_the_budget_the_bot_adapts_and_times_nobody_out(club):
    club.telegram.limits.counts_ephemeral = True
    players = await club.group(4)
    await players[-1].command("settings")
    await players[-1].press("30 s")
    await seated(club, players)
    evening = Evening(club, players)
    await evening.play(120)
    assert floods(club) > 0
    assert "Private chat is faster" in players[0].last

    turns_before, floods_before, began = evening.turns, floods(club), club.clock.now()
    await evening.play(420)
    turns_a_minute = (evening.turns - turns_before) * 60 / (club.clock.now() - began)
    print(f"{turns_a_minute:.1f} turns a minute, 429s: {floods_before}, then {floods(club)} in all")
    assert turns_a_minute >= 12
    assert not any(seat.timeouts for seat in club.tables()[0].seats)


async def test_one_group_learns_for_all_and_the_lesson_lasts_a_day(club):
    club.telegram.faults.script("editEphemeralMessageText", Fault.FLOOD)
    first, _ = await club.group()
    await club.lobby(first)
    await club.restart()
    others = await club.group()
    await seated(club, others)
    await club.clock.advance(15)
    assert "Private chat is faster" in others[0].panel_text

    await club.restart(down_for=86_400)
    await others[0].press("My cards")
    assert "faster" not in others[0].panel_text


async def test_hammering_does_not_starve_the_game(club):
    *players, pest = await club.group(5)
    await seated(club, players)

    async def hammer():
        for name in ("help", "table", "scores", "new"):
            await pest.command(name)
        await pest.press("Rules", "Rules")

    evening = Evening(club, players)
    await evening.play(180, meanwhile=hammer)
    assert floods(club) == 0
    assert evening.longest_wait <= 1
    assert evening.longest_lag <= 9
    assert await pest.press("Rules", "Rules") == "Not so fast, please. Try again in a moment."


async def test_hammering_my_cards_does_not_starve_a_frugal_game(club):
    club.telegram.limits.counts_ephemeral = True
    await club.restart(ephemeral_budget="shared")
    players = await club.group(4)
    await seated(club, players)
    await club.clock.advance(25)
    await Evening(club, players).play(60)

    async def hammer():
        await players[3].press(*["My cards"] * 15, follow_link=False)

    evening = Evening(club, players)
    await evening.play(120, meanwhile=hammer)
    assert evening.longest_wait <= 15
    assert evening.turns >= 24


async def test_one_chats_wait_holds_up_no_other(club):
    (blocked, _), (free, _) = await club.group(), await club.group()
    for _ in range(19):
        club.clock.jump(1)
        club.telegram.limits.spend(blocked.chat)
    await blocked.command("new")
    await free.command("new")
    assert ("seats" in blocked.last, "seats" in free.last) == (False, True)
    await club.clock.advance(42)
    assert "seats" in blocked.last
    assert floods(club) == 1


@pytest.mark.parametrize("fault", [Fault.FLOOD, Fault.SERVER_ERROR, Fault.NO_ANSWER])
async def test_screens_catch_up_unaided(club, fault):
    ana, mihai = players = await club.group()
    await seated(club, players, "5S 6S 7S 8S 9S")
    for method in ("editMessageText", "editEphemeralMessageText"):
        club.telegram.faults.script(method, fault, fault)
    await ana.press("5♠")
    await club.clock.advance(45)
    assert mihai.has_turn
    assert "On the table 5♠" in plain(ana.public[-1].text)
