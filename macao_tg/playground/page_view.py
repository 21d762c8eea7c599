"""What the page is sent: one person's chats, and whose turn it is in the group's game."""

from collections import Counter

from macao_tg.playground.html_text import Span
from macao_tg.playground.phone import Phone
from macao_tg.playground.state import Chat, Json, Message, TelegramState

MESSAGES_SHOWN = 80


class Views:
    def __init__(
        self, state: TelegramState, group: Chat, phones: list[Phone], turn_markers: tuple[str, ...]
    ) -> None:
        self.open_tabs: Counter[Phone] = Counter()
        self._state = state
        self._group = group
        self._phones = phones
        self._turn_markers = turn_markers
        self._has_had_turn = False

    def chats(self, phone: Phone) -> dict[str, Chat]:
        return {"group": self._group, "private": phone.private_chat}

    def view(self, phone: Phone) -> Json:
        turn = self._turn()
        self._has_had_turn |= turn is not None
        return {
            "me": phone.user.id,
            "bot": self._state.bot.username,
            "turn": turn,
            "hasHadTurn": self._has_had_turn,
            "people": [
                {"id": p.user.id, "name": p.user.first_name, "hasTab": self.open_tabs[p] > 0}
                for p in self._phones
            ],
            "chats": {
                name: {
                    "title": self._state.bot.first_name if chat.is_private else chat.title,
                    "menu": self._state.menu(chat, phone.user),
                    "messages": [_shown(m) for m in phone.screen(chat)[-MESSAGES_SHOWN:]],
                }
                for name, chat in self.chats(phone).items()
            },
        }

    def _turn(self) -> Json | None:
        """A game is the group's if a button there names it. Its cards may be in private."""
        games = {_game(data) for m in self._group.messages.values() for data in _button_data(m)}
        for phone in self._phones:
            for name, chat in self.chats(phone).items():
                for message in phone.screen(chat):
                    moves = [d for d in _button_data(message) if d.startswith(self._turn_markers)]
                    if moves and _game(moves[0]) in games:
                        return {"person": phone.user.id, "chat": name, "key": key_of(message)}
        return None


def key_of(message: Message) -> str:
    return f"{message.chat.id}_{message.id}_{message.ephemeral_id}"


def _button_data(message: Message) -> list[str]:
    return [button.get("callback_data", "") for button in message.buttons]


def _game(data: str) -> str:
    """The bot's buttons hold an action, a table's id and any details, with colons between."""
    return data.partition(":")[2].partition(":")[0]


def _shown(message: Message) -> Json:
    return {
        "key": key_of(message),
        "senderId": message.sender.id,
        "sender": message.sender.first_name,
        "date": message.date,
        "ephemeral": message.receiver is not None,
        "spans": [_shown_span(span) for span in message.content.spans],
        "keyboard": message.content.keyboard,
        "file": message.file[0] if message.file else None,
    }


def _shown_span(span: Span) -> Json:
    time, quote = span.time, span.quote
    return span._asdict() | {
        "time": time and time._asdict(),
        "quote": quote and {"offset": quote.offset, "isExpandable": quote.is_expandable},
    }
