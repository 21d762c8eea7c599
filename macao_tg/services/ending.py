"""Closing a table, which is the one place where a game is scored."""

from engine.scoring import Loss
from macao_tg.model.standings import Result
from macao_tg.model.table import Closed, Outcome, StopReason, Table, scores_due
from macao_tg.services.standings import count_game
from macao_tg.store.unit_of_work import UnitOfWork


def close(work: UnitOfWork, table: Table, stop_reason: StopReason | None) -> None:
    dealt = table.dealt
    if dealt is None:
        table.state = Closed(work.now, stop_reason, None)
        return
    outcome = Outcome(dealt.game, dealt.deck, dealt.move_count, dealt.log, scores_due(dealt.game))
    table.state = Closed(work.now, stop_reason, outcome)
    table.delivery.repost(*(seat.person.id for seat in table.seats if not seat.departure))
    results = [
        Result(
            table_id=table.id,
            person_id=table.seats[score.seat].person.id,
            chat_id=table.chat_id,
            ended_at=work.now,
            place=score.place,
            points=score.points,
            has_left=score.loss is Loss.LEFT,
        )
        for score in outcome.scores
    ]
    if results and not table.is_practice:
        work.results.add_results(results)
        count_game(work, results)
