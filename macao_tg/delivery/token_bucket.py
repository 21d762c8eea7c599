from dataclasses import dataclass


@dataclass(slots=True, eq=False)
class TokenBucket:
    """Allows a burst, then one use for each interval. Turns are given in the order asked for."""

    interval: float
    burst: int = 1
    blocked_until: float = 0.0
    _paid_until: float = 0.0

    def next_turn(self, now: float) -> float:
        return max(now, self.blocked_until, self._paid_until - (self.burst - 1) * self.interval)

    def reserve(self, now: float) -> float:
        """Take the next turn, and return when it comes."""
        turn = self.next_turn(now)
        self._paid_until = max(self._paid_until, turn) + self.interval
        return turn

    def block(self, until: float) -> None:
        self.blocked_until = max(self.blocked_until, until)
