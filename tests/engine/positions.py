"""Set up a position in a line or two."""

from itertools import product

from engine.cards import parse_cards
from engine.game import Game
from engine.legal import legal_moves
from engine.moves import parse_move
from engine.presets import Preset
from engine.rules import Rules, rulebook
from engine.transition import apply

BOTH = (True, False)
EVERY_RULE_SET = [Rules(*options) for options in product(BOTH, BOTH, Preset, BOTH, BOTH)]


def position(*hands, moves="", **options):
    """The hands as written, the other cards in the stock, and the moves made."""
    rules = Rules(**options)
    held = tuple(map(parse_cards, hands))
    stock = tuple(card for card in rulebook(rules).deck if card not in sum(held, ()))
    return after(Game(rules, held, stock), moves)


def after(game, moves):
    for move in moves.split():
        game, _ = apply(game, parse_move(move), shuffle=list)
    return game


def legal(game):
    """The playable cards and the draw, without their choices."""
    return {str(move).partition("=")[0] for move in legal_moves(game)}
