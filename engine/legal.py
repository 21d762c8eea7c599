"""What may be played. Buttons, computer players and validation all ask `playable`."""

from collections.abc import Collection

from engine.cards import Card
from engine.game import Debt, Demand, Game, Match, Opening
from engine.moves import DRAW, Call, Draw, Leave, Move, Play, not_a_move
from engine.refusals import Refusal
from engine.rules import rulebook
from engine.view import View


def playable(position: Game | View) -> Collection[Card]:
    """Every card of the deck that could be played now, whoever holds it."""
    book, duty = rulebook(position.rules), position.duty
    if isinstance(duty, Match):
        return book.fits[position.discards[-1].rank, duty.suit]
    if isinstance(duty, Debt):
        return book.answers[position.discards[-1]]
    if isinstance(duty, Demand):
        return [card for card in book.deck if card.rank == duty.rank]
    return book.deck


def legal_moves(position: Game | View) -> list[Play | Draw]:
    """The moves of whoever is to move, every choice spelled out. Another seat's view has none."""
    if position.ending:
        return []
    if isinstance(position, Game):
        hand = position.hands[position.turn]
    elif position.seat == position.turn:
        hand = position.hand
    else:
        return []
    allowed, plays = playable(position), rulebook(position.rules).plays
    moves: list[Play | Draw] = [play for card in hand if card in allowed for play in plays[card]]
    if not isinstance(position.duty, Opening):
        moves.append(DRAW)
    return moves


def why_not(game: Game, move: Move, seat: int | None = None) -> Refusal | None:
    """Why the move is illegal, if it is. A card or a draw is checked against `seat`, if given."""
    match move:
        case Play() | Draw() if seat not in (None, game.turn):
            refusal: Refusal | None = Refusal.NOT_YOUR_TURN
        case Play():
            refusal = _why_not_play(game, move)
        case Draw():
            refusal = Refusal.MUST_OPEN if isinstance(game.duty, Opening) else None
        case Leave():
            holds_cards = 0 <= move.seat < len(game.hands) and game.hands[move.seat]
            refusal = None if holds_cards else Refusal.NOT_PLAYING
        case Call():
            refusal = None
        case _:
            not_a_move(move)
    return Refusal.GAME_OVER if game.ending else refusal


def _why_not_play(game: Game, play: Play) -> Refusal | None:
    if play.card not in game.hands[game.turn]:
        return Refusal.NOT_IN_HAND
    if play.card not in playable(game):
        if isinstance(game.duty, Debt):
            return Refusal.DOES_NOT_ANSWER
        return Refusal.NOT_THE_DEMAND if isinstance(game.duty, Demand) else Refusal.DOES_NOT_FIT
    choices = rulebook(game.rules).effects[play.card].choices
    if play.choice is None:
        return Refusal.CHOICE_NEEDED if choices else None
    return None if play.choice in choices else Refusal.BAD_CHOICE
