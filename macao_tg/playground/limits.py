"""Telegram's flood limits on sends and edits, with a truthful `retry_after`."""

from collections import defaultdict, deque
from math import ceil

from macao_tg.clock import Clock
from macao_tg.playground.errors import too_many_requests
from macao_tg.playground.state import Chat

# Each is so many calls in so many seconds. Any chat gets about one a second, with short bursts.
GROUP_LIMIT = (20, 60)
CHAT_LIMIT = (10, 6)


class FloodLimits:
    def __init__(self, clock: Clock) -> None:
        self.enforced = False
        self.counts_ephemeral = False
        self._clock = clock
        self._calls: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=GROUP_LIMIT[0]))

    def spend(self, chat: Chat, *, ephemeral: bool = False) -> None:
        if not self.enforced or (ephemeral and not self.counts_ephemeral):
            return
        now, calls = self._clock.now(), self._calls[chat.id]
        limits = [CHAT_LIMIT] if chat.is_private else [CHAT_LIMIT, GROUP_LIMIT]
        waits = [calls[-most] + seconds - now for most, seconds in limits if len(calls) >= most]
        if waits and max(waits) > 0:
            raise too_many_requests(ceil(max(waits)))
        calls.append(now)
