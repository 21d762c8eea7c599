"""What a game changed in the standings, as lines of its result."""

from collections.abc import Mapping

from macao_tg.model.scene import Scene
from macao_tg.screens.formatting import NO_BREAK, month_name, signed
from macao_tg.screens.language import Translator


def change_lines(t: Translator, scene: Scene, names: Mapping[int, str]) -> list[str]:
    """Today's totals, who overtook whom, and the ratings that moved."""
    if not (story := scene.story):
        return []
    seated = [names[seat.person.id] for seat in scene.seats]
    by_day = sorted(story.changes, key=lambda change: -change.today)
    today = " · ".join(f"{seated[c.seat]}{NO_BREAK}<b>{signed(c.today)}</b>" for c in by_day)
    ratings = " · ".join(
        f"{seated[c.seat]}{NO_BREAK}{c.rating}{NO_BREAK}({signed(c.rating_change)})"
        for c in story.changes
        if c.rating_change
    )
    overtakes = [
        t(
            "📈 This month {name} overtakes {names}.",
            name=seated[overtake.seat],
            names=", ".join(names[person.id] for person in overtake.passed),
        )
        for overtake in story.overtakes
    ]
    # Translators: {scores} is a list of names, each with a figure.
    lines = [t("Today: {scores}", scores=today), *overtakes]
    return [*lines, t("Rating: {scores}", scores=ratings)] if ratings else lines


def crown_line(t: Translator, scene: Scene, names: Mapping[int, str]) -> str:
    if not (scene.story and (crown := scene.story.crown)):
        return ""
    facts = {
        "month": month_name(t, crown.month),
        "names": ", ".join(names[person.id] for person in crown.champions),
        "points": signed(crown.points),
    }
    if len(crown.champions) > 1:
        return t("👑 <b>Champions of {month}: {names}</b>, with {points}", **facts)
    # Translators: {month} is such as "May 2027", and never changes its ending.
    return t("👑 <b>Champion of {month}: {names}</b>, with {points}", **facts)
