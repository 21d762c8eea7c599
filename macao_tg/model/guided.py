"""The guided first game: a stacked deck on which a newcomer meets each special card, and wins."""

from engine.cards import FULL_DECK, parse_cards
from engine.legal import legal_moves
from engine.moves import DRAW, TurnMove
from engine.view import View
from macao_tg.model.plays import legal_plays

_STACKED = parse_cards(
    "7D 2C JS 4H KH"  # The newcomer's hand,
    " 3D 2D 2S 8S 9H"  # the computer's,
    " KS AD XR"  # what the newcomer draws,
    " 5H 6H 7H 8H 10H QH"  # and what the computer draws: a heart of any rank that is asked for,
    " 9S 9D 9C 6S 6D"  # and a plain card of any suit that is named.
)
DECK = _STACKED + tuple(card for card in FULL_DECK if card not in _STACKED)

_PLAIN = "plain"
# One entry for each move of either seat. Every suit or rank that can be named leads on.
SCRIPT = (
    *("7D", "3D", "draw", "2D", "2C", "2S", "KS", "8S"),
    *("JS", _PLAIN, "4H", "KH", "draw", "AD", _PLAIN, "XR"),
)


def offered_moves(view: View, *, is_guided: bool) -> list[TurnMove]:
    moves = legal_moves(view)
    return scripted_moves(view) if moves and is_guided else moves


def scripted_moves(view: View) -> list[TurnMove]:
    """The mover's legal moves that keep to the script."""
    entry = SCRIPT[view.turns_taken]
    if entry == str(DRAW):
        return [DRAW]
    return [play for play in legal_plays(view) if entry in (play.card, _PLAIN)]
