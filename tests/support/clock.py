"""A clock that moves only when told to, and that can tell when everything has come to rest."""

import asyncio
import time
from math import inf

from macao_tg.clock import Clock

START = 1_798_000_000.0  # 23 December 2026
PATIENCE_SECONDS = 30


class ManualClock(Clock):
    def __init__(self):
        self.time = START
        self.ignored = set()
        """Tasks that wait for something other than the clock for ever."""
        self._waiting = {}

    def now(self):
        return self.time

    async def wait(self, event, seconds):
        if event.is_set() or (seconds is not None and seconds <= 0):
            return
        task, alarm = asyncio.current_task(), asyncio.get_running_loop().create_future()
        self._waiting[task] = (inf if seconds is None else self.time + seconds, event, alarm)
        signal = asyncio.ensure_future(event.wait())
        try:
            await asyncio.wait([signal, alarm], return_when=asyncio.FIRST_COMPLETED)
        finally:
            del self._waiting[task]
            signal.cancel()

    async def settle(self):
        """Return once every task of the bot and the stand-in is waiting for this clock."""
        give_up = time.monotonic() + PATIENCE_SECONDS
        while busy := [task.get_name() for task in asyncio.all_tasks() if self._is_busy(task)]:
            assert time.monotonic() < give_up, f"still busy: {busy}"
            await asyncio.sleep(0.0005)

    async def advance(self, seconds):
        """Let time pass, stopping at each alarm on the way."""
        end = self.time + seconds
        while True:
            await self.settle()
            soonest = min((due for due, _, _ in self._waiting.values()), default=inf)
            if soonest > end:
                self.time = end
                return
            self.jump(soonest - self.time, at_least=soonest)

    def jump(self, seconds, at_least=0):
        """Move on at once, as time does for a process that is frozen."""
        self.time = max(self.time + seconds, at_least)
        for due, _, alarm in self._waiting.values():
            if due <= self.time and not alarm.done():
                alarm.set_result(None)

    def _is_busy(self, task):
        if not task.get_name().startswith("macao") or task in self.ignored:
            return False
        if task not in self._waiting:
            return True
        _, event, alarm = self._waiting[task]
        return event.is_set() or alarm.done()
