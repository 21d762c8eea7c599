"""The playout's copy of the rules agrees with the engine."""

from random import Random

import pytest

from engine.events import Happened
from engine.game import Debt, Ending, deal
from engine.legal import legal_moves, playable
from engine.moves import DRAW
from engine.rules import rulebook
from engine.transition import apply
from engine.view import view
from macao_tg.computer import normal
from macao_tg.computer.bitsets import BIT, bits, option
from macao_tg.computer.evaluation import rivals_beaten
from macao_tg.computer.playout import play_out, table_of
from tests.engine.positions import EVERY_RULE_SET, position


def playout(game, move, turns):
    first = None if move == DRAW else option(rulebook(game.rules), move)
    hands, stock = list(map(bits, game.hands)), [BIT[card] for card in game.stock]
    return play_out(table_of(view(game, game.turn)), hands, stock, first, turns, list)


def apply_with_two_ended_stock(game, move, mover):
    """As in a playout, `mover` draws from the top of the stock and the others from the bottom."""
    played, events = apply(game, move, list)
    draw = next((event for event in events if event.what is Happened.DREW), None)
    if draw and draw.seat != mover and draw.cards_drawn:
        hands, count = list(played.hands), draw.cards_drawn
        stock = hands[draw.seat][-count:] + played.stock
        hands[draw.seat] = hands[draw.seat][:-count] + stock[-count:]
        played = played._replace(hands=tuple(hands), stock=stock[:-count])
    return played, {event.what for event in events}


def compare(start, first, turns):
    """Check one playout, and return the engine's position after it and all that happened."""
    game, happened = apply_with_two_ended_stock(start, first, start.turn)
    for _ in range(turns - 1):
        if game.ending or not game.hands[start.turn]:
            break
        move = normal.choose(view(game, game.turn))
        game, more = apply_with_two_ended_stock(game, move, start.turn)
        happened |= more
    outcome = playout(start, first, turns)
    assert (*start.out, *outcome.went_out) == game.out
    if game.ending is not Ending.PLAYED_OUT:
        assert outcome.hands == list(map(bits, game.hands))
        assert outcome.turn == game.turn
        assert outcome.owed == (game.duty.cards if isinstance(game.duty, Debt) else 0)
        assert outcome.allows == bits(playable(game))
    return game, happened


@pytest.mark.parametrize("players", range(2, 7))
def test_playouts_agree_with_the_engine_under_every_rule_set(players):
    chance, happened = Random(players), set()
    for rules in EVERY_RULE_SET:
        deck = rulebook(rules).deck
        game = deal(players, rules, chance.sample(deck, len(deck)))
        while not game.ending and game.turns_taken < 200:
            game, more = compare(game, chance.choice(legal_moves(game)), chance.randint(1, 20))
            happened |= more
    assert happened == set(Happened) - {Happened.LEFT}


def test_nobody_draws_for_a_block_when_the_attacker_is_out():
    game = position("2S", "KS 9D", "5C 6C", moves="2S")
    blocked, happened = compare(game, legal_moves(game)[0], turns=1)
    assert Happened.BLOCKED in happened
    assert list(map(len, blocked.hands)) == [0, 1, 2]


def prospects(game, turns, *, at_limit=False):
    outcome = playout(game, legal_moves(game)[0], turns)
    return rivals_beaten(outcome, game.turn, game.rules, at_limit=at_limit)


def test_going_out_beats_every_rival():
    assert prospects(position("5H", "6C", "7C"), turns=5) == 2


def test_an_unfinished_playout_favours_the_shorter_hand():
    ahead = prospects(position("5H 6H", "6C 7C 8C"), turns=1)
    behind = prospects(position("5H 6H 7H 8H", "6C"), turns=1)
    assert 0 < behind < 0.5 < ahead < 1


def test_a_called_game_is_ranked_by_cards_then_by_who_moves_sooner():
    hands = ("5H 6D 7D", "6H", "7C 8C", "9C 10C QC")
    assert prospects(position(*hands, quick=True), turns=5) == 1
    assert prospects(position(*hands), turns=1, at_limit=True) == 1
