"""The one transition: a position and a move in, the next position and its events out."""

from collections.abc import Callable, Sequence

from engine.cards import Card, in_deck_order
from engine.events import Event, Happened
from engine.game import Debt, Demand, Ending, Game, Match
from engine.legal import why_not
from engine.moves import Call, Draw, Leave, Move, Play, not_a_move
from engine.presets import Answer
from engine.refusals import IllegalMoveError
from engine.rules import TURNS_PER_SEAT, rulebook

Shuffle = Callable[[Sequence[Card]], Sequence[Card]]
"""Chance, passed in: given the discards, return them as the new stock, top first."""

_ANNOUNCED_AS = {
    None: Happened.PLAYED,
    Answer.STACK: Happened.STACKED,
    Answer.BLOCK: Happened.BLOCKED,
    Answer.CANCEL: Happened.CANCELLED,
}


def apply(game: Game, move: Move, shuffle: Shuffle) -> tuple[Game, list[Event]]:
    """Make the move, or raise `IllegalMoveError`. `game` itself never changes."""
    if refusal := why_not(game, move):
        raise IllegalMoveError(refusal)
    draft = _Draft(game, shuffle)
    match move:
        case Play():
            draft.play(move)
        case Draw():
            draft.draw()
        case Leave():
            draft.leave(move.seat)
        case Call():
            draft.ending = Ending.CALLED
        case _:
            not_a_move(move)
    return draft.finish(), draft.events


class _Draft:
    """A position while one move is being made on it."""

    def __init__(self, game: Game, shuffle: Shuffle) -> None:
        self.rules = game.rules
        self.hands = list(game.hands)
        self.stock = game.stock
        self.discards = game.discards
        self.turn = game.turn
        self.duty = game.duty
        self.out = game.out
        self.left = game.left
        self.turns_taken = game.turns_taken
        self.ending = game.ending
        self.shuffle = shuffle
        self.events: list[Event] = []

    def play(self, move: Play) -> None:
        seat, card, book = self.turn, move.card, rulebook(self.rules)
        debt = self.duty if isinstance(self.duty, Debt) else None
        answer = book.answers[self.discards[-1]][card] if debt else None
        self._lay(card)
        self.events.append(Event(_ANNOUNCED_AS[answer], seat, card, move.choice))
        if not self.hands[seat]:
            self.out += (seat,)
            self.events.append(Event(Happened.WENT_OUT, seat))
            if self._one_holder_is_left():
                self.duty, self.ending = Match(card.suit), Ending.PLAYED_OUT
                return

        effect = book.effects[card]
        suit = move.choice if move.choice and effect.wild else card.suit
        self.duty = Match(suit)
        if debt and answer is Answer.BLOCK:
            if self.hands[debt.attacker]:
                self._give(debt.attacker, debt.cards)
        elif effect.attack:
            self.duty = Debt(effect.attack + (debt.cards if debt else 0), seat, suit)
        elif move.choice and effect.demands:
            self.duty = Demand(move.choice)
        elif effect.skips:
            self._pass_turn()
            self.events.append(Event(Happened.SKIPPED, self.turn))
        self._pass_turn()

    def draw(self) -> None:
        self.turns_taken += 1
        self._give(self.turn, self.duty.cards if isinstance(self.duty, Debt) else 1)
        self._lift_duty()
        self._pass_turn()

    def leave(self, seat: int) -> None:
        self.stock += in_deck_order(self.hands[seat])
        self.hands[seat] = ()
        self.left += (seat,)
        self.events.append(Event(Happened.LEFT, seat))
        if seat == self.turn:
            self._lift_duty()
            self._pass_turn()
        if self._one_holder_is_left():
            self.ending = Ending.WALKOVER

    def finish(self) -> Game:
        if self.ending is None:
            if self.out and self.rules.quick:
                self.ending = Ending.QUICK
            elif self.turns_taken >= TURNS_PER_SEAT * len(self.hands):
                self.ending = Ending.TURN_LIMIT
        return Game(
            self.rules,
            tuple(self.hands),
            self.stock,
            self.discards,
            self.turn,
            self.duty,
            self.out,
            self.left,
            self.turns_taken,
            self.ending,
        )

    def _lay(self, card: Card) -> None:
        hand = self.hands[self.turn]
        at = hand.index(card)
        self.hands[self.turn] = hand[:at] + hand[at + 1 :]
        self.discards += (hand[at],)
        self.turns_taken += 1

    def _give(self, seat: int, owed: int) -> None:
        if len(self.stock) < owed and len(self.discards) > 1:
            self.stock += tuple(self.shuffle(self.discards[:-1]))
            self.discards = self.discards[-1:]
            self.events.append(Event(Happened.RESHUFFLED, seat))
        drawn, self.stock = self.stock[:owed], self.stock[owed:]
        self.hands[seat] += drawn
        self.events.append(Event(Happened.DREW, seat, cards_drawn=len(drawn)))

    def _lift_duty(self) -> None:
        if isinstance(self.duty, Debt):
            self.duty = Match(self.duty.suit)
        elif isinstance(self.duty, Demand):
            self.duty = Match(self.discards[-1].suit)

    def _pass_turn(self) -> None:
        self.turn = (self.turn + 1) % len(self.hands)
        while not self.hands[self.turn]:
            self.turn = (self.turn + 1) % len(self.hands)

    def _one_holder_is_left(self) -> bool:
        return len(self.hands) - len(self.out) - len(self.left) == 1
