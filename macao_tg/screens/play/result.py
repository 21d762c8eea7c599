"""How a game ended."""

from collections.abc import Mapping

from engine.game import Ending
from engine.scoring import Loss, Score
from macao_tg.model.actions import Do
from macao_tg.model.messages import Screen
from macao_tg.model.scene import Scene
from macao_tg.model.seat import MoveCause
from macao_tg.model.table import Phase
from macao_tg.screens import buttons
from macao_tg.screens.actions import action_buttons
from macao_tg.screens.formatting import FACES, MEDALS, paragraphs, signed
from macao_tg.screens.keyboards import keyboard
from macao_tg.screens.language import Translator, phrase
from macao_tg.screens.names import names_of, with_level, with_mentions
from macao_tg.screens.play import move_text
from macao_tg.screens.series import match_lines
from macao_tg.screens.standings import change_lines, crown_line

_ENDINGS = {
    Ending.WALKOVER: phrase("A walkover: only one player was left."),
    Ending.QUICK: phrase("A quick game ends when the first player is out."),
    Ending.TURN_LIMIT: phrase("The game reached its limit of turns."),
}
_DEPARTURES = {
    # Translators: These end a result's line, after "3. Ana −50 ·".
    MoveCause.PLAYER: phrase("left the game"),
    MoveCause.TIMEOUT: phrase("three timeouts in a row"),
    MoveCause.REMOVED: phrase("removed from the game"),
    MoveCause.LEFT_GROUP: phrase("left the group"),
}


def result(t: Translator, scene: Scene) -> Screen:
    if scene.is_solo:
        other = buttons.Home().button(t("Another level"))
    else:
        other = buttons.Scores(scene.table_id).button(t("🏆 Scores"))
    rematch, tell_me = (action_buttons(t, scene, action) for action in (Do.REMATCH, Do.TELL_ME))
    return Screen(result_text(t, scene, with_mentions(scene)), keyboard([other, *rematch], tell_me))


def result_text(t: Translator, scene: Scene, names: Mapping[int, str]) -> str:
    plain = names_of(scene)
    match = match_lines(t, scene, plain)
    return paragraphs(
        match if scene.is_match_over else "",
        [heading(t, scene), why_it_ended(t, scene)],
        [_line(t, scene, score, names) for score in scene.scores],
        [f"<i>{note}</i>" for note in notes(t, scene) if note],
        "" if scene.is_match_over else match,
        change_lines(t, scene, plain),
        crown_line(t, scene, plain),
    )


def heading(t: Translator, scene: Scene) -> str:
    if scene.phase is Phase.CANCELLED:
        return t("🛑 <b>Game cancelled</b>")
    first = scene.scores[0]
    # A first place that pays nothing is no win in the standings either.
    winner = names_of(scene)[scene.seats[first.seat].person.id] if first.points > 0 else ""
    if not scene.series:
        if winner:
            return t("🏁 <b>Game over: {name} wins!</b>", name=winner)
        return t("🏁 <b>Game over</b>")
    if winner:
        return t("🏁 <b>Deal {number}: {name} wins!</b>", number=scene.series.number, name=winner)
    return t("🏁 <b>Deal {number} is over</b>", number=scene.series.number)


def medal(score: Score) -> str:
    return MEDALS.get(score.place, "") if score.points > 0 else ""


def why_it_ended(t: Translator, scene: Scene) -> str:
    names, ending = names_of(scene), scene.cards.ending
    if scene.stop_reason:
        return move_text.why_stopped(t, scene)
    return (
        t(_ENDINGS[ending]) if ending in _ENDINGS else move_text.last_moves(t, scene, names, 1)[0]
    )


def _line(t: Translator, scene: Scene, score: Score, names: Mapping[int, str]) -> str:
    seat = scene.seats[score.seat]
    name = with_level(t, seat, names[seat.person.id])
    line = f"{score.place}. {name} <b>{signed(score.points)}</b> {medal(score)}".rstrip()
    return " · ".join(filter(None, [line, how_placed(t, scene, score)]))


def how_placed(t: Translator, scene: Scene, score: Score) -> str:
    seat, held = scene.seats[score.seat], scene.cards.hand_sizes[score.seat]
    if seat.presence.departure:
        return t(_DEPARTURES[seat.presence.departure])
    if score.loss is Loss.THIRD_OUT:
        return t("third out, which loses with 5 or 6 players")
    if score.loss is Loss.LAST_WITH_JOKER:
        return t.plural(
            "last, holding {n} card, with a Joker", "last, holding {n} cards, with a Joker", held
        )
    if score.loss:
        return t.plural("last, holding {n} card", "last, holding {n} cards", held)
    if held:
        return t.plural("holding {n} card", "holding {n} cards", held)
    # Translators: Ends a result's line: the last card that this player laid.
    return t("out with {card}", card=FACES[seat.last_card]) if seat.last_card else ""


def notes(t: Translator, scene: Scene) -> list[str]:
    names, sizes = names_of(scene), [size for size in scene.cards.hand_sizes if size]
    lines = []
    if scene.phase is Phase.CANCELLED and scene.scores:
        lines.append(t("Nobody had gone out, so only those who left are scored."))
    elif scene.phase is Phase.CANCELLED:
        lines.append(t("Nobody had gone out, so nobody is scored."))
    elif len(sizes) > 1:
        lines.append(t("Those still holding cards are placed by fewest cards."))
        if len(set(sizes)) < len(sizes):
            lines.append(t("With as many cards, whoever would have played sooner is ahead."))
    unpaid = [names[seat.person.id] for seat in scene.seats if seat.presence.pays_walkover is False]
    if unpaid and scene.cards.ending is Ending.WALKOVER:
        lines.append(
            t(
                "Only one walkover a day pays for each leaver, so those still holding cards get"
                " nothing for {names}.",
                names=", ".join(unpaid),
            )
        )
    if scene.is_guided and scene.cards.out:
        lines.append(
            t(
                "🎓 You have met every special card. Tap Rematch for a real deal. Many tables play"
                " Classic, with pairs and calls of Macao!: choose it in /settings, and tips will"
                " show you the rest."
            )
        )
    elif scene.is_practice:
        lines.append(t("Practice: these points do not count in the standings."))
    return lines
