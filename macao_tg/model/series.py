"""Several games at one table: who opens each, and who leads a match."""

from collections.abc import Sequence

from macao_tg.model.setup import LONGEST_FAST_CLOCK
from macao_tg.model.table import Closed, Seat, Table

MATCH_LENGTHS = (3, 5, 7)
FAST_BREAK_SECONDS = 30
REMATCH_SECONDS = 6 * 3600


def next_opening_order(last: Table) -> list[int]:
    """The opening moves on by one seat."""
    ids = [seat.person.id for seat in last.seats]
    return ids[1:] + ids[:1]


def in_opening_order(seats: Sequence[Seat], order: Sequence[int]) -> list[Seat]:
    """A newcomer sits where somebody has got up, or else last."""
    by_id = {seat.person.id: seat for seat in seats}
    newcomers = (seat for seat in seats if seat.person.id not in order)
    placed = [by_id.get(person_id) or next(newcomers, None) for person_id in order]
    return [*filter(None, placed), *newcomers]


def match_ranking(seats: Sequence[Seat]) -> list[Seat]:
    """Best first."""
    return sorted(seats, key=lambda seat: (match_standing(seat), seat.last_place))


def match_standing(seat: Seat) -> tuple[bool, bool, int]:
    """Lower is better. Whoever has left comes last, after those who were mostly away."""
    return not is_in_match(seat), was_mostly_away(seat), -seat.match_points


def was_mostly_away(seat: Seat) -> bool:
    """Totals are often below zero, so the nothing that such a seat earns could win a match."""
    return 2 * seat.deals_by_computer > seat.deals_finished


def is_in_match(seat: Seat) -> bool:
    return not (seat.departure or seat.has_dropped_out)


def is_known_member(table: Table, seat: Seat, now: float) -> bool:
    """Whether they may act in the group from this game's card table.

    Whoever leaves a group loses its buttons, but can still open its past games. Their leaving is
    noted only on the latest ones.
    """
    is_old = isinstance(table.state, Closed) and now - table.state.ended_at >= REMATCH_SECONDS
    return table.is_solo or not (is_old or seat.has_dropped_out or seat.has_left_group)


def is_everyone_ready(seats: Sequence[Seat]) -> bool:
    return all(seat.is_ready or seat.played_by for seat in seats)


def break_seconds(turn_seconds: int) -> int:
    """How long people have to drop out between deals. On a slow clock they may not be watching."""
    return FAST_BREAK_SECONDS if turn_seconds <= LONGEST_FAST_CLOCK else turn_seconds
