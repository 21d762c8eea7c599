"""A finished game with every hand open, for one of its players."""

from engine.cards import in_deck_order
from engine.legal import legal_moves
from engine.record import positions
from engine.view import view
from macao_tg.card_table.frames import Json
from macao_tg.computer.review import Review, share_ahead
from macao_tg.model.reviews import ReviewRequest
from macao_tg.model.scene import scene
from macao_tg.model.seat import MoveCause
from macao_tg.model.states import LoggedMove
from macao_tg.screens import reviews
from macao_tg.screens.formatting import plain, plain_lines
from macao_tg.screens.language import translator
from macao_tg.screens.names import names_of
from macao_tg.screens.play import move_text
from macao_tg.screens.play.teaching import move_name


def review_view(request: ReviewRequest, review: Review) -> Json:
    """Step `n` is the position before move `n`."""
    t, public, seat = translator(request.language), scene(request.table), request.seat
    names, games, steps = names_of(t, public), [], []
    for game, events in positions(request.record):
        log = [LoggedMove(MoveCause.PLAYER, tuple(events))] if events else []
        then = public._replace(view=view(game, None), log=log)
        games.append(game)
        steps.append(
            {
                "hands": [" ".join(in_deck_order(hand)) for hand in game.hands],
                "turn": None if game.ending else game.turn,
                "lines": plain_lines(
                    [*move_text.last_moves(t, then, names, 1), move_text.on_the_table(t, then)]
                ),
            }
        )
    ended = [(len(games) - 1, share_ahead(games[-1], seat))] if games[-1].ending else []
    return {
        "names": [plain(names[other.person.id]) for other in public.seats],
        "me": seat,
        "steps": steps,
        "chances": [*review.chances, *ended],
        "summary": plain(reviews.summary(t, public, review)),
        "moments": [
            {
                "step": moment.move,
                "title": plain(reviews.turn_name(t, games[moment.move])),
                "choices": [
                    {"label": move_name(t, move), "isBetter": str(move) == moment.better}
                    for move in legal_moves(games[moment.move])
                ],
                "lines": plain_lines(
                    reviews.moment_lines(t, view(games[moment.move], seat), moment)
                ),
            }
            for moment in review.moments
        ],
    }
