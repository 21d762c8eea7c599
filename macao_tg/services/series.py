"""A match from one deal to the next. Each deal is a table, which leads to the one after it."""

from collections.abc import Sequence
from dataclasses import replace

from engine.rules import MIN_SEATS
from macao_tg.model.delivery import Delivery, PanelSlot, Slot
from macao_tg.model.seat import MatchRecord, MoveCause, Presence, Seat, Slots
from macao_tg.model.series import (
    FormerPlayer,
    Series,
    is_in_match,
    match_ranking,
    next_opening_order,
)
from macao_tg.model.states import BetweenDeals, Outcome, StopReason
from macao_tg.model.table import Phase, Table, new_table_id
from macao_tg.store.unit_of_work import UnitOfWork

_END_ONLY_THE_DEAL = (None, StopReason.AGREED, StopReason.IDLE, StopReason.NO_PEOPLE)


def after_deal(
    work: UnitOfWork, table: Table, outcome: Outcome, stop_reason: StopReason | None
) -> None:
    """Add the deal to the match's totals, and seat the next one if there is to be one."""
    if table.series is None:
        return
    for score in outcome.scores:
        seat = table.seats[score.seat]
        seat.match = MatchRecord(seat.match.points + score.points, score.place)
    staying = [s for s in table.seats_from_host if _can_be_dealt_in(s)]
    if not outcome.game.ending or stop_reason not in _END_ONLY_THE_DEAL:
        _end(table, table.series, None)
    elif table.series.number == table.series.deals:
        _end(table, table.series, next(filter(is_in_match, match_ranking(table.seats)), None))
    elif len(staying) >= MIN_SEATS and any(not seat.level for seat in staying):
        _seat_next_deal(work, table, table.series, staying)
    else:
        _end(table, table.series, _last_one_in(table, table.series, staying))


def before_closing_lobby(table: Table, stop_reason: StopReason | None) -> None:
    """A match that ends between deals still has a result to tell."""
    if table.series and table.phase is Phase.BETWEEN_DEALS:
        winner = None if stop_reason else _last_one_in(table, table.series, table.seats)
        _end(table, table.series, winner)
        table.delivery.repost(*(seat.person.id for seat in table.seats))


def without(series: Series, *seats: Seat) -> Series:
    """The match, once these seats have been given up."""
    gone = [
        FormerPlayer(
            s.person,
            s.match.points,
            s.presence.is_kept_out or s.presence.departure is MoveCause.REMOVED,
        )
        for s in seats
    ]
    return replace(series, former_players=(*gone, *series.former_players))


def current_deal(work: UnitOfWork, table: Table) -> Table:
    """Return the match's current deal, or this table if it is in no match."""
    while table.series and not table.series.is_over and table.next_id:
        if (following := work.games.get(table.next_id)) is None:
            break
        table = following
    return table


def _can_be_dealt_in(seat: Seat) -> bool:
    is_forgotten = seat.person.id < 0 and not seat.level
    return is_in_match(seat) and not (seat.presence.is_kept_out or is_forgotten)


def _last_one_in(table: Table, series: Series, staying: Sequence[Seat]) -> Seat | None:
    """The winner, if all the others have left. Removing them wins nothing."""
    gone = without(series, *(seat for seat in table.seats if seat not in staying)).former_players
    return staying[0] if len(staying) == 1 and not any(p.was_removed for p in gone) else None


def _end(table: Table, series: Series, winner: Seat | None) -> None:
    """A match has a winner only if it was played out, or all the others left it."""
    table.series = replace(series, is_over=True, winner=table.number_of(winner) if winner else None)


def _seat_next_deal(work: UnitOfWork, last: Table, series: Series, seats: Sequence[Seat]) -> None:
    series = without(series, *(seat for seat in last.seats if seat not in seats))
    table = replace(
        last,
        id=new_table_id(),
        opened_at=work.now,
        state=BetweenDeals(next_opening_order(last.seats), work.now),
        seats=[_carried_over(seat) for seat in seats],
        delivery=Delivery(
            Slot(thread=last.delivery.public.thread), chatter=replace(last.delivery.chatter)
        ),
        choices=dict(last.choices),
        series=replace(series, number=series.number + 1),
        host_seat=0,
        revision=0,
    )
    work.games.add(table)
    last.next_id, last.queue = table.id, []


def _carried_over(old: Seat) -> Seat:
    panel = PanelSlot(
        thread=old.slots.panel.thread,
        unreachable=old.slots.panel.unreachable,
        in_private=old.slots.panel.in_private,
        was_pressed=old.slots.panel.was_pressed,
    )
    if not panel.in_private:
        # A new ephemeral message would need a tap, so the next deal takes this one over.
        panel.address, old.slots.panel.address = old.slots.panel.address, None
    notice = old.slots.notice and Slot(unreachable=old.slots.notice.unreachable)
    presence = Presence(
        timeouts_in_a_row=old.presence.timeouts_in_a_row, is_away=old.presence.is_away
    )
    slots = Slots(panel, notice)
    return Seat(
        old.person, old.level, presence, old.match, slots, old.known_tips, old.chosen_language
    )
