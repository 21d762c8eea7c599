"""Which message shows which screen. The table may have changed while Telegram was being called."""

from macao_tg.model.messages import Address, Thread
from macao_tg.model.table import Table
from macao_tg.services import groups, routes
from macao_tg.store.unit_of_work import UnitOfWork


def posted(table: Table, owner: int | None, address: Address, serial: int) -> None:
    seat = table.seat_of(owner)
    if seat.panel.in_private if seat else not owner and address.chat_id == table.chat_id:
        slot = seat.panel if seat else table.delivery.public
        table.delivery.place(slot, address)
        slot.posted = serial
    else:
        table.delivery.messages_to_delete.append(address)


def ephemeral_sent(table: Table, address: Address) -> None:
    """An ephemeral placeholder is ready to become its receiver's panel."""
    seat = table.seat_of(address.receiver_id)
    if seat and address.chat_id == table.chat_id:
        routes.show_in_group(table, seat, address)
    else:
        table.delivery.messages_to_delete.append(address)


def lost(table: Table, owner: int | None, address: Address | None) -> None:
    """A message cannot be edited any more."""
    slot = table.slot_of(owner)
    if slot and slot.address == address:
        table.delivery.place(slot, None)


def forbidden(work: UnitOfWork, table: Table, owner: int | None, address: Address | None) -> None:
    """The bot may not write in a group, or to a person."""
    slot = table.slot_of(owner)
    if slot is None or slot.address != address:
        return
    if owner:
        slot.unreachable = True
        work.people.set_reachable(owner, False)
    else:
        groups.set_reachable(work, table, False)


def topic_gone(work: UnitOfWork, table: Table, owner: int | None) -> None:
    if owner is None:
        groups.move_to_main_chat(work, table)
    elif seat := table.seat_of(owner):
        seat.panel.thread = Thread()


def deleted(table: Table, addresses: list[Address]) -> None:
    delivery = table.delivery
    delivery.messages_to_delete = [a for a in delivery.messages_to_delete if a not in addresses]
