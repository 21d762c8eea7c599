"""Boards, seasons and one person's figures."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from macao_tg.model.standings import PAGE_SIZE, Board, Page, Result, Stats, period_of
from macao_tg.services.rating import rate
from macao_tg.store.unit_of_work import UnitOfWork

CHAMPIONS_SHOWN = 6
RIVALS_SHOWN = 3


def count_game(work: UnitOfWork, game: Sequence[Result]) -> None:
    chat_id, ended_at = game[0].chat_id, game[0].ended_at
    periods = {period_of(board, ended_at, work.config.zone) for board in Board}
    work.results.add_to_standings(game, list(periods))
    known = work.results.ratings(chat_id, [result.person_id for result in game])
    work.results.set_ratings(chat_id, rate(game, known))


def move_standings(work: UnitOfWork, old_chat_id: int, new_chat_id: int) -> None:
    """The new chat may already have games, which are counted on top of the old one's."""
    results = work.results.move(old_chat_id, new_chat_id)
    for _, game in groupby(results, key=lambda result: result.table_id):
        count_game(work, list(game))


def page(work: UnitOfWork, chat_id: int, board: Board = Board.ALL_TIME, number: int = 0) -> Page:
    period = period_of(board, work.now, work.config.zone)
    rows, people = work.results.page(chat_id, period, number, by_skill=board is Board.RATING)
    if number and not rows:
        return page(work, chat_id, board)
    is_season = board is Board.MONTH
    champions = work.results.champions(chat_id, period, CHAMPIONS_SHOWN) if is_season else []
    return Page(board, period, number, ceil(people / PAGE_SIZE), rows, champions)


def stats(work: UnitOfWork, person_id: int, chat_id: int | None) -> Stats:
    results = work.results.results_of(person_id, chat_id)
    won = [result.is_win for result in results]
    streaks = [len(list(run)) for is_win, run in groupby(won) if is_win]
    return Stats(
        games=len(results),
        wins=sum(won),
        points=sum(result.points for result in results),
        streak=streaks[-1] if won and won[-1] else 0,
        best_streak=max(streaks, default=0),
        rivals=work.results.rivals(person_id, chat_id, RIVALS_SHOWN),
        practice=work.practice.of(person_id),
    )
