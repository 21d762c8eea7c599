"""A group's weekly game: when it is, and the recap that comes with its lobby."""

from collections.abc import Sequence
from datetime import datetime

from babel.dates import format_date

from macao_tg.model.messages import Keyboard, Screen
from macao_tg.model.people import Person
from macao_tg.model.weekly import Recap
from macao_tg.screens import buttons
from macao_tg.screens.formatting import NO_BREAK, paragraphs, signed
from macao_tg.screens.keyboards import keyboard
from macao_tg.screens.language import Translator
from macao_tg.screens.names import names_among


def next_game_line(t: Translator, at: datetime) -> str:
    """The hour is the operator's, so its zone is named."""
    when = f"{format_date(at, 'EEEE, d MMM', locale=t.language)}, {at:%H:%M %Z}"
    return t("📅 The next weekly game: {when}.", when=when)


def schedule_screen(t: Translator, at: datetime, people: Sequence[Person]) -> Screen:
    names = ", ".join(names_among(t, people).values())
    text = paragraphs([next_game_line(t, at), t("I will mention: {names}", names=names)])
    return Screen(text, _ways_out(t))


def recap_screen(t: Translator, recap: Recap) -> Screen:
    names = names_among(t, [person for person, _ in recap.best])
    best = ", ".join(f"{names[p.id]}{NO_BREAK}<b>{signed(points)}</b>" for p, points in recap.best)
    games = t.plural("{n} game", "{n} games", recap.games)
    # Translators: {games} is such as "3 games", and {scores} a list of names, each with a figure.
    week = t("This past week, {games}: {scores}", games=games, scores=best) if recap.best else ""
    return Screen(paragraphs([t("📅 <b>Time for the weekly game!</b>"), week]), _ways_out(t))


def _ways_out(t: Translator) -> Keyboard:
    leave, end = buttons.LeaveWeekly(), buttons.EndWeekly()
    return keyboard([leave.button(t("Take my name off")), end.button(t("End it (admins)"))])
