"""Button data and links. Sent buttons outlive releases, so these codes never change meaning."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from macao_tg.model.messages import Button, Keyboard


class Action(StrEnum):
    NEW = "new"
    SOLO = "solo"
    JOIN = "join"
    LEAVE_LOBBY = "unjoin"
    QUICK = "quick"
    JOKERS = "jokers"
    COMPUTER = "cpu"
    CANCEL = "cancel"
    START = "start"
    MY_CARDS = "cards"
    TO_PRIVATE = "private"
    TO_GROUP = "group"
    MOVE = "move"
    PICK = "pick"
    MENU = "menu"
    LEAVE_GAME = "quit"
    VOTE = "vote"
    FINISH = "finish"
    WHOM_TO_REMOVE = "who"
    REMOVE = "remove"
    REMATCH = "rematch"
    RULES = "rules"
    SCORES = "scores"
    BOARD = "board"
    SET = "set"
    RECORD = "record"
    FORGET = "forget"
    DISMISS = "dismiss"


class Link(StrEnum):
    """What follows `?start=`, before a table's id."""

    CARDS = "cards"
    RECORD = "record"


class Press(NamedTuple):
    action: Action
    table_id: int
    """0 for a button that belongs to no table."""
    details: list[str]


_PRESS = re.compile(r"([a-z]+):([0-9]{1,16})((?::[\w=-]{1,20}){0,2})", re.ASCII)
_LINK = re.compile(rf"({'|'.join(Link)})-([0-9]{{1,16}})")
_ACTIONS = {action.value: action for action in Action}


def button(
    label: str, action: Action, table_id: int = 0, *details: object, style: str | None = None
) -> Button:
    return Button(label, ":".join((action, str(table_id), *map(str, details))), style=style)


def parse_press(data: str) -> Press | None:
    found = _PRESS.fullmatch(data)
    if not found or found[1] not in _ACTIONS:
        return None
    return Press(_ACTIONS[found[1]], int(found[2]), found[3].split(":")[1:])


def private_link(bot_name: str, link: Link, table_id: int) -> str:
    return f"https://t.me/{bot_name}?start={link}-{table_id}"


def parse_link(payload: str) -> tuple[Link, int] | None:
    found = _LINK.fullmatch(payload)
    return (Link(found[1]), int(found[2])) if found else None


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
