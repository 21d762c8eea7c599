from random import Random

import pytest

from engine.cards import parse_cards
from engine.game import Debt, deal
from engine.legal import legal_moves
from engine.moves import Play, parse_move
from engine.record import Record, positions
from engine.rules import Rules, rulebook
from engine.transition import apply
from engine.view import view
from macao_tg.computer import daily
from macao_tg.computer.heuristic import next_hand_size
from macao_tg.computer.levels import Level
from macao_tg.computer.reasons import Why, reason_for
from macao_tg.computer.review import review, share_ahead
from tests.engine.positions import position
from tests.support.games import BLUNDER, CLASSIC, blunder_deck, played


def test_a_clear_mistake_is_found_and_judged_only_by_what_the_seat_saw():
    deck, shares = blunder_deck(), []
    found = review(Record(2, Rules(), deck, [], BLUNDER), 0, shares.append)
    [moment] = [moment for moment in found.moments if moment.move == 4]
    assert (moment.played, moment.better, moment.better_chance) == ("draw", "5C", 1)
    assert moment.chance <= 0.9
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)

    # The rival's whole hand, and the stock below the one card that was drawn.
    hidden = Random(1).sample(deck[5:10] + deck[11:], len(deck) - 6)
    other = [*deck[:5], *hidden[:5], deck[10], *hidden[5:]]
    assert review(Record(2, Rules(), other, [], BLUNDER), 0) == found


def test_the_first_of_a_run_of_skips_that_wins_is_no_mistake():
    assert review(Record(2, Rules(), blunder_deck(), [], ["4S"]), 0) == ([(0, 1)], [])


@pytest.mark.parametrize("last", ["XR", "AS", "2C", "JC", "4D", "5C"])
def test_any_last_card_has_its_reason(last):
    game = position(f"4C {last}", "6H 7H", moves="4C")
    for move in legal_moves(game):
        why = reason_for(view(game, 0), move).why
        assert (why is Why.GOES_OUT) == isinstance(move, Play)


def test_a_seat_that_never_moved_has_nothing_to_review():
    assert review(Record(2, Rules(), blunder_deck(), [], BLUNDER), 1) == ([], [])


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_a_finished_games_shares_are_its_places(seats):
    *_, (game, _) = positions(played([Level.EASY] * seats, Rules(), seats))
    shares = [share_ahead(game, seat) for seat in game.out]
    assert shares == [(seats - place) / (seats - 1) for place in range(1, len(game.out) + 1)]


@pytest.mark.parametrize("rules", [Rules(), CLASSIC])
@pytest.mark.slow
def test_every_reason_is_true_of_its_position(rules):
    effects, seen_kinds = rulebook(rules).effects, set()
    for seed in range(6):
        games = [game for game, _ in positions(played([Level.EASY] * 3, rules, seed))]
        for game in games[:45] + games[45:][-15:]:
            seen, moves = view(game, game.turn), legal_moves(game)[:4]
            for better, other in ((a, b) for a in moves for b in (*moves, None) if a != b):
                why, number, card, suit = reason_for(seen, better, other)
                after, _ = apply(game, better, list)
                left = after.hands[game.turn]
                seen_kinds.add(why)
                assert {
                    Why.GOES_OUT: not left,
                    Why.NOTHING_FITS: len(legal_moves(game)) == 1,
                    Why.ESCAPES_DEBT: len(left) < len(seen.hand) and isinstance(game.duty, Debt),
                    Why.ATTACKS: getattr(after.duty, "cards", None) == number,
                    Why.STOPS_SHORT_HAND: isinstance(after.duty, Debt)
                    and next_hand_size(seen.hand_sizes, game.turn) == number,
                    Why.KEEPS_WILD: card in left and effects[card].wild,
                    Why.KEEPS_ATTACK: card in left and effects[card].attack,
                    Why.OWN_SUIT: 0 < number == sum(held.suit == suit for held in left),
                    Why.OWN_RANK: isinstance(better, Play)
                    and better.choice in [c.rank for c in left],
                    Why.SKIPS: isinstance(better, Play) and effects[better.card].skips,
                }.get(why, True), (why, str(better), str(other))
    assert len(seen_kinds) >= 10


def test_a_reason_names_the_wild_card_that_the_other_move_spent():
    hand = parse_cards("7H AS 9C 9D 10D")
    game = deal(2, Rules(), [*hand, *(c for c in rulebook(Rules()).deck if c not in hand)])
    reason = reason_for(view(game, 0), parse_move("7H"), parse_move("AS=D"))
    assert (reason.why, reason.card) == (Why.KEEPS_WILD, "AS")


def test_sound_play_wins_a_daily_deal_and_careless_play_mostly_loses():
    decks, chance = [daily.choose_deck(Random(seed)) for seed in range(4)], Random(9)
    assert all(daily.turns_to_win(deck, 0, chance) in daily.OWN_TURNS for deck in decks)
    assert sum(bool(daily.turns_to_win(deck, 1, chance)) for deck in decks * 25) < 35
