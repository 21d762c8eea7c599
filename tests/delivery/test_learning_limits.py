"""What the answers to calls teach: a limit for the whole bot, one group's, or neither."""

from math import inf

import pytest

from macao_tg.delivery.bot_rate import BotRate, Outcome
from macao_tg.delivery.shared_budgets import SharedBudgets


def calls(clock, rate, per_second, seconds, trouble=lambda number: {}, chats=50):
    for number in range(per_second * seconds):
        started = clock.monotonic()
        rate.note_start(number % chats)
        clock.jump(1 / per_second)
        rate.note(Outcome(number % chats, started, clock.monotonic(), **trouble(number)), 1)


def every_third_refused(number):
    return {"retry_after": 1} if number % 3 == 0 else {}


def test_the_rate_that_got_through_is_learned_then_probed_then_forgotten(clock):
    rate = BotRate(clock, None)
    calls(clock, rate, 40, 3)
    assert rate.per_second == inf
    while rate.per_second == inf:
        calls(clock, rate, 40, 1, every_third_refused)
    learned = rate.per_second
    assert 20 <= learned < 40
    clock.jump(300)
    assert rate.per_second == pytest.approx(2 * learned, rel=0.02)
    clock.jump(300)
    assert rate.per_second == inf


@pytest.mark.parametrize(
    ("per_second", "trouble"),
    [
        pytest.param(5, every_third_refused, id="a quiet bot"),
        pytest.param(60, lambda n: {"delay": 2} if n % 11 == 10 else {}, id="a few slow calls"),
        pytest.param(60, lambda n: {"retry_after": 9} if n % 6 < 2 else {}, id="two groups"),
    ],
)
def test_other_trouble_is_no_limit_for_the_whole_bot(clock, per_second, trouble):
    rate = BotRate(clock, None)
    calls(clock, rate, per_second, 10, trouble, chats=6)
    assert rate.per_second == inf


def test_when_nothing_gets_through_the_wait_is_for_every_chat(clock):
    rate = BotRate(clock, None)
    calls(clock, rate, 40, 2)
    calls(clock, rate, 40, 1, lambda _: {"retry_after": 20})
    assert rate.paused_until - clock.monotonic() > 19


def test_a_setting_is_a_ceiling_and_zero_turns_learning_off(clock):
    ceiling, off = BotRate(clock, 30), BotRate(clock, 0)
    assert 28 < ceiling.per_second < 30
    for rate in (ceiling, off):
        calls(clock, rate, 28, 5, every_third_refused)
    assert (ceiling.per_second < 25, off.per_second) == (True, inf)
    clock.jump(500)
    assert 28 < ceiling.per_second < 30


def edit(clock, budgets, chat_id, *, is_bot_busy=False, **trouble):
    clock.jump(0.1)
    started = clock.monotonic()
    clock.jump(0.2)
    outcome = Outcome(chat_id, started, clock.monotonic(), **trouble)
    budgets.note(outcome, is_edit=True, is_bot_busy=is_bot_busy)


@pytest.mark.parametrize(("next_call_after", "is_the_groups"), [(0, True), (20, False)])
def test_a_busy_bots_429_is_the_groups_only_if_another_group_gets_through_meanwhile(
    clock, next_call_after, is_the_groups
):
    budgets = SharedBudgets(clock, "auto")
    edit(clock, budgets, -1, retry_after=20, is_bot_busy=True)
    clock.jump(next_call_after)
    edit(clock, budgets, -2, is_bot_busy=True)
    assert (-1 in budgets, -2 in budgets) == (is_the_groups, False)


@pytest.mark.parametrize(("calls_in_another_group", "is_general"), [(20, True), (60, False)])
def test_three_groups_speak_for_all_unless_another_has_disproved_it(
    clock, calls_in_another_group, is_general
):
    budgets = SharedBudgets(clock, "auto")
    for _ in range(calls_in_another_group):
        edit(clock, budgets, -9)
    for chat_id in (-1, -2, -3):
        assert -9 not in budgets
        edit(clock, budgets, chat_id, retry_after=30)
    assert (-3 in budgets, -9 in budgets) == (True, is_general)
    clock.jump(3600)
    assert not budgets
