"""How a game ended."""

from collections.abc import Mapping

from engine.game import Ending
from engine.scoring import Loss, Score
from macao_tg.model.messages import Screen
from macao_tg.model.scene import Scene
from macao_tg.model.table import MoveCause, Phase, StopReason
from macao_tg.screens import buttons, move_text
from macao_tg.screens.formatting import card_count, paragraphs, signed
from macao_tg.screens.keyboards import keyboard
from macao_tg.screens.language import Translator, phrase
from macao_tg.screens.names import names_of, with_mentions

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_STOP_REASONS = {
    StopReason.AGREED: phrase("The players agreed to stop."),
    StopReason.BY_ADMIN: phrase("An admin stopped the game."),
    StopReason.CALLED_OFF: phrase("The game was called off."),
    StopReason.IDLE: phrase("Nobody was playing any more."),
    StopReason.NO_PEOPLE: phrase("Only computers had cards left."),
}
_ENDINGS = {
    Ending.WALKOVER: phrase("A walkover: only one player was left."),
    Ending.QUICK: phrase("A quick game ends when the first player is out."),
    Ending.TURN_LIMIT: phrase("The game reached its limit of turns."),
}
_DEPARTURES = {
    MoveCause.PLAYER: phrase("left the game"),
    MoveCause.TIMEOUT: phrase("three timeouts in a row"),
    MoveCause.REMOVED: phrase("removed from the game"),
    MoveCause.LEFT_GROUP: phrase("left the group"),
}


def result(t: Translator, scene: Scene) -> Screen:
    rematch = buttons.Rematch(scene.table_id).button(t("🔁 Rematch"), "primary")
    scores = [] if scene.is_solo else [buttons.Scores(scene.table_id).button(t("🏆 Scores"))]
    return Screen(result_text(t, scene, with_mentions(scene)), keyboard([*scores, rematch]))


def result_text(t: Translator, scene: Scene, names: Mapping[int, str]) -> str:
    ending = scene.cards.ending
    if scene.stop_reason:
        why = t(_STOP_REASONS[scene.stop_reason])
    elif ending in _ENDINGS:
        why = t(_ENDINGS[ending])
    else:
        why = move_text.last_moves(t, scene, names_of(scene), 1)[0]
    if scene.phase is Phase.CANCELLED:
        heading = t("🛑 <b>Game cancelled</b>")
        note = t("Nobody had gone out, so only those who left are scored.")
    else:
        winner = names_of(scene)[scene.seats[scene.scores[0].seat].person.id]
        heading = t("🏁 <b>Game over: {name} wins!</b>", name=winner)
        by_cards = ending not in (Ending.PLAYED_OUT, Ending.WALKOVER)
        note = t("Those still holding cards are placed by fewest cards.") if by_cards else ""
    return paragraphs(
        [heading, why],
        [_line(t, scene, score, names) for score in scene.scores],
        [
            note and f"<i>{note}</i>",
            t("<i>Practice: these points do not count in the standings.</i>")
            if scene.is_practice
            else "",
        ],
    )


def _line(t: Translator, scene: Scene, score: Score, names: Mapping[int, str]) -> str:
    name = names[scene.seats[score.seat].person.id]
    line = f"{score.place}. {name} <b>{signed(score.points)}</b>"
    if score.loss:
        return f"{line} · {_reason(t, scene, score)}"
    return f"{line} {MEDALS.get(score.place, '')}".rstrip()


def _reason(t: Translator, scene: Scene, score: Score) -> str:
    if departure := scene.seats[score.seat].departure:
        return t(_DEPARTURES[departure])
    if score.loss is Loss.THIRD_OUT:
        return t("third out, which loses with 5 or 6 players")
    if score.loss is Loss.LAST_WITH_JOKER:
        return t("last, holding a Joker")
    return t("last, holding {cards}", cards=card_count(t, scene.cards.hand_sizes[score.seat]))
