"""Refusing to keep data where it would be lost with the container."""

import os
import re
from pathlib import Path

from macao_tg.runtime.errors import OperatorError
from macao_tg.settings import Settings
from macao_tg.store.db.connect import sqlite_path

MOUNTS = Path("/proc/self/mountinfo")
# Memory, an anonymous volume of Docker or Podman, and Kubernetes's emptyDir.
_TEMPORARY = re.compile(r" - (tmpfs|ramfs) |/[0-9a-f]{64}/_data|/kubernetes\.io~empty-dir/")


def require_volumes(settings: Settings) -> None:
    if settings.require_volume == "off":
        return
    database = sqlite_path(settings.database_url)
    # The whole folder, because SQLite keeps the latest commits in a log beside the file.
    folders = {"data": database and database.resolve().parent, "backups": settings.backup_dir}
    for name, folder in folders.items():
        if folder and not _is_on_a_volume(folder.resolve()):
            raise OperatorError(
                f"the {name} in {folder} would be lost with the container: mount a named volume or"
                f" a host's folder on that whole folder (-v macao-{name}:{folder}), or set"
                " MACAO_REQUIRE_VOLUME=off to accept the loss."
            )


def _is_on_a_volume(folder: Path) -> bool:
    try:
        lines = os.fsdecode(MOUNTS.read_bytes()).splitlines()
    except OSError as error:
        raise OperatorError(
            f"cannot look for a volume in {MOUNTS} ({error.strerror}):"
            " set MACAO_REQUIRE_VOLUME=off."
        ) from None
    mounts = {_mount_point(line): line for line in lines}
    # The last parent is the root, which is the container's own.
    nearest = next((mounts[at] for at in [folder, *folder.parents][:-1] if at in mounts), None)
    return nearest is not None and not _TEMPORARY.search(nearest)


def _mount_point(line: str) -> Path:
    """The fifth field, in which a space is written in octal."""
    return Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), line.split(" ")[4]))
