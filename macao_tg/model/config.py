import random
from dataclasses import dataclass, field
from datetime import tzinfo

from macao_tg.model.backups import BackupPlan


@dataclass(frozen=True, slots=True)
class GameConfig:
    """What the operator decided for every table, and where chance comes from."""

    zone: tzinfo
    private_only: bool = False
    computer_pause: float = 2.0
    has_time_guards: bool = True
    """Whether a tap can be too soon: after another tap, or after a change of rules."""
    allowed_groups: frozenset[int] | None = None
    """`None` allows every group."""
    backups: BackupPlan | None = None
    chance: random.Random = field(default_factory=random.SystemRandom)
