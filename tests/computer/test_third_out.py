"""Going out third costs points at a table of five or six."""

from random import Random

import pytest

from engine.view import view
from macao_tg.computer.choose import choose
from macao_tg.computer.levels import Level
from tests.engine.positions import position

LONG = "5S 6S 7S 8S 9S 10S QS"
VERY_LONG = f"{LONG} 5D 6D 7D 8D 9D 10D QD 2D 3D 4D JD KD AD"


def move(level, *hands, moves="5H 6H", **options):
    game = position("5H", "6H", *hands, moves=moves, **options)
    return str(choose(level, view(game, game.turn), Random(0)))


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_a_player_lets_a_rival_who_is_nearly_out_go_third(level):
    assert move(level, "7H", "5C", "6C 7C", LONG) == "draw"
    assert move(level, "7H 7D", "5C", "6C 7C", LONG, several=True) == "draw"


def test_easy_does_not_wait():
    assert move(Level.EASY, "7H", "5C", "6C 7C", LONG) == "7H"


def test_without_the_penalty_nobody_waits():
    assert move(Level.NORMAL, "7H", "5C", "6C 7C", LONG, third_out_loses=False) == "7H"
    assert move(Level.NORMAL, "7H", VERY_LONG) == "7H"


def test_the_second_and_the_fourth_go_out():
    assert move(Level.NORMAL, "7H", "5C", "6C 7C", LONG, moves="5H") == "6H"
    assert move(Level.NORMAL, "7H", "8H", "6C", VERY_LONG, moves="5H 6H 7H") == "8H"


def test_five_seats_need_a_longer_lead():
    assert move(Level.NORMAL, "7H", "5C", LONG) == "7H"
    assert move(Level.NORMAL, "7H", "5C", VERY_LONG) == "draw"


def test_nobody_waits_when_that_risks_the_last_place():
    assert move(Level.NORMAL, "7H", "5C", "6C", "7C") == "7H"


def test_a_debt_counts_against_waiting():
    game = position("5H", "KH", "KC", "5C", "6C 7C", LONG, moves="5H KH")
    assert str(choose(Level.NORMAL, view(game, 2), Random(0))) == "KC"


def test_nobody_waits_for_rivals_who_are_far_from_out():
    assert move(Level.NORMAL, "7H", "5C 6C 7C 8C", "9C 10C QC JC", VERY_LONG) == "7H"
