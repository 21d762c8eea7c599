"""A review's moments in words, for the chat and the card table alike."""

from itertools import islice

from engine.game import Game
from engine.record import positions
from engine.view import View, view
from macao_tg.computer.reasons import reason_for
from macao_tg.computer.review import Moment, Review
from macao_tg.model.messages import Button, Screen
from macao_tg.model.reviews import ReviewRequest
from macao_tg.model.scene import Scene
from macao_tg.screens import buttons
from macao_tg.screens.formatting import hand_by_suit, paragraphs
from macao_tg.screens.keyboards import keyboard
from macao_tg.screens.language import Translator
from macao_tg.screens.links import card_table_button
from macao_tg.screens.play.move_text import on_the_table
from macao_tg.screens.play.teaching import move_name, reason_text


def review_screen(t: Translator, scene: Scene, request: ReviewRequest, review: Review) -> Screen:
    moments = []
    for moment in review.moments:
        game, _ = next(islice(positions(request.record), moment.move, None))
        seen = view(game, request.seat)
        moments.append(
            [
                f"{turn_name(t, game)} · {on_the_table(t, scene._replace(view=seen))}",
                t("Your cards: <b>{cards}</b>", cards=hand_by_suit(seen.hand)),
                *moment_lines(t, seen, moment),
            ]
        )
    text = paragraphs(t("🔎 <b>Review</b>"), *moments, summary(t, scene, review))
    record = buttons.SendRecord(scene.table_id).button(t("📄 Record"))
    return Screen(text, keyboard([*card_table_button(t, scene, in_private=True), record]))


def turn_name(t: Translator, game: Game) -> str:
    return t("<b>Turn {n}</b>", n=game.turns_taken + 1)


def moment_lines(t: Translator, seen: View, moment: Moment) -> list[str]:
    played, better = moment.moves()
    return [
        # It may have been the clock's move or the computer's, which a record does not tell.
        t("Played: {move} · {chance}", move=move_name(t, played), chance=_percent(moment.chance)),
        t(
            "Better: <b>{move}</b> · {chance}",
            move=move_name(t, better),
            chance=_percent(moment.better_chance),
        ),
        reason_text(t, reason_for(seen, better, played)),
    ]


def summary(t: Translator, scene: Scene, review: Review) -> str:
    if not review.moments:
        return t("I found no clear mistake. The rest was up to the cards.")
    return what_chance_means(t, scene)


def what_chance_means(t: Translator, scene: Scene) -> str:
    if len(scene.seats) == 2:
        return t("<i>A figure is your chance of winning, judged by what you could see.</i>")
    return t("<i>A figure is the share of rivals you could expect to beat, by what you saw.</i>")


def working_on_review(t: Translator, table_id: int, progress: float) -> Screen:
    return unfinished_review(t, table_id, progress_line(t, progress))


def progress_line(t: Translator, progress: float) -> str:
    return t("🔎 Working out your review… {share}", share=_percent(progress))


def unfinished_review(t: Translator, table_id: int, text: str) -> Screen:
    """Its button asks again, as is needed if the bot restarts meanwhile."""
    return Screen(text, keyboard([review_button(t, table_id)]))


def review_button(t: Translator, table_id: int) -> Button:
    return buttons.ShowReview(table_id).button(t("🔎 Review"))


def _percent(share: float) -> str:
    return f"{share:.0%}"
