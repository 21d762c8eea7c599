"""Background tasks, at most one for each key."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self, name: str) -> None:
        self._name = name
        self._running: dict[object, asyncio.Task[None]] = {}

    def __contains__(self, key: object) -> bool:
        return key in self._running

    def __len__(self) -> int:
        return len(self._running)

    def start(self, key: object, job: Callable[[], Coroutine[Any, Any, object]]) -> None:
        """Run the job, unless one is already running under this key."""
        if key not in self._running:
            name = f"macao {self._name} {key}"
            self._running[key] = asyncio.create_task(self._run(key, job), name=name)

    async def finish(self, seconds: float) -> None:
        """Give the tasks some time to end, then cancel the rest."""
        if self._running and seconds:
            await asyncio.wait(self._running.values(), timeout=seconds)
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._running.clear()

    async def _run(self, key: object, job: Callable[[], Coroutine[Any, Any, object]]) -> None:
        try:
            await job()
        except Exception:
            log.exception("The task %s %s failed", self._name, key)
        finally:
            self._running.pop(key, None)
