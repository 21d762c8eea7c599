"""How good the end of a playout is for one seat."""

from functools import cache

from engine.rules import Rules, rulebook
from macao_tg.computer.bitsets import bits
from macao_tg.computer.playout import Outcome

# A hand's burden is its size, less a part of a card for each wild and attack, plus a constant
# that keeps one card from looking like a sure win.
WILD_RELIEF = 0.8
ATTACK_RELIEF = 0.7
BASE_BURDEN = 1.5
STEEPNESS = 1.5


def rivals_beaten(outcome: Outcome, seat: int, rules: Rules, *, at_limit: bool) -> float:
    """How many of those who held cards when the playout began `seat` can expect to finish above."""
    hands = outcome.hands
    rivals = [rival for rival, hand in enumerate(hands) if hand and rival != seat]
    if not hands[seat]:
        return len(rivals)
    if at_limit or (rules.quick and outcome.went_out):

        def standing(holder: int) -> tuple[int, int]:
            return hands[holder].bit_count(), (holder - outcome.turn) % len(hands)

        return sum(standing(seat) < standing(rival) for rival in rivals)

    wilds, attacks = _strong_cards(rules)

    def burden(holder: int) -> float:
        hand = hands[holder]
        cards = hand.bit_count() + (outcome.owed if holder == outcome.turn else 0)
        relief = (
            WILD_RELIEF * (hand & wilds).bit_count() + ATTACK_RELIEF * (hand & attacks).bit_count()
        )
        return float((BASE_BURDEN + cards - relief) ** STEEPNESS)

    own = burden(seat)
    return sum(theirs / (own + theirs) for theirs in map(burden, rivals))


@cache
def _strong_cards(rules: Rules) -> tuple[int, int]:
    effects = rulebook(rules).effects
    return (
        bits(card for card, effect in effects.items() if effect.wild),
        bits(card for card, effect in effects.items() if effect.attack),
    )
