"""What each move reports."""

import pytest

from engine.cards import parse_cards
from engine.events import Event, Happened
from engine.moves import parse_move
from engine.presets import Preset
from engine.transition import apply
from tests.engine.positions import position


def events(game, move):
    return apply(game, parse_move(move), shuffle=list)[1]


def test_a_play_reports_its_card_and_what_it_names():
    assert events(position("AS 5H", "6C"), "AS=D") == [Event(Happened.PLAYED, 0, "AS", "D")]


def test_a_skip_names_the_seat_that_loses_its_turn():
    assert events(position("4H 5H", "6C", "7C"), "4H")[1:] == [Event(Happened.SKIPPED, 1)]


@pytest.mark.parametrize(
    ("preset", "card", "reported"),
    [
        (Preset.STANDARD, "3S", [Event(Happened.STACKED, 1, "3S")]),
        (
            Preset.STANDARD,
            "KS",
            [Event(Happened.BLOCKED, 1, "KS"), Event(Happened.DREW, 0, cards_drawn=2)],
        ),
        (Preset.SEPTAR, "4D", [Event(Happened.CANCELLED, 1, "4D")]),
    ],
)
def test_an_answer_says_what_became_of_the_debt(preset, card, reported):
    assert events(position("2S 5H", "3S KS 4D", moves="2S", preset=preset), card) == reported


def test_a_draw_reports_the_cards_that_there_were_and_not_those_owed():
    game = position("5H 6C", "KH 7C", moves="5H KH")._replace(stock=parse_cards("9D"))
    assert events(game, "draw") == [
        Event(Happened.RESHUFFLED, 0),
        Event(Happened.DREW, 0, cards_drawn=2),
    ]


def test_going_out_and_leaving_name_their_seat():
    game = position("5H", "6C", "7C")
    assert events(game, "5H")[1:] == [Event(Happened.WENT_OUT, 0)]
    assert events(game, "leave:2") == [Event(Happened.LEFT, 2)]
