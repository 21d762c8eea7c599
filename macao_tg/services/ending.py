"""Closing a table, which is the one place where a game is scored."""

from engine.game import Ending, Game
from engine.scoring import POINTS_PER_PLACE, Loss, Score
from macao_tg.model.seat import Seat
from macao_tg.model.standings import Board, Result, period_of
from macao_tg.model.states import Closed, Outcome, StopReason, scores_due
from macao_tg.model.table import Table
from macao_tg.services import series
from macao_tg.services.story import count_with_story
from macao_tg.store.unit_of_work import UnitOfWork


def close(work: UnitOfWork, table: Table, stop_reason: StopReason | None) -> None:
    dealt = table.dealt
    if dealt is None:
        series.before_closing_lobby(table, stop_reason)
        table.state = Closed(work.now, stop_reason, None)
        return
    scores = _scores(work, table, dealt.game)
    outcome = Outcome(dealt.game, dealt.deck, dealt.move_count, dealt.log, scores)
    table.state = Closed(work.now, stop_reason, outcome)
    # Whoever has just played their last card needs a mention least.
    last_out = [table.seats[number] for number in dealt.game.out[-1:]]
    to_tell = sorted(table.seats, key=lambda seat: seat in last_out)
    table.delivery.repost(*(seat.person.id for seat in to_tell if not seat.presence.departure))
    for seat in table.seats:
        if seat.slots.notice:
            table.delivery.place(seat.slots.notice, None)
    if table.is_solo and stop_reason:
        table.seats[
            0
        ].slots.panel.wanted += 1  # The command that stopped it has pushed the panel up.
    if outcome.scores and not table.is_practice:
        results = {score.seat: _result(work, table, score) for score in outcome.scores}
        outcome.story = count_with_story(work, results)
    elif table.is_practice and dealt.game.ending and not table.is_guided:
        _count_practice(work, table, outcome.scores)
    series.after_deal(work, table, outcome, stop_reason)


def _result(work: UnitOfWork, table: Table, score: Score) -> Result:
    seat = table.seats[score.seat]
    return Result(
        table_id=table.id,
        person_id=seat.person.id,
        chat_id=table.venue.chat_id,
        ended_at=work.now,
        place=score.place,
        points=score.points,
        has_left=score.loss is Loss.LEFT,
    )


def _count_practice(work: UnitOfWork, table: Table, scores: list[Score]) -> None:
    in_order = [table.seats[score.seat] for score in scores]
    levels = sorted({seat.level for seat in in_order if seat.level})
    for place, seat in enumerate(in_order):
        ahead = {other.level for other in in_order[:place]}
        for level in levels if seat.person.id > 0 else ():
            work.practice.add(seat.person.id, level, has_won=level not in ahead)


def decide_if_leaver_pays(work: UnitOfWork, table: Table, seat: Seat) -> None:
    """Only one walkover a day pays for each leaver, or a second account could farm points."""
    if seat.presence.pays_walkover is None and not table.is_practice:
        today = period_of(Board.TODAY, work.now, work.config.zone)
        seat.presence.pays_walkover = work.walkovers.add(table.venue.chat_id, seat.person.id, today)


def _scores(work: UnitOfWork, table: Table, game: Game) -> list[Score]:
    if game.ending is not Ending.WALKOVER:
        return scores_due(game)
    leavers = [table.seats[number] for number in game.left]
    for seat in leavers:
        decide_if_leaver_pays(work, table, seat)
    unpaid = POINTS_PER_PLACE * sum(seat.presence.pays_walkover is False for seat in leavers)
    # Whoever played their last card earned their points.
    return [
        score._replace(points=score.points - unpaid) if game.hands[score.seat] else score
        for score in scores_due(game)
    ]
