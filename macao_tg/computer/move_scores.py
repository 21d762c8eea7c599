"""Hard's score for a move before any search: a weighted sum of what it spends and leaves."""

from collections.abc import Sequence
from functools import cache
from math import sqrt

from engine.cards import Card
from engine.game import Debt, Match
from engine.legal import blocks
from engine.moves import Play, TurnMove
from engine.presets import Answer
from engine.rules import Rules, rulebook
from engine.view import View
from macao_tg.computer.heuristic import bits, heuristic_of
from macao_tg.computer.inference import HiddenHands, chance_of_holding

# Fitted to simulated games. A feature's weight is the sum of four parts: one that always counts,
# one that grows as the next hand shrinks, one that grows as the mover's own hand shrinks, and one
# that counts while more than two players hold cards.
_WEIGHTS = {
    "draws": (-4.3, 4.8, -6.4, -3.2),
    "debt_drawn": (-5.3, 1.4, -1.4, -2.4),
    "may_play_drawn": (2.1, 1.9, -2.6, -1.0),
    "wilds_spent": (-9.7, 6.3, 5.2, -2.8),
    "attacks_spent": (-11.0, 5.9, 0.2, -1.1),
    "attack_size": (-4.0, 6.9, 2.4, 1.0),
    "skips_spent": (-9.7, 0.0, -0.3, 1.9),
    "cancels_spent": (-3.6, -0.4, -0.9, -0.8),
    "extra_cards": (3.0, -0.7, 1.9, 2.6),
    "next_can_follow": (-9.2, -21.1, 2.4, 1.8),
    "next_can_answer": (-9.3, -3.5, -7.2, 1.9),
    "can_answer_back": (2.6, -1.2, 2.0, -1.2),
    "can_follow_skip": (-0.5, 0.6, 2.8, -0.8),
    "can_meet_demand": (2.6, 0.2, 2.4, -0.6),
    "plain_in_suit": (1.5, -0.9, 3.5, -0.1),
    "special_in_suit": (-1.3, 0.7, 2.0, 0.9),
    "can_follow": (-0.7, -0.6, 8.2, -0.9),
    "holds_top_rank": (4.1, -2.9, -3.1, 1.3),
    "suits_held": (-1.1, 1.5, -5.2, 0.8),
    "ranks_held": (-1.9, 4.0, -7.5, -2.6),
    "no_wild_left": (-5.7, 3.9, 3.2, -2.0),
    "no_answer_left": (-2.4, 2.8, -1.4, -0.1),
}


def move_scores(view: View, hands: HiddenHands, moves: Sequence[TurnMove]) -> list[float]:
    rivals = [hand for hand in (*hands[view.turn :], *hands[: view.turn]) if hand]
    next_short, own_short = 1 / len(rivals[0]), 2 / max(2, len(view.hand))
    weights = {
        name: always + by_next * next_short + by_own * own_short + in_crowd * (len(rivals) > 1)
        for name, (always, by_next, by_own, in_crowd) in _WEIGHTS.items()
    }

    def score(move: TurnMove) -> float:
        features = (
            _play(view, move, rivals[0]) if isinstance(move, Play) else _draw(view, rivals[0])
        )
        return sum(weights[name] * value for name, value in features.items())

    return [score(move) for move in moves]


def _draw(view: View, next_hand: Sequence[int]) -> dict[str, float]:
    """Also a pass."""
    top, duty = view.discards[-1], view.duty
    suit = duty.suit if isinstance(duty, Match | Debt) else top.suit
    owed = duty.cards if isinstance(duty, Debt) else 0
    fits = bits(rulebook(view.rules).fits[top.rank, suit])
    return _hand_left(view.rules, view.hand, top, suit) | {
        "draws": 1,
        "debt_drawn": owed / 5,
        "may_play_drawn": view.rules.play_drawn and not view.has_drawn and not owed,
        "next_can_follow": chance_of_holding(next_hand, fits),
    }


def _play(view: View, play: Play, next_hand: Sequence[int]) -> dict[str, float]:
    book, cards = rulebook(view.rules), play.cards
    effect, spent = book.effects[play.card], [book.effects[card] for card in cards]
    suit = play.choice if play.choice and effect.wild else play.card.suit
    left = [card for card in view.hand if card not in cards]
    features = _hand_left(view.rules, left, play.card, suit) | {
        "wilds_spent": sum(each.wild for each in spent),
        "attacks_spent": sum(bool(each.attack) for each in spent),
        "attack_size": sum(each.attack for each in spent) / 5,
        "skips_spent": sum(each.skips for each in spent),
        "cancels_spent": len(_cancels(view.rules).intersection(cards)),
        "extra_cards": len(play.under),
    }

    replies = heuristic_of(view.rules, play).replies
    next_can_reply = chance_of_holding(next_hand, replies)
    can_reply = bool(replies & bits(card for card in left if not book.effects[card].wild))
    if effect.attack and not blocks(view, cards[0]):
        features["next_can_answer"] = next_can_reply
        features["can_answer_back"] = bool(replies & bits(left))
    elif effect.skips:
        features["can_follow_skip"] = can_reply
    else:
        features["next_can_follow"] = next_can_reply
        features["can_meet_demand"] = effect.demands and can_reply
    return features


def _hand_left(rules: Rules, hand: Sequence[Card], top: Card, suit: str) -> dict[str, float]:
    effects = rulebook(rules).effects
    not_wild = [card for card in hand if not effects[card].wild]
    in_suit = [effects[card] for card in not_wild if card.suit == suit]
    special = sum(bool(effect.attack or effect.skips) for effect in in_suit)
    ranks = {card.rank for card in not_wild}
    return {
        "plain_in_suit": sqrt(len(in_suit) - special),
        "special_in_suit": special,
        "can_follow": bool(in_suit) or top.rank in ranks,
        "holds_top_rank": top.rank in ranks,
        "suits_held": len({card.suit for card in not_wild}),
        "ranks_held": len(ranks),
        "no_wild_left": len(not_wild) == len(hand),
        "no_answer_left": not any(effects[card].attack or card in _cancels(rules) for card in hand),
    }


@cache
def _cancels(rules: Rules) -> frozenset[Card]:
    every = (pair for answers in rulebook(rules).answers.values() for pair in answers.items())
    return frozenset(card for card, answer in every if answer is Answer.CANCEL)
