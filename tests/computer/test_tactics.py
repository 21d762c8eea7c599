from random import Random

import pytest

from engine.cards import parse_cards
from engine.presets import Preset
from engine.view import view
from macao_tg.computer.choose import choose
from macao_tg.computer.levels import Level
from tests.engine.positions import position

LONG_HAND = "5H 5C 6C 7C 8C 9C 10C"
thinkers = pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])


def move(level, game, seed=0):
    return str(choose(level, view(game, game.turn), Random(seed)))


def with_played(game, cards):
    """The same position, with these cards of the stock seen among the discards."""
    played = parse_cards(cards)
    stock = tuple(card for card in game.stock if card not in played)
    return game._replace(stock=stock, discards=played + game.discards)


def test_easy_plays_any_card_that_fits_and_never_draws_instead():
    game = position(LONG_HAND, "9H 5S 2H 8D", moves="5H")
    assert {move(Level.EASY, game, seed) for seed in range(30)} == {"9H", "5S", "2H"}


@pytest.mark.parametrize("level", Level)
def test_a_player_with_nothing_to_play_draws(level):
    assert move(level, position(LONG_HAND, "9S 8D", moves="5H")) == "draw"


def test_normal_follows_its_longest_suit():
    assert move(Level.NORMAL, position(LONG_HAND, "9H 5D 8D QD", moves="5H")) == "5D"


def test_normal_keeps_wilds_and_attacks_while_the_next_player_is_far_from_out():
    assert move(Level.NORMAL, position(LONG_HAND, "2H AS XR 9H", moves="5H")) == "9H"


def test_normal_reads_its_wilds_from_the_preset():
    game = position(LONG_HAND, "7H AH 9D 8D", moves="5H", preset=Preset.SEPTAR)
    assert move(Level.NORMAL, game) == "AH"


def test_normal_demands_a_rank_that_it_holds():
    assert move(Level.NORMAL, position(LONG_HAND, "JH 8D", moves="5H")) == "JH=8"


def test_normal_looks_past_a_seat_that_is_out():
    game = position("5H", "6H 7C", "2H 9H 8D QD", moves="5H 6H")
    assert move(Level.NORMAL, game) == "2H"


@thinkers
def test_a_player_on_one_card_is_attacked(level):
    assert move(level, position("5H 6C", "KH 9H 8D QD 7S", moves="5H")) == "KH"


@thinkers
def test_a_wild_names_the_suit_held(level):
    assert move(level, position("5H 6C 7C", "AS 9D", moves="5H")) == "AS=D"


@thinkers
def test_a_skip_leads_to_the_last_card(level):
    assert move(level, position("5H 6C", "9H 4H", moves="5H")) == "4H"


@thinkers
def test_a_debt_is_answered(level):
    assert move(level, position("KH 6C 7C", "KC 9D 8D", moves="KH")) == "KC"


@pytest.mark.parametrize(("played", "safe"), [("2S 2D 2C KH", "2H"), ("3S 3D 3C KH", "3H")])
def test_hard_remembers_which_attack_can_no_longer_be_answered(played, safe):
    game = with_played(position("5H 6C 7C", "2H 3H", moves="5H"), played)
    assert move(Level.HARD, game) == safe


def test_hard_sees_a_sure_win_where_normal_attacks():
    game = position("5H 6C", "2H 4H", moves="5H")
    assert (move(Level.NORMAL, game), move(Level.HARD, game)) == ("2H", "4H")
