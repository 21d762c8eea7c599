"""Why the engine says no. A malformed input and an illegal move are different errors."""

from enum import Enum


class MalformedError(ValueError):
    """The input is not a card, a move, a set of rules, a saved game or a record."""


class Refusal(Enum):
    GAME_OVER = "the game is over"
    NOT_YOUR_TURN = "it is another player's turn"
    NOT_PLAYING = "only a player who holds cards can leave"
    MUST_OPEN = "the game must be opened with a card, not a draw"
    NOT_IN_HAND = "the player does not hold that card"
    DOES_NOT_FIT = "the card has neither the current suit nor the top card's rank"
    DOES_NOT_ANSWER = "the card does not answer the cards owed"
    NOT_THE_DEMAND = "the card is not of the rank demanded"
    CHOICE_NEEDED = "the card must name a suit or a rank"
    BAD_CHOICE = "the card cannot name that"


class IllegalMoveError(Exception):
    """A well-formed move that the rules forbid here. Its text never names a card."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.value)
        self.refusal = refusal
