"""`hint` and `play_game` hold the whole game, and must let no level profit from it."""

from random import Random

import pytest

from engine.cards import FULL_DECK
from engine.game import deal
from engine.moves import CALL
from engine.rules import Rules
from engine.transition import apply
from macao_tg.computer import hard, selfplay
from macao_tg.computer.choose import choose
from macao_tg.computer.hint import hint
from macao_tg.computer.levels import Level
from macao_tg.computer.selfplay import play_game


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    """So little search that any change in what hard knows, or in its seed, changes its move."""
    monkeypatch.setattr(hard, "WORK_PER_MOVE", 200)


def with_hidden_cards_redealt(game, chance):
    others = [hand for seat, hand in enumerate(game.hands) if seat != game.turn]
    hidden = list(sum(others, game.stock))
    chance.shuffle(hidden)
    hands = tuple(
        hand if seat == game.turn else tuple(hidden.pop() for _ in hand)
        for seat, hand in enumerate(game.hands)
    )
    return game._replace(hands=hands, stock=tuple(hidden))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("players", [2, 4])
def test_hidden_cards_cannot_change_a_hint(level, players):
    chance = Random(0)
    for _ in range(3):
        game = deal(players, Rules(quick=True), chance.sample(FULL_DECK, len(FULL_DECK)))
        while not game.ending and game.turns_taken < 30:
            move = hint(level, game)
            assert hint(level, with_hidden_cards_redealt(game, chance)) == move
            game, _ = apply(game, move, list)


@pytest.mark.parametrize("level", Level)
def test_hidden_cards_cannot_change_a_move_in_the_arena(monkeypatch, level):
    def opening(seed, redeal):
        moves = []

        def dealt(*arguments):
            return with_hidden_cards_redealt(deal(*arguments), Random(redeal))

        def open_and_call(*arguments):
            moves.append(CALL if moves else choose(*arguments))
            return moves[-1]

        monkeypatch.setattr(selfplay, "deal", dealt)
        play_game([level, level], Rules(), str(seed), open_and_call)
        return moves[0]

    for seed in range(20):
        assert opening(seed, redeal=1) == opening(seed, redeal=2)


def test_a_players_chance_neither_repeats_the_deal_nor_disturbs_the_shuffles():
    def prying(level, seen, chance, history):
        assert tuple(chance.sample(FULL_DECK, len(FULL_DECK))[:5]) != seen.hand
        return choose(level, seen, chance)

    seats = [Level.NORMAL] * 6
    assert play_game(seats, Rules(), "0", prying) == play_game(seats, Rules(), "0", choose)
