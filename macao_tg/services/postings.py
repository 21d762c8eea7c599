"""Which message shows which screen. The table may have changed while Telegram was being called."""

from macao_tg.model.messages import Address, Thread
from macao_tg.services import groups, routes
from macao_tg.store.unit_of_work import UnitOfWork


def posted(
    work: UnitOfWork, table_id: int, owner: int | None, address: Address, serial: int
) -> None:
    table = work.games.get(table_id)
    if table is None:
        return
    seat = table.seat_of(owner) if owner else None
    is_still_wanted = seat.in_private if seat else not owner and address.chat_id == table.chat_id
    if is_still_wanted:
        slot = seat.panel if seat else table.post
        table.place(slot, address)
        slot.posted = serial
    else:
        table.litter.append(address)
    work.games.save(table)


def ephemeral_sent(work: UnitOfWork, table_id: int, address: Address) -> None:
    """An ephemeral placeholder is ready to become its receiver's panel."""
    table = work.games.get(table_id)
    if table is None:
        return
    seat = table.seat_of(address.receiver_id or 0)
    if seat and address.chat_id == table.chat_id:
        routes.show_in_group(work, table, seat, address)
    else:
        table.litter.append(address)
        work.games.save(table)


def lost(work: UnitOfWork, table_id: int, owner: int | None, address: Address | None) -> None:
    """A message cannot be edited any more."""
    table = work.games.get(table_id)
    slot = table.slot_of(owner) if table else None
    if table and slot and slot.address == address:
        table.place(slot, None)
        work.games.save(table)


def forbidden(work: UnitOfWork, table_id: int, owner: int | None, address: Address | None) -> None:
    """The bot may not write in a group, or to a person."""
    table = work.games.get(table_id)
    slot = table.slot_of(owner) if table else None
    if table is None or slot is None or slot.address != address:
        return
    if owner:
        slot.unreachable = True
        work.directory.set_reachable(owner, False)
        work.games.save(table)
    else:
        groups.set_reachable(work, table, False)


def topic_gone(work: UnitOfWork, table_id: int, owner: int | None) -> None:
    table = work.games.get(table_id)
    if table and owner is None:
        groups.move_to_main_chat(work, table)
    elif table and (seat := table.seat_of(owner or 0)):
        seat.private_thread = Thread()
        work.games.save(table)


def deleted(work: UnitOfWork, table_id: int, addresses: list[Address]) -> None:
    if table := work.games.get(table_id):
        table.litter = [address for address in table.litter if address not in addresses]
        work.games.save(table)
