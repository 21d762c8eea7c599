"""Computer moves. A search runs in a process of its own, so it never holds up the event loop."""

import asyncio
import logging
import multiprocessing
import os
import random
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from engine.moves import Draw, Play
from engine.view import View
from macao_tg.computer.choose import choose
from macao_tg.computer.levels import Level

log = logging.getLogger(__name__)


class ComputerMoveRunner:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self._pool: ProcessPoolExecutor | None = None

    async def choose(self, level: Level, view: View) -> Play | Draw:
        chance = random.Random(self._chance.getrandbits(64))
        if level is not Level.HARD:
            return choose(level, view, chance)
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, initializer=_serve_the_parent)
        try:
            return await asyncio.wrap_future(self._pool.submit(choose, level, view, chance))
        except (BrokenExecutor, OSError):
            log.warning("The search process has died, so this move is made without a search")
            self.close()
            return choose(Level.NORMAL, view, chance)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _serve_the_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive one that is killed."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
