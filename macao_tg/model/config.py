import random
from dataclasses import dataclass, field
from datetime import tzinfo


@dataclass(frozen=True, slots=True)
class GameConfig:
    """What the operator decided for every table, and where chance comes from."""

    zone: tzinfo
    private_only: bool = False
    computer_pause: float = 2.0
    has_time_guards: bool = True
    """Whether a tap can be too soon: after another tap, or after a change of rules."""
    chance: random.Random = field(default_factory=random.SystemRandom)
