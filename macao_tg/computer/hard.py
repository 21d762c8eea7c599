"""The hard player: it deals the cards it has not seen many times and tries its moves on each."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from engine.game import Opening
from engine.legal import playable
from engine.moves import DRAW, Draw, Play
from engine.rules import TURNS_PER_SEAT, rulebook
from engine.view import View
from macao_tg.computer.bitsets import BIT, Option, bits
from macao_tg.computer.evaluation import rivals_beaten
from macao_tg.computer.heuristic import Habit, habits
from macao_tg.computer.normal import next_holds
from macao_tg.computer.playout import play_out, table_of

WORK_PER_MOVE = 42_000
"""The search ends on this count and not on a clock, so that a seed always gives the same move."""
WORK_PER_DEAL = 15
WORK_PER_PLAYOUT = 15
TURNS_AHEAD = 20
MOST_CANDIDATES = 6
CHOICES_PER_CARD = 3
DRAW_MERIT = -18
TRUST_PER_CARD = 0.0009
"""What a point of merit is worth in rivals beaten, for each card held. A long hand outlasts the
playouts, which then favour spending attacks for a lead that does not last."""


@dataclass(slots=True)
class _Candidate:
    option: Option | None
    """`None` is the draw."""
    merit: int
    rivals_beaten: float = 0
    playouts: int = 0

    def worth(self, trust: float) -> float:
        return self.rivals_beaten / self.playouts + trust * self.merit


def choose(view: View, chance: Random) -> Play | Draw:
    candidates, trust = _candidates(view), TRUST_PER_CARD * len(view.hand)
    # Each round drops the worse half, so most of the work goes to the closest call.
    rounds = (len(candidates) - 1).bit_length()
    for _ in range(rounds):
        _try(candidates, view, chance, WORK_PER_MOVE // rounds)
        candidates.sort(key=lambda candidate: candidate.worth(trust), reverse=True)
        del candidates[(len(candidates) + 1) // 2 :]
    best = candidates[0].option
    return best.play if best else DRAW


def _candidates(view: View) -> list[_Candidate]:
    """The moves worth a search, best by habit first."""
    hand, threat, unseen = bits(view.hand), next_holds(view), sum(_unseen(view))

    def promise(habit: Habit) -> tuple[int, int]:
        """Among equal choices, name the suit or rank with the fewest cards still unseen."""
        return -habit.merit(hand, threat), (habit.option.allows & unseen).bit_count()

    found = [
        _Candidate(habit.option, habit.merit(hand, threat))
        for card in sorted(set(view.hand).intersection(playable(view)))
        for habit in sorted(habits(view.rules)[BIT[card]], key=promise)[:CHOICES_PER_CARD]
    ]
    if found and len(view.hand) == 1:
        return found[:1]
    if not isinstance(view.duty, Opening):
        found.append(_Candidate(None, DRAW_MERIT))
    found.sort(key=lambda candidate: candidate.merit, reverse=True)
    return found[:MOST_CANDIDATES]


def _try(candidates: Sequence[_Candidate], view: View, chance: Random, work: int) -> None:
    """Play every candidate out on the same deals until the work is spent."""

    def shuffle(cards: Sequence[int]) -> list[int]:
        # Several times faster than `Random.shuffle`.
        return sorted(cards, key=lambda _: chance.random())

    table, unseen = table_of(view), _unseen(view)
    turns_left = TURNS_PER_SEAT * len(view.hand_sizes) - view.turns_taken
    turns = min(TURNS_AHEAD, turns_left)
    while work > 0:
        hands, stock = _deal(view, shuffle(unseen))
        work -= WORK_PER_DEAL
        for candidate in candidates:
            outcome = play_out(table, hands, stock, candidate.option, turns, shuffle)
            candidate.rivals_beaten += rivals_beaten(
                outcome, view.turn, view.rules, at_limit=turns == turns_left
            )
            candidate.playouts += 1
            work -= outcome.work + WORK_PER_PLAYOUT


def _unseen(view: View) -> list[int]:
    seen = {*view.hand, *view.discards}
    return [BIT[card] for card in rulebook(view.rules).deck if card not in seen]


def _deal(view: View, unseen: list[int]) -> tuple[list[int], list[int]]:
    """Every seat's hand and the stock, as they would be if the unseen cards lay in this order."""
    hands = []
    for seat, size in enumerate(view.hand_sizes):
        if seat == view.turn:
            hands.append(bits(view.hand))
        else:
            hands.append(sum(unseen[:size]))
            unseen = unseen[size:]
    return hands, unseen
