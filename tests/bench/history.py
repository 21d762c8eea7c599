"""Fills a SQLite database with copies of one real open game and one real finished one."""

import json
import random
import sqlite3
import time
from contextlib import closing

from macao_tg.model.standings import ALL_TIME

OTHER_CHATS = -(2 * 10**12)


def add_history(path, busy_chats, open_games, finished_games):
    """A tenth of the finished games go to the chats that are measured."""
    chance, now = random.Random(1), time.time()
    with closing(sqlite3.connect(path)) as database, database:
        database.row_factory = sqlite3.Row
        shortest = "SELECT * FROM games WHERE phase = ? ORDER BY revision LIMIT 1"
        playing, finished = (
            dict(database.execute(shortest, [phase]).fetchone())
            for phase in ("playing", "finished")
        )
        for number in range(open_games):
            waiting = {"stale_since": None, "clock_from": now, "due_at": now + 86_400}
            waiting["clock"], slow = "reminded", {"turn_seconds": 86_400}
            _copy(database, playing | waiting, slow, chance, OTHER_CHATS - number)
        for number in range(finished_games):
            other = OTHER_CHATS - chance.randrange(open_games)
            chat_id = other if number % 10 else chance.choice(busy_chats)
            _copy(database, finished | {"ended_at": now - number}, {}, chance, chat_id)
        database.execute(
            "REPLACE INTO standings (chat_id, period, person_id, points, games, wins)"
            " SELECT chat_id, ?, person_id, sum(points), count(*), sum(place = 1)"
            " FROM results GROUP BY chat_id, person_id",
            [ALL_TIME],
        )


def _copy(database, game, changes, chance, chat_id):
    place = {"id": chance.getrandbits(52), "chat_id": chat_id}
    document = json.loads(game["document"]) | changes
    row = game | place | {"document": json.dumps(document, separators=(",", ":"))}
    database.execute(f"INSERT INTO games VALUES ({', '.join('?' * len(row))})", [*row.values()])
    people = [(seat["person"]["id"], place["id"]) for seat in document["seats"]]
    database.executemany("INSERT INTO game_people VALUES (?, ?)", people)
    for table, columns in (
        ("moves", "number, move, shuffle"),
        ("results", "person_id, :chat_id, ended_at, place, points, has_left, by_computer"),
    ):
        copy = f"INSERT INTO {table} SELECT :id, {columns} FROM {table} WHERE game_id = :old"
        database.execute(copy, place | {"old": game["id"]})
