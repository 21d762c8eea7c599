"""A message's text and keyboard, checked as strictly as Telegram checks them."""

import re
from html import unescape
from typing import Any, NamedTuple

from macao_tg.playground.errors import bad_request

LONGEST_TEXT = 4096  # Bot API, sendMessage: counted after parsing.
LARGEST_RAW_TEXT = 32_768  # Client.cpp, get_formatted_text.

# Bot API, "HTML style": the only tags and named entities.
_TAGS = {"a", "b", "strong", "i", "em", "u", "ins", "s", "strike", "del", "code", "pre"}
_TAGS |= {"blockquote", "tg-spoiler", "tg-emoji", "tg-time", "span"}
_TAG = re.compile(r"<(/?)([\w-]*)([^<>]*)>")
_ENTITY = re.compile(r"&(?:lt|gt|amp|quot|#[0-9]+|#x[0-9a-fA-F]+);")


class Span(NamedTuple):
    text: str
    tags: tuple[str, ...] = ()
    href: str | None = None


class Content(NamedTuple):
    spans: tuple[Span, ...]
    keyboard: list[list[dict[str, Any]]]

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", errors="replace")) // 2


def read_content(parameters: dict[str, Any], field: str, longest: int, too_long: str) -> Content:
    raw = str(parameters.get(field, ""))
    if len(raw.encode(errors="replace")) > LARGEST_RAW_TEXT:
        raise bad_request("text is too long")
    spans = parse_html(raw) if parameters.get("parse_mode") == "HTML" else (Span(raw),)
    content = Content(spans, _read_keyboard(parameters.get("reply_markup") or {}))
    # Client.cpp, get_input_message_text. That length is counted in UTF-16 units, the stricter
    # way, is not documented: our assumption.
    if field == "text" and not content.text.strip():
        raise bad_request("message text is empty")
    if utf16_length(content.text) > longest:
        raise bad_request(too_long)
    return content


def parse_html(raw: str) -> tuple[Span, ...]:
    """Refuse what TDLib refuses in MessageEntity.cpp, parse_html."""
    spans: list[Span] = []
    opened: list[tuple[str, str | None]] = []

    def add(text: str) -> None:
        if "<" in text:
            raise _unparsable("Unclosed start tag")
        if text:
            href = next((href for _, href in opened if href), None)
            text = _ENTITY.sub(lambda entity: unescape(entity[0]), text)
            spans.append(Span(text, tuple(name for name, _ in opened), href))

    position = 0
    for tag in _TAG.finditer(raw):
        add(raw[position : tag.start()])
        position, name = tag.end(), tag[2].lower()
        if tag[1]:
            if not opened or opened.pop()[0] != name:
                raise _unparsable(f'Unmatched end tag "{name}"')
        elif name in _TAGS and (name != "span" or "tg-spoiler" in tag[3]):
            link = re.search(r'href="([^"]*)"', tag[3])
            opened.append((name, unescape(link[1]) if link else None))
        else:
            raise _unparsable(f'Unsupported start tag "{name}"')
    add(raw[position:])
    if opened:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"')
    return tuple(spans)


def _unparsable(detail: str) -> Exception:
    return bad_request(f"can't parse entities: {detail}")


def _read_keyboard(markup: dict[str, Any]) -> list[list[dict[str, Any]]]:
    rows: list[list[dict[str, Any]]] = markup.get("inline_keyboard", [])
    # The limits are python-telegram-bot's InlineKeyboardMarkupLimit. That more is refused is our
    # assumption, on the safe side: TDLib's ReplyMarkup.cpp cuts at 12 a row and 300 in all.
    if sum(map(len, rows)) > 100 or any(len(row) > 8 for row in rows):
        raise bad_request("reply markup is too long")
    for button in (button for row in rows for button in row):
        # Client.cpp, get_inline_keyboard_button_type.
        if not button.get("text") or not button.keys() & {"callback_data", "url"}:
            raise bad_request(
                "can't parse inline keyboard button:"
                " Text buttons are unallowed in the inline keyboard"
            )
        # Bot API, InlineKeyboardButton. The error is that of the MTProto messages.sendMessage.
        if "url" not in button and not 1 <= len(button["callback_data"].encode()) <= 64:
            raise bad_request("BUTTON_DATA_INVALID")
        # Client.cpp, get_button_style.
        if button.get("style") not in (None, "danger", "success", "primary"):
            raise bad_request("can't parse inline keyboard button: invalid button style specified")
    return rows
