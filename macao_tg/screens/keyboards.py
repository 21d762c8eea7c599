"""Laying buttons out."""

from collections.abc import Iterable, Sequence

from macao_tg.model.messages import Button, Keyboard


def keyboard(*rows: Iterable[Button]) -> Keyboard:
    """The rows that are not empty."""
    return tuple(filter(None, map(tuple, rows)))


def in_rows(buttons: Sequence[Button], widest: int) -> list[Sequence[Button]]:
    """As few rows as will do, of nearly equal length."""
    rows = -(-len(buttons) // widest)
    ends = [-(-len(buttons) * row // rows) for row in range(1, rows + 1)]
    return [buttons[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def switch(label: str, is_on: bool) -> str:
    return f"{'✅' if is_on else '⬜'} {label}"


def ticked(label: str, is_on: bool) -> str:
    return f"✅ {label}" if is_on else label
