"""What one onlooker may know of a table. Screens are drawn from this, never from the table."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import Card, parse_card, parse_cards
from engine.rules import Rules
from engine.scoring import Score, scores
from engine.view import View, view
from macao_tg.model.people import Person
from macao_tg.model.table import Entry, Phase, Seat, StopReason, Table


class Scene(NamedTuple):
    table_id: int
    title: str
    language: str
    rules: Rules
    turn_seconds: int
    phase: Phase
    is_solo: bool
    is_practice: bool
    seats: Sequence[Seat]
    voters: Sequence[Seat]
    invited: Sequence[Person]
    mentions: Sequence[int]
    position: int
    log: Sequence[Entry]
    reminded: bool
    stop_reason: StopReason | None
    scores: Sequence[Score]
    view: View | None
    me: Seat | None = None
    drawn: tuple[Card, ...] = ()
    choosing: Card | None = None

    @property
    def cards(self) -> View:
        assert self.view, "the cards have not been dealt"
        return self.view


def scene(table: Table) -> Scene:
    """The table as the whole group sees it."""
    return Scene(
        table_id=table.id,
        title=table.title,
        language=table.language,
        rules=table.rules,
        turn_seconds=table.turn_seconds,
        phase=table.phase,
        is_solo=table.is_solo,
        is_practice=table.is_practice,
        seats=table.seats,
        voters=table.voters if table.game else (),
        invited=table.invited,
        mentions=table.mentions,
        position=table.position,
        log=table.log,
        reminded=table.reminded,
        stop_reason=table.closure,
        scores=final_scores(table),
        view=view(table.game, None) if table.game else None,
    )


def scene_for(table: Table, me: Seat, public: Scene | None = None) -> Scene:
    """The table as one player sees it. Pass the public scene if it is already at hand."""
    number = table.number_of(me)
    return (public or scene(table))._replace(
        me=me,
        view=view(table.game, number) if table.game else None,
        drawn=parse_cards(table.drawn.get(number, "")),
        choosing=parse_card(table.choosing) if table.choosing and me is table.mover else None,
    )


def final_scores(table: Table) -> list[Score]:
    """Everyone's score for a finished game, and only the leavers' for a cancelled one."""
    if table.is_open or not table.game:
        return []
    game = table.game
    return [score for score in scores(game) if game.ending or score.seat in game.left]
