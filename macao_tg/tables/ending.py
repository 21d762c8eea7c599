"""Closing a table, which is the one place where a game is scored."""

from engine.scoring import Loss
from macao_tg.model.scene import final_scores
from macao_tg.model.standings import Result
from macao_tg.model.table import Closure, Phase, Table
from macao_tg.store.work import Work
from macao_tg.tables.standings import count_game


def close(work: Work, table: Table, closure: Closure | None) -> None:
    ending = table.game.ending if table.game else None
    table.phase = Phase.FINISHED if ending else Phase.CANCELLED
    table.closure = closure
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
        work.ledger.add_results(results)
        count_game(work, results)
