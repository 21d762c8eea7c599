"""Links that open the private chat with the bot."""

import re
from enum import StrEnum


class Link(StrEnum):
    """What follows `?start=`, before a table's id."""

    CARDS = "cards"
    """The person chose private chat, so that is remembered."""
    CARDS_THIS_GAME = "hand"
    NOTICE = "notice"
    RECORD = "record"


_LINK = re.compile(rf"({'|'.join(Link)})-([0-9]{{1,16}})")


def private_link(bot_name: str, link: Link, table_id: int) -> str:
    return f"https://t.me/{bot_name}?start={link}-{table_id}"


def parse_link(payload: str) -> tuple[Link, int] | None:
    found = _LINK.fullmatch(payload)
    return (Link(found[1]), int(found[2])) if found else None
