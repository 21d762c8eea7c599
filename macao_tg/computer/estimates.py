"""The statistics that the arena prints. Intervals are at 95%."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from statistics import NormalDist, stdev

_Z = NormalDist().inv_cdf(0.975)


def share_interval(hits: int, trials: int) -> tuple[float, float]:
    """Wilson's interval, which stays sound for few trials and for shares near 0 or 1."""
    centre = hits + _Z**2 / 2
    margin = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    return max(0, centre - margin) / (trials + _Z**2), (centre + margin) / (trials + _Z**2)


def margin_of_mean(values: Sequence[float]) -> float:
    return _Z * stdev(values) / sqrt(len(values)) if len(values) > 1 else float("inf")


def percentile(counts: Counter[int], percent: int) -> int:
    """The least value that `percent` of those counted do not exceed."""
    values, total = sorted(counts), counts.total()
    running = accumulate(counts[value] for value in values)
    return next(v for v, seen in zip(values, running, strict=True) if 100 * seen >= percent * total)
