"""Faults to inject: at seeded random, or scripted for the next calls of one method."""

import random
from collections import Counter, defaultdict, deque
from enum import Enum, auto


class Fault(Enum):
    FLOOD = auto()
    SERVER_ERROR = auto()
    NO_ANSWER = auto()
    """The call takes effect, but its connection hangs and then drops."""
    LOST_EPHEMERAL = auto()
    """The call succeeds, but the receiver's app loses the message."""
    REPEATED_UPDATE = auto()
    LATE_UPDATE = auto()
    """The update is held back, so that those of other queues overtake it."""


class Faults:
    def __init__(self) -> None:
        self.chance = random.Random(0)
        self.rates: dict[Fault, float] = {}
        self.hang_seconds = 0.0
        self.injected: Counter[Fault] = Counter()
        self._script: dict[str, deque[Fault]] = defaultdict(deque)

    def script(self, method: str, *faults: Fault) -> None:
        self._script[method].extend(faults)

    def strikes(self, fault: Fault, method: str = "") -> bool:
        script = self._script.get(method)
        if script and script[0] is fault:
            script.popleft()
        elif fault not in self.rates or self.chance.random() >= self.rates[fault]:
            return False
        self.injected[fault] += 1
        return True
