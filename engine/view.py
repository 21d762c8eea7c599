"""What one seat, or an onlooker, may know. Screens and computer players get only this."""

from typing import NamedTuple

from engine.cards import Card
from engine.game import Duty, Ending, Game
from engine.rules import Rules


class View(NamedTuple):
    rules: Rules
    seat: int | None
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    discards: tuple[Card, ...]
    turn: int
    duty: Duty
    out: tuple[int, ...]
    left: tuple[int, ...]
    turns_taken: int
    ending: Ending | None


def view(game: Game, seat: int | None) -> View:
    return View(
        rules=game.rules,
        seat=seat,
        hand=() if seat is None else game.hands[seat],
        hand_sizes=tuple(map(len, game.hands)),
        discards=game.discards,
        turn=game.turn,
        duty=game.duty,
        out=game.out,
        left=game.left,
        turns_taken=game.turns_taken,
        ending=game.ending,
    )
