"""Faults to inject: at seeded random, for the next calls of a method, or for all its calls."""

import random
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from macao_tg.playground.errors import ApiError, too_many_requests


class Fault(Enum):
    FLOOD = auto()
    SERVER_ERROR = auto()
    NO_ANSWER = auto()
    """The call takes effect, but its connection hangs and then drops."""
    LOST_EPHEMERAL = auto()
    """The call succeeds, but the receiver's app loses the message."""
    REPEATED_UPDATE = auto()
    """An update comes again, as if the bot's confirmation had been lost."""
    LATE_UPDATE = auto()
    """The update is held back. By webhook, those of other queues overtake it."""


@dataclass(frozen=True)
class Delay:
    """Sleep on the clock, then do the call."""

    seconds: float


@dataclass(frozen=True)
class Reply:
    """Answer with this HTTP status and this JSON value, without doing the call."""

    status: int
    body: Any

    @classmethod
    def flood(cls, seconds: int) -> "Reply":
        return cls(429, too_many_requests(seconds).body)

    @classmethod
    def error(cls, code: int, description: str) -> "Reply":
        return cls(code, ApiError(code, description).body)


Step = Fault | Delay | Reply

_CALL_FAULTS = (Fault.FLOOD, Fault.SERVER_ERROR, Fault.NO_ANSWER)


class Faults:
    def __init__(self) -> None:
        self.chance = random.Random(0)
        self.rates: dict[Fault, float] = {}
        self.always: dict[str, Step] = {}
        """By method, or under "*" for every method. A script goes first."""
        self.latency = 0.0
        """Seconds added to every call."""
        self.jitter = 0.0
        """Up to this many more, at random."""
        self.hang_seconds = 0.0
        self.injected: Counter[Fault] = Counter()
        self._script: dict[str, deque[Step]] = defaultdict(deque)

    def script(self, method: str, *steps: Step) -> None:
        """Each step applies to one call."""
        self._script[method].extend(steps)

    def latency_for_call(self) -> float:
        return self.latency + (self.jitter and self.chance.uniform(0, self.jitter))

    def step_for_call(self, method: str) -> Step | None:
        """What befalls a call as a whole. The other faults strike in the course of its work."""
        step = self._planned(method)
        if isinstance(step, Delay | Reply):
            self._use_planned(method)
            return step
        suspects = [step] if step in _CALL_FAULTS else _CALL_FAULTS
        return next((fault for fault in suspects if self.strikes(fault, method)), None)

    def strikes(self, fault: Fault, method: str = "") -> bool:
        if self._planned(method) is fault:
            self._use_planned(method)
        elif fault not in self.rates or self.chance.random() >= self.rates[fault]:
            return False
        self.injected[fault] += 1
        return True

    def _planned(self, method: str) -> Step | None:
        script = self._script[method]
        return script[0] if script else self.always.get(method, self.always.get("*"))

    def _use_planned(self, method: str) -> None:
        if self._script[method]:
            self._script[method].popleft()
