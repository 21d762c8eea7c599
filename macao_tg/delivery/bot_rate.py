"""How many sends and edits a second the whole bot may make: as set, or as Telegram teaches.

Telegram never says which limit was met. One for the whole bot shows as 429s or slow calls in
several chats at once, while the bot is making many calls.
"""

import logging
from bisect import bisect_left
from collections import deque
from math import inf
from typing import NamedTuple

from macao_tg.clock import Clock

# Calls do not reach Telegram as evenly as they leave.
MARGIN = 0.95
# The Bots FAQ allows about 30. Trouble far below that has some other cause.
DOCUMENTED_RATE = 30
LOWEST_SHARE = 2 / 3
BUSY_SHARE = 1 / 2
BUSY_FOR_SECONDS = 15

EVIDENCE_SECONDS = 3
FEWEST_CALLS = 10
FEWEST_CHATS = 3
LIMITED_SHARE = 0.2

# A learned rate rises, slowly at first, until Telegram objects again or it is forgotten.
DOUBLES_AFTER_SECONDS = 300
FORGOTTEN_AFTER_SECONDS = 600

log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    chat_id: int
    started: float
    ended: float
    delay: float = 0.0
    """How long Telegram seems to have held a call that then succeeded."""
    retry_after: float = 0.0
    """Set if it was refused with a 429."""

    @property
    def was_limited(self) -> bool:
        return bool(self.delay or self.retry_after)


class BotRate:
    def __init__(self, clock: Clock, setting: int | None) -> None:
        """With a setting of 0 there is no limit, and none is learned."""
        usual = min(setting or inf, DOCUMENTED_RATE)
        self.paused_until = 0.0
        self._clock = clock
        self._is_on = setting != 0
        self._highest = MARGIN * (setting or inf)
        self._lowest = LOWEST_SHARE * usual
        self._learned, self._learned_at = inf, -inf
        self._starts: deque[tuple[float, int]] = deque(maxlen=int(BUSY_SHARE * usual) + 1)
        self._busy_at = -inf
        self._outcomes: deque[Outcome] = deque()
        """Of the last few seconds."""

    @property
    def per_second(self) -> float:
        age = self._clock.monotonic() - self._learned_at
        if age >= FORGOTTEN_AFTER_SECONDS:
            return self._highest
        growth: float = 2 ** ((age / DOUBLES_AFTER_SECONDS) ** 2)
        return min(self._highest, self._learned * growth)

    @property
    def is_busy(self) -> bool:
        """Whether it has lately made enough calls to meet a limit for the whole bot."""
        return self._is_on and self._clock.monotonic() - self._busy_at < BUSY_FOR_SECONDS

    def note_start(self, chat_id: int) -> None:
        now, starts = self._clock.monotonic(), self._starts
        starts.append((now, chat_id))
        is_fast = len(starts) == starts.maxlen and now - starts[0][0] <= 1
        if is_fast and len({chat for _, chat in starts}) >= FEWEST_CHATS:
            self._busy_at = now

    def note(self, outcome: Outcome, calls_under_way: int) -> None:
        self._outcomes.append(outcome)
        while self._outcomes[0].ended < outcome.ended - EVIDENCE_SECONDS:
            self._outcomes.popleft()
        if not (outcome.was_limited and self.is_busy):
            return
        at_this_rate = [other for other in self._outcomes if other.started > self._learned_at]
        if _show_a_limit(at_this_rate):
            self._slow_down(outcome.ended)
            # The calls that Telegram holds come first. If none got through, its wait is for all.
            is_total = all(other.retry_after for other in at_this_rate)
            pause = outcome.retry_after if is_total else calls_under_way / self._learned
            self.paused_until = outcome.ended + pause

    def _slow_down(self, now: float) -> None:
        """Go a little below the most that got through in a second."""
        ends = [outcome.ended for outcome in self._outcomes if not outcome.retry_after]
        most = max((bisect_left(ends, end + 1) - n for n, end in enumerate(ends)), default=0)
        rate = max(self._lowest, MARGIN * min(most, self.per_second))
        if now - self._learned_at >= FORGOTTEN_AFTER_SECONDS:
            log.warning("Telegram limits the whole bot, so it slows to %d calls a second", rate)
        self._learned, self._learned_at = rate, now


def _show_a_limit(outcomes: list[Outcome]) -> bool:
    chats = [outcome.chat_id for outcome in outcomes if outcome.was_limited]
    return (
        len(outcomes) >= FEWEST_CALLS
        and len(chats) >= LIMITED_SHARE * len(outcomes)
        and len(set(chats)) >= FEWEST_CHATS
    )
