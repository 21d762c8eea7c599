"""One chat's budget of sends and edits."""

from collections import deque
from dataclasses import dataclass, field

from macao_tg.delivery.token_bucket import TokenBucket

# A minute, and a little for calls that reach Telegram unevenly.
WINDOW_SECONDS = 60.5


@dataclass(slots=True, eq=False)
class ChatBudget(TokenBucket):
    """The bucket spreads calls out. Even those that skip it never exceed the minute's number."""

    per_minute: int = 0
    sends_blocked_until: float = 0.0
    _calls: deque[float] = field(default_factory=deque)

    def note_call(self, now: float) -> None:
        """A call starts, perhaps long after it was reserved."""
        self._paid_until = max(self._paid_until, now + self.interval)
        if self.per_minute:
            self._calls.append(now)
            if len(self._calls) >= self.per_minute:
                self.block(self._calls.popleft() + WINDOW_SECONDS, sends_only=False)

    def block(self, until: float, *, sends_only: bool) -> None:
        self.sends_blocked_until = max(self.sends_blocked_until, until)
        if not sends_only:
            self.blocked_until = max(self.blocked_until, until)
