"""A table that is reused after its last write must be the one that parsing would give."""

from dataclasses import fields, is_dataclass
from datetime import UTC

import pytest

from macao_tg.model.config import GameConfig
from macao_tg.model.turn_clock import Ticking
from macao_tg.store import game_rows
from macao_tg.store.store import Store
from tests.support.stored import sql


def mutable_parts(value):
    """The ids of everything in it that can be changed in place."""
    is_mutable = isinstance(value, list | dict | set)
    parts = value if isinstance(value, list | tuple) else ()
    if isinstance(value, dict):
        parts = value.values()
    elif is_dataclass(value):
        is_mutable = not value.__dataclass_params__.frozen
        parts = [getattr(value, field.name) for field in fields(value)]
    return ({id(value)} if is_mutable else set()).union(*map(mutable_parts, parts))


def count_a_timeout(cases):
    def job(work):
        table = work.games.get(cases.table_id)
        table.seats[0].timeouts += 1
        return table

    return job


async def test_it_equals_the_stored_one_and_shares_nothing_with_the_committed_one(
    cases, monkeypatch
):
    await cases.deal(3)
    committed = await cases.run(count_a_timeout(cases))
    sql(cases.url, "UPDATE games SET clock = 'ticking', clock_from = 7, thread_id = 5")
    with monkeypatch.context() as patch:
        patch.delattr(game_rows, "read_table")
        reused = await cases.table()
    parsed = await cases.table()
    assert reused == parsed
    assert (reused.state.clock, reused.topic) == (Ticking(7), 5)
    assert not mutable_parts(reused) & (mutable_parts(committed) | mutable_parts(parsed))


async def test_neither_a_rollback_nor_another_replica_leaves_it_wrong(cases, clock):
    await cases.deal(3)

    def written_and_undone(work):
        count_a_timeout(cases)(work)
        work.games.flush()
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await cases.run(written_and_undone)
    assert (await cases.run(count_a_timeout(cases))).seats[0].timeouts == 1

    other = Store(cases.url, clock, GameConfig(UTC))
    await other.run(count_a_timeout(cases))
    other.close()
    assert (await cases.table()).seats[0].timeouts == 2
