"""Nothing that freezes can stop a computer's move, or keep the bot from ending."""

import multiprocessing
import os
import signal
import sys
from contextlib import closing
from random import Random

import pytest

from engine.legal import legal_moves
from engine.view import view
from macao_tg.computer.levels import Level
from macao_tg.leader import computer_moves
from tests.engine.positions import position
from tests.support.process import BotProcess, until

STUCK_SERVICE = """
import asyncio, threading
from macao_tg.runtime import signals

async def serve():
    try:
        print("ready", flush=True)
        await asyncio.Event().wait()
    finally:
        print("stopping", flush=True)
        threading.Event().wait()

signals.STOP_SECONDS = {seconds}
signals.run_until_stopped(serve())
"""


async def test_a_frozen_search_is_skipped_and_its_process_replaced(monkeypatch, caplog):
    seen = view(position("5S 6S 9H", "7H 8H"), 0)
    others = set(multiprocessing.active_children())

    async def search_and_freeze():
        assert await runner.choose(Level.HARD, seen) in legal_moves(seen)
        [process] = set(multiprocessing.active_children()) - others
        os.kill(process.pid, signal.SIGSTOP)
        return process

    with closing(computer_moves.ComputerMoveRunner(Random(0))) as runner:
        first = await search_and_freeze()
        with monkeypatch.context() as patch:
            patch.setattr(computer_moves, "SEARCH_SECONDS", 0.1)
            assert await runner.choose(Level.HARD, seen) in legal_moves(seen)
        await until(lambda: not first.is_alive())
        second = await search_and_freeze()
    await until(lambda: not second.is_alive())
    [warning] = caplog.messages
    assert "does not answer" in warning


@pytest.mark.parametrize(("seconds", "signals", "status"), [(0.2, 1, 1), (999, 2, 143)])
async def test_a_stuck_stop_ends_in_time_or_at_a_second_signal(tmp_path, seconds, signals, status):
    bot = BotProcess({}, tmp_path, (sys.executable, "-c", STUCK_SERVICE.format(seconds=seconds)))
    await bot.launch()
    try:
        for stage in ("ready", "stopping")[:signals]:
            await until(lambda stage=stage: stage in bot.log)
            os.kill(bot.pid, signal.SIGTERM)
        assert await bot.exit_status() == status
    finally:
        await bot.kill()
