"""Users' text and columns, as the operator's commands print them."""

import unicodedata
from collections.abc import Sequence


def harmless(text: str) -> str:
    """Without the characters by which a name could move the cursor or turn the line round."""
    return "".join(c for c in " ".join(text.split()) if unicodedata.category(c) not in ("Cc", "Cf"))


def print_columns(rows: Sequence[Sequence[object]]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (str(cell).ljust(width) for cell, width in zip(row, widths, strict=True))
        print("  ".join(cells).rstrip())
