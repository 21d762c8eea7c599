"""Seeded random games for every seat count and option."""

import json
import random

import pytest

from engine.cards import Card
from engine.game import deal
from engine.legal import legal_moves, why_not
from engine.moves import CALL, DRAW, Leave
from engine.record import Record, parse_record, replay, write_record
from engine.rules import TURNS_PER_SEAT, rulebook
from engine.saving import load, save
from engine.scoring import scores
from engine.transition import apply
from engine.view import view
from tests.engine.positions import EVERY_RULE_SET


def cards_in(value):
    if isinstance(value, Card):
        return {value}
    return set().union(*map(cards_in, value)) if isinstance(value, tuple | list) else set()


def pick(game, chance):
    holders = [seat for seat, hand in enumerate(game.hands) if hand]
    if chance.random() < 0.006:
        return chance.choice([CALL, *map(Leave, holders)])
    moves = legal_moves(game)
    plays = [move for move in moves if move != DRAW]
    return chance.choice(plays if plays and chance.random() < 0.9 else moves)


def check_position(game, seat):
    book = rulebook(game.rules)
    assert sorted(sum(game.hands, game.stock + game.discards)) == sorted(book.deck)
    assert load(json.loads(json.dumps(save(game)))) == game
    assert cards_in(view(game, seat)) == {*game.hands[seat], *game.discards}
    assert cards_in(view(game, None)) == set(game.discards)
    if not game.ending:
        assert game.hands[game.turn]
        tried = [play for card in game.hands[game.turn] for play in book.plays[card]] + [DRAW]
        allowed = [move for move in tried if why_not(game, move) is None]
        assert allowed
        assert allowed == legal_moves(game) == legal_moves(view(game, game.turn))


def check_result(game):
    result = scores(game)
    assert sorted(score.seat for score in result) == list(range(len(game.hands)))
    assert result[0].points == 10 * (len(game.hands) - 1)
    assert any(score.loss for score in result)
    assert all(-50 <= score.points <= -10 if score.loss else score.points > 0 for score in result)


def play_and_check(players, rules):
    chance = random.Random(f"{players} {rules}")
    record = Record(players, rules, list(rulebook(rules).deck), [], [])
    chance.shuffle(record.deck)

    def shuffle(cards):
        record.shuffles.append(chance.sample(cards, len(cards)))
        return record.shuffles[-1]

    game = deal(players, rules, record.deck)
    while not game.ending:
        move = pick(game, chance)
        record.moves.append(str(move))
        game, events = apply(game, move, shuffle)
        assert cards_in(events) <= set(game.discards[-1:])
        assert game.turns_taken <= TURNS_PER_SEAT * players
        check_position(game, chance.randrange(players))
    check_result(game)
    assert replay(parse_record(json.loads(json.dumps(write_record(record))))) == game


@pytest.mark.parametrize("players", range(2, 7))
def test_random_games_keep_every_invariant_under_every_rule_set(players):
    for rules in EVERY_RULE_SET:
        play_and_check(players, rules)
