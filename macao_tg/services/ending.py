"""Closing a table, which is the one place where a game is scored."""

from engine.scoring import Loss
from macao_tg.model.scene import final_scores
from macao_tg.model.standings import Result
from macao_tg.model.table import Phase, StopReason, Table
from macao_tg.services.standings import count_game
from macao_tg.store.unit_of_work import UnitOfWork


def close(work: UnitOfWork, table: Table, stop_reason: StopReason | None) -> None:
    ending = table.game.ending if table.game else None
    table.phase = Phase.FINISHED if ending else Phase.CANCELLED
    table.closure = stop_reason
    table.ended_at = work.now
    table.clock_from = table.choosing = None
    table.drawn, table.banned = {}, []
    if table.game:
        table.repost(*(seat.person for seat in table.seats if not seat.departure))
    work.games.save(table)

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
        for score in final_scores(table)
    ]
    if results and not table.is_practice:
        work.results.add_results(results)
        count_game(work, results)
