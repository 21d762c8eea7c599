"""Counting a game in the standings, and noting what that changed."""

from collections.abc import Mapping

from macao_tg.model.standings import Board, Result, period_of
from macao_tg.model.story import Change, Crown, Overtake, Story
from macao_tg.services.rating import NEWCOMER
from macao_tg.services.standings import count_game
from macao_tg.store.unit_of_work import UnitOfWork

MOST_OVERTAKES = 2
MOST_PASSED = 3


def count_with_story(work: UnitOfWork, by_seat: Mapping[int, Result]) -> Story:
    game, results = list(by_seat.values()), work.results
    chat_id, ids = game[0].chat_id, [result.person_id for result in game]
    month = period_of(Board.MONTH, work.now, work.config.zone)
    crown, overtakes = _crown(work, chat_id, month), _overtakes(work, chat_id, month, by_seat)
    ratings_before = results.ratings(chat_id, ids)
    results.add_results(game)
    count_game(work, game)
    ratings = results.ratings(chat_id, ids)
    today = results.points(chat_id, period_of(Board.TODAY, work.now, work.config.zone), ids)
    changes = []
    for seat, result in by_seat.items():
        old, new = (r.get(result.person_id, NEWCOMER).shown for r in (ratings_before, ratings))
        changes.append(Change(seat, today[result.person_id], new, new - old))
    return Story(changes, overtakes, crown)


def _crown(work: UnitOfWork, chat_id: int, month: str) -> Crown | None:
    """Only a month's first game finds its board empty."""
    if work.results.has_games(chat_id, month):
        return None
    # Games in two topics may end at once. The one that waits for this lock then sees the other.
    work.chats.lock(chat_id)
    champions = work.results.champions(chat_id, month, 1)
    if not champions or work.results.has_games(chat_id, month):
        return None
    last_month, best = champions[0]
    return Crown(last_month, [champion.person for _, champion in champions], best.points)


def _overtakes(
    work: UnitOfWork, chat_id: int, month: str, by_seat: Mapping[int, Result]
) -> list[Overtake]:
    """Of people on the board's first page, by players who were already on the board."""
    gains = {result.person_id: result.points for result in by_seat.values()}
    before = work.results.points(chat_id, month, list(gains))
    leaders, _ = work.results.page(chat_id, month, 0, by_skill=False)
    found = []
    for seat, result in by_seat.items():
        if (old := before.get(result.person_id)) is not None:
            new = old + result.points
            ahead = (row for row in leaders if row.points > old)
            passed = [row.person for row in ahead if row.points + gains.get(row.person.id, 0) < new]
            if passed:
                found.append((new, Overtake(seat, passed[:MOST_PASSED])))
    found.sort(key=lambda pair: -pair[0])
    return [overtake for _, overtake in found[:MOST_OVERTAKES]]
