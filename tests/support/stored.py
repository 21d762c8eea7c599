"""Reading what the bot has stored, and checking that it all agrees."""

from collections import Counter
from datetime import UTC

from sqlalchemy import text

from engine.record import replay
from macao_tg.model.config import GameConfig
from macao_tg.model.table import Outcome, scores_due
from macao_tg.store.connect import opened, writing
from macao_tg.store.unit_of_work import UnitOfWork


def sql(url, statement, **values):
    with opened(url) as connection, writing(connection):
        result = connection.execute(text(statement), values)
        return [tuple(row) for row in result] if result.returns_rows else None


def stored_tables(url):
    """Every readable table, oldest first, with its record if it was dealt."""
    with opened(url) as connection, writing(connection):
        games = UnitOfWork(connection, 0, GameConfig(UTC)).games
        tables = filter(
            None, map(games.get, connection.scalars(text("SELECT id FROM games")).all())
        )
        in_order = sorted(
            tables, key=lambda t: (t.opened_at, getattr(t.state, "ended_at", float("inf")))
        )
        return [(table, table.game and games.record(table)) for table in in_order]


def check_stored_state(url):
    """Every game replays to its stored state and is scored once; standings add up the results."""
    dealt = [(table, record) for table, record in stored_tables(url) if record]
    expected = set()
    for table, record in dealt:
        assert replay(record) == table.game
        assert len(record.moves) == table.dealt.move_count
        scores = table.dealt.scores if isinstance(table.dealt, Outcome) else []
        is_paid_in_full = not any(seat.pays_walkover is False for seat in table.seats)
        assert table.is_open or not is_paid_in_full or scores == scores_due(table.game)
        if not any(seat.level for seat in table.seats):
            seats = table.seats
            expected |= {(table.id, seats[s.seat].person.id, s.points) for s in scores}
    results = sql(url, "SELECT game_id, person_id, points, chat_id FROM results")
    assert sorted(row[:3] for row in results) == sorted(expected)
    sums = Counter()
    for _, person_id, points, chat_id in results:
        sums[chat_id, person_id] += points
    standings = sql(url, "SELECT chat_id, person_id, points FROM standings WHERE period = 'all'")
    assert {row[:2]: row[2] for row in standings} == dict(sums)
    return dealt
