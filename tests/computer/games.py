"""Games with their history."""

from random import Random

from engine.game import deal
from engine.moves import Catch, Leave, parse_move
from engine.record import Record
from engine.rules import rulebook
from engine.transition import apply
from macao_tg.computer.choose import hint
from macao_tg.computer.history import step_of
from macao_tg.computer.levels import Level


def with_history(game, moves):
    history = []
    for move in moves.split():
        before, (game, events) = game, apply(game, parse_move(move), shuffle=list)
        history.append(step_of(before, game, events))
    return game, history


def normal_game(players, rules, seed, moves):
    """The game, history and record after each move of normal players, who catch and may leave."""
    chance, deck, history = Random(seed), rulebook(rules).deck, []
    record = Record(players, rules, chance.sample(deck, len(deck)), [], [])

    def shuffle(cards):
        record.shuffles.append(chance.sample(cards, len(cards)))
        return record.shuffles[-1]

    game = deal(players, rules, record.deck)
    while not game.ending and len(history) < moves:
        yield game, history, record
        move = hint(Level.NORMAL, game)
        if game.exposed not in (None, game.turn) and chance.random() < 0.5:
            move = Catch(game.exposed, by=game.turn)
        elif players > 2 and chance.random() < 0.005:
            move = Leave(game.turn)
        before, (game, events) = game, apply(game, move, shuffle)
        record.moves.append(str(move))
        history.append(step_of(before, game, events))
