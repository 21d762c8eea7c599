"""Which messages show a table."""

from dataclasses import dataclass, field
from enum import StrEnum

from macao_tg.model.messages import Address, Thread


class Menu(StrEnum):
    MORE = "more"
    LEAVE = "leave"


@dataclass(slots=True)
class Slot:
    """The one message that shows a screen."""

    address: Address | None = None
    thread: Thread = field(default_factory=Thread)
    """Where a fresh message goes."""
    wanted: int = 0
    """Raised to ask for a fresh message. Sending one raises `posted` to match."""
    posted: int = 0
    refreshes: int = 0
    """Raised to ask for an edit even if the screen seems unchanged."""
    unreachable: bool = False


@dataclass(slots=True)
class PanelSlot(Slot):
    in_private: bool = False
    menu: Menu | None = None
    under_public: int = 0
    """The public slot's `posted` when this ephemeral message was sent."""
    was_pressed: bool = False
    """Its owner has pressed a button of an ephemeral message, so their app shows them."""
    asked_for_at: float | None = None


@dataclass(slots=True)
class Delivery:
    """The public message. Each seat holds the slot of its own panel."""

    public: Slot = field(default_factory=Slot)
    mentions: list[int] = field(default_factory=list)
    messages_to_delete: list[Address] = field(default_factory=list)

    def repost(self, *to_notify: int) -> None:
        """Ask for a fresh public message, since an edit notifies nobody."""
        unsent = self.mentions if self.public.wanted > self.public.posted else []
        self.mentions = sorted({*unsent, *(person_id for person_id in to_notify if person_id > 0)})
        self.public.wanted += 1

    def place(self, slot: Slot, address: Address | None) -> None:
        """Show a screen in another message, or in none, and have the old one deleted."""
        if slot.address and slot.address != address:
            self.messages_to_delete.append(slot.address)
        slot.address = address
