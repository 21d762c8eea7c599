"""Several games at one table: who opens each, and who leads a match."""

from collections.abc import Sequence

from macao_tg.model.setup import LONGEST_FAST_CLOCK
from macao_tg.model.table import Seat, Table

MATCH_LENGTHS = (3, 5, 7)
FAST_BREAK_SECONDS = 30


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
    """Best first. Whoever has left comes last, and the last deal settles a tie."""
    return sorted(seats, key=lambda s: (not is_in_match(s), -s.match_points, s.last_place))


def is_in_match(seat: Seat) -> bool:
    return not (seat.departure or seat.has_left_group)


def is_everyone_ready(seats: Sequence[Seat]) -> bool:
    """If all are away nobody is ready, which gives them the whole break to come back."""
    return any(s.is_ready for s in seats) and all(s.is_ready or s.played_by for s in seats)


def break_seconds(turn_seconds: int) -> int:
    """How long people have to drop out between deals. On a slow clock they may not be watching."""
    return FAST_BREAK_SECONDS if turn_seconds <= LONGEST_FAST_CLOCK else turn_seconds
