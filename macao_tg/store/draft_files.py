"""Files that have no name until they are whole, so that a killed writer leaves no data behind.

Windows cannot unname an open file, and only Linux can name one later. There a draft has a name
for some of the time, and the next writer in that folder deletes what a killed one left.
"""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

PREFIX, SUFFIX = ".macao-", ".partial"
ABANDONED_SECONDS = 600


class Draft(NamedTuple):
    path: Path
    content: BinaryIO

    def drop_name(self) -> None:
        """Whoever has it open can go on using it. The system frees it once nobody has."""
        with suppress(OSError):
            self.path.unlink()


@contextmanager
def draft_in(folder: Path) -> Iterator[Draft]:
    """An empty file that only its owner can read."""
    for left in folder.glob(f"{PREFIX}*{SUFFIX}*"):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > ABANDONED_SECONDS:
                left.unlink()
    descriptor, name = tempfile.mkstemp(SUFFIX, PREFIX, folder)
    draft = Draft(Path(name), open(descriptor, "r+b"))  # noqa: SIM115
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.content.close()
        draft.drop_name()


def publish(content: BinaryIO, file: Path) -> None:
    """Write a new file, which appears whole or not at all, and which only its owner can read."""
    try:
        nameless = os.open(file.parent, os.O_TMPFILE | os.O_WRONLY, 0o600)
    except (AttributeError, OSError):
        _publish_by_renaming(content, file)
        return
    with open(nameless, "wb") as copy:
        _copy_to_disk(content, copy)
        folder = os.open(file.parent, os.O_DIRECTORY)
        try:
            os.link(f"/proc/self/fd/{nameless}", file.name, dst_dir_fd=folder)
            os.fsync(folder)
        finally:
            os.close(folder)


def _publish_by_renaming(content: BinaryIO, file: Path) -> None:
    with draft_in(file.parent) as draft:
        _copy_to_disk(content, draft.content)
        draft.content.close()
        # Claiming the name fails if it has been taken since; the rename then fills it whole.
        file.touch(exist_ok=False)
        os.replace(draft.path, file)


def _copy_to_disk(content: BinaryIO, copy: BinaryIO) -> None:
    content.seek(0)
    shutil.copyfileobj(content, copy)
    copy.flush()
    os.fsync(copy.fileno())
