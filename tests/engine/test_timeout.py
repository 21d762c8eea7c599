from itertools import permutations

import pytest

from engine.legal import why_not
from engine.moves import DRAW
from engine.presets import Preset
from engine.rules import rulebook
from engine.timeout import timeout_move
from tests.engine.positions import position, some_rule_sets


@pytest.mark.parametrize("opening", ["7H", "2H", "JH=9"])
def test_after_the_opening_a_timeout_draws_even_with_a_card_that_fits(opening):
    assert timeout_move(position("7H 2H JH", "9H 2S", moves=opening)) == DRAW


@pytest.mark.parametrize(
    ("preset", "mildest_first"),
    [
        (Preset.STANDARD, "9D AH=H 4H JH=5 2S 3S KH XR=S"),
        (Preset.BLACK_KINGS, "KH AC=C 4H JS=5 2S 3S KS XB=S"),
        (Preset.SEPTAR, "4H 7D=D AS 2S 3S XB=S XR=S"),
    ],
)
def test_a_timeout_opens_with_the_milder_card(preset, mildest_first):
    moves = mildest_first.split()
    for pair in permutations(moves, 2):
        game = position(" ".join(move.partition("=")[0] for move in pair), "5C", preset=preset)
        assert str(timeout_move(game)) == min(pair, key=moves.index)


def test_a_hand_with_no_plain_card_keeps_its_joker():
    assert str(timeout_move(position("XR AS 4H 2S JH", "5C"))) == "AS=S"


@pytest.mark.parametrize("rest", ["2D 3D", "2C 3C", "2H 3H"])
def test_the_suit_named_tells_nothing_of_the_hand(rest):
    assert str(timeout_move(position(f"{rest} AH", "5C"))) == "AH=H"


def test_the_opening_is_legal_for_every_card_under_any_rules():
    for rules in some_rule_sets(30, seed=0):
        for card in rulebook(rules).deck:
            game = position(card, "6C" if card == "5C" else "5C", **rules._asdict())
            assert why_not(game, timeout_move(game)) is None


def test_the_next_seat_opens_from_its_own_hand_when_the_first_has_left():
    assert str(timeout_move(position("5H", "2C 6C", "7D", moves="leave:0"))) == "6C"
