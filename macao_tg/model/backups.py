from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class BackupPlan:
    folder: Path
    every_hours: int
    keep: int

    @property
    def hours_kept(self) -> int:
        return self.every_hours * self.keep
