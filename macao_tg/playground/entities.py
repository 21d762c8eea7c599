"""The entities of a message's times and quotes. Styles and links are not reported."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from macao_tg.playground.errors import bad_request
from macao_tg.playground.html_text import Span, Time, utf16_length

# The errors ENTITY_DATE_INVALID and ENTITY_DATE_TOO_LONG of the MTProto messages.sendMessage.
FURTHEST_TIME_SECONDS = 1098 * 86_400
LONGEST_FORMATTED_TIME = 31
LONGEST_PLAIN_TIME = 127


def entities(spans: Iterable[Span]) -> list[dict[str, Any]]:
    """Bot API, MessageEntity, with the fields of Client.cpp, JsonEntity."""
    lengths: Counter[tuple[str, int]] = Counter()
    fields: dict[tuple[str, int], dict[str, Any]] = {}
    for span in spans:
        if quote := span.quote:
            kind = "expandable_blockquote" if quote.is_expandable else "blockquote"
            lengths[kind, quote.offset] += utf16_length(span.text)
        if time := span.time:
            lengths["date_time", time.offset] += utf16_length(span.text)
            fields["date_time", time.offset] = _time_fields(time)
    return [
        {"type": kind, "offset": offset, "length": length} | fields.get((kind, offset), {})
        for (kind, offset), length in lengths.items()
    ]


def check_times(spans: Iterable[Span], now: float) -> None:
    for time in entities(spans):
        if time["type"] != "date_time":
            continue
        if time["unix_time"] > now + FURTHEST_TIME_SECONDS:
            raise bad_request("ENTITY_DATE_INVALID")
        longest = LONGEST_FORMATTED_TIME if time["date_time_format"] else LONGEST_PLAIN_TIME
        if time["length"] > longest:
            raise bad_request("ENTITY_DATE_TOO_LONG")


def _time_fields(time: Time) -> dict[str, Any]:
    return {"unix_time": time.unix, "date_time_format": time.format}
