import random
from dataclasses import dataclass, field
from datetime import tzinfo


@dataclass(frozen=True, slots=True)
class GameConfig:
    """What the operator decided for every table, and where chance comes from."""

    zone: tzinfo
    private_only: bool = False
    computer_pause: float = 2.0
    chance: random.Random = field(default_factory=random.SystemRandom)
