from dataclasses import dataclass


@dataclass(slots=True, eq=False)
class TokenBucket:
    """Allows a burst, then one use for each interval, first come first served.

    Its times are monotonic.
    """

    interval: float
    burst: int = 1
    blocked_until: float = 0.0
    _paid_until: float = 0.0

    def next_use(self, now: float) -> float:
        return max(now, self.blocked_until, self._paid_until - (self.burst - 1) * self.interval)

    def reserve(self, now: float) -> float:
        """Take the next use, and return when it may be made."""
        use_at = self.next_use(now)
        self._paid_until = max(self._paid_until, use_at) + self.interval
        return use_at
