"""A fast copy of the engine's turn, with every seat playing by habit. A test keeps them equal."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.game import Debt, Demand, Match, Opening
from engine.legal import playable
from engine.rules import Rules
from engine.view import View
from macao_tg.computer.bitsets import BIT, Option, bits
from macao_tg.computer.heuristic import favourite, habits

Shuffle = Callable[[Sequence[int]], list[int]]

# Work is counted in turns that need no thought; rating a card costs about two of them.
WORK_PER_CARD_RATED = 2


class Table(NamedTuple):
    """The public part of a position, with cards as bits."""

    rules: Rules
    discards: list[int]
    turn: int
    allows: int
    fits: int
    """What may be played once the debt or demand is gone."""
    owed: int
    attacker: int


class Outcome(NamedTuple):
    hands: list[int]
    turn: int
    owed: int
    allows: int
    went_out: list[int]
    """Seats that played their last card during the playout, in order."""
    work: int


def table_of(view: View) -> Table:
    duty = view.duty
    lifted: Match | Opening
    if isinstance(duty, Debt):
        lifted = Match(duty.suit)
    elif isinstance(duty, Demand):
        lifted = Match(view.discards[-1].suit)
    else:
        lifted = duty
    return Table(
        rules=view.rules,
        discards=[BIT[card] for card in view.discards],
        turn=view.turn,
        allows=bits(playable(view)),
        fits=bits(playable(view._replace(duty=lifted))),
        owed=duty.cards if isinstance(duty, Debt) else 0,
        attacker=duty.attacker if isinstance(duty, Debt) else view.turn,
    )


def play_out(
    table: Table,
    dealt: Sequence[int],
    undealt: Sequence[int],
    first: Option | None,
    turns: int,
    shuffle: Shuffle,
) -> Outcome:
    """Make the first move (`None` draws) and play on, until the mover's place is settled or
    `turns` are taken. It is one loop over local variables because the search lives here."""
    rules, discards, turn, allows, fits, owed, attacker = table
    hands, stock, discards = list(dealt), deque(undealt), list(discards)
    mover, ways, next_seat = turn, habits(rules), _next_seats(hands)
    went_out: list[int] = []
    work, move = 0, first

    def give(seat: int, cards: int) -> None:
        if len(stock) < cards:
            stock.extend(shuffle(discards[:-1]))
            del discards[:-1]
            cards = min(cards, len(stock))
        # The mover has one end of the stock to itself. It then draws the same cards whichever
        # first move is tried, so luck cancels out when two of them are compared.
        take = stock.popleft if seat == mover else stock.pop
        for _ in range(cards):
            hands[seat] |= take()

    for taken in range(turns):
        if taken:
            cards = hands[turn] & allows
            if not cards:
                move = None
            elif cards in ways and len(ways[cards]) == 1:
                move = ways[cards][0].option
            else:
                move = favourite(ways, hands[turn], cards, hands[next_seat[turn]].bit_count())
                work += WORK_PER_CARD_RATED * cards.bit_count()
        work += 1
        if move is None:
            give(turn, owed or 1)
            owed, allows, turn = 0, fits, next_seat[turn]
            continue

        seat = turn
        hands[seat] ^= move.card
        discards.append(move.card)
        if not hands[seat]:
            went_out.append(seat)
            next_seat = _next_seats(hands)
        allows, fits, turn = move.allows, move.fits, next_seat[seat]
        if owed and move.blocks & discards[-2]:
            if hands[attacker]:
                give(attacker, owed)
            owed, allows = 0, fits
        elif move.attack:
            owed, attacker = owed + move.attack, seat
        else:
            owed = 0
            if move.skips:
                turn = next_seat[turn]
        if not hands[seat] and (seat == mover or rules.quick or next_seat[turn] == turn):
            break
    return Outcome(hands, turn, owed, allows, went_out, work)


def _next_seats(hands: Sequence[int]) -> list[int]:
    """For each seat, the next one that holds cards."""
    following = next(seat for seat, hand in enumerate(hands) if hand)
    next_seats = [0] * len(hands)
    for seat in reversed(range(len(hands))):
        next_seats[seat] = following
        if hands[seat]:
            following = seat
    return next_seats
