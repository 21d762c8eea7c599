"""How good a position is for one seat, with every hand known."""

from functools import cache

from engine.cards import Card
from engine.game import Debt, Game
from engine.rules import Rules, rulebook
from engine.scoring import scores

# A card held or owed costs 1, less a discount if it is wild or attacks. The base keeps a hand
# of one card from looking like a sure win, and the exponent widens a lead.
WILD_DISCOUNT = 0.8
ATTACK_DISCOUNT = 0.7
BASE_COST = 1.5
EXPONENT = 1.5


def evaluate(game: Game, seat: int) -> float:
    """How many of the rivals who still hold cards `seat` can expect to finish above."""
    hands = game.hands
    rivals = [rival for rival, hand in enumerate(hands) if hand and rival != seat]
    if not hands[seat] or not rivals:
        return len(rivals)
    if game.ending:
        places = {score.seat: score.place for score in scores(game)}
        return sum(places[seat] < places[rival] for rival in rivals)

    card_cost = _card_costs(game.rules).__getitem__
    owed = game.duty.cards if isinstance(game.duty, Debt) else 0

    def hand_cost(holder: int) -> float:
        cost = BASE_COST + sum(map(card_cost, hands[holder]))
        return float((cost + (owed if holder == game.turn else 0)) ** EXPONENT)

    own = hand_cost(seat)
    return sum(theirs / (own + theirs) for theirs in map(hand_cost, rivals))


@cache
def _card_costs(rules: Rules) -> dict[Card, float]:
    return {
        card: 1 - WILD_DISCOUNT * effect.wild - ATTACK_DISCOUNT * bool(effect.attack)
        for card, effect in rulebook(rules).effects.items()
    }
