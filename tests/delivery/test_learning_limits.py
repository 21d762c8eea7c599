"""Finding out whether ephemeral calls share a group's budget."""

import pytest

from macao_tg.delivery.pacing.shared_budgets import Outcome, SharedBudgets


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
