"""Confidence sequences, the sample ratio test and latency percentiles."""

from collections.abc import Sequence
from math import ceil, erfc, exp, gamma, log, sqrt
from typing import NamedTuple

ALPHA = 0.05
# The interval's guarantee is asymptotic, so none is given on less than this.
MIN_BUYERS = 100  # in each arm
MIN_CONVERTED = 20  # in the two together
RATIO_ALARM = 0.001
_STEP = 1.05  # each band of latency is this much wider than the last


class SampleSums(NamedTuple):
    """A sample of one value per buyer: its size, its sum and its sum of squares."""

    size: int
    total: int
    squares: int

    @property
    def mean(self) -> float:
        return self.total / self.size

    @property
    def variance_of_mean(self) -> float:
        return (self.size * self.squares - self.total**2) / self.size**3


class Interval(NamedTuple):
    low: float
    estimate: float
    high: float


def enough(control: SampleSums, other: SampleSums) -> bool:
    """Return whether two samples of conversions are large enough for an interval."""
    buyers, converted = min(control.size, other.size), control.total + other.total
    return buyers >= MIN_BUYERS and converted >= MIN_CONVERTED


def difference(
    control: SampleSums, other: SampleSums, planned: int, alpha: float = ALPHA
) -> Interval:
    """Return an always-valid interval for `other`'s mean minus `control`'s.

    This is the asymptotic confidence sequence of Waudby-Smith et al., arXiv 2103.06476.
    """
    spread = (control.size + other.size) * (log(1 - 2 * log(alpha)) - 2 * log(alpha)) / planned
    error = sqrt(control.variance_of_mean + other.variance_of_mean)
    margin = error * sqrt(2 * (spread + 1) / spread * log(sqrt(spread + 1) / alpha))
    estimate = other.mean - control.mean
    return Interval(estimate - margin, estimate, estimate + margin)


def ratio_p_value(counts: Sequence[int], shares: Sequence[float]) -> float:
    """Return the chance of a split at least this uneven, if buyers are assigned as planned."""
    pairs = [(n, sum(counts) * share) for n, share in zip(counts, shares, strict=True) if share]
    if len(pairs) < 2 or any(expected < 5 for _, expected in pairs):  # chi-squared needs five
        return 1.0
    return chi_squared_tail(sum((n - e) ** 2 / e for n, e in pairs), len(pairs) - 1)


def chi_squared_tail(value: float, freedom: int) -> float:
    half = value / 2
    if freedom <= 2:
        return erfc(sqrt(half)) if freedom == 1 else exp(-half)
    term: float = half ** (freedom / 2 - 1) * exp(-half) / gamma(freedom / 2)
    return chi_squared_tail(value, freedom - 2) + term


def band_of(milliseconds: float) -> int:
    return ceil(log(max(milliseconds, 0.1), _STEP))


def percentile(bands: dict[int, int], share: float) -> float | None:
    """Return a percentile in milliseconds: the top of its band, so at most 5% too high."""
    wanted, seen = share * sum(bands.values()), 0
    for band in sorted(bands):
        seen += bands[band]
        if seen >= wanted:
            return round(_STEP**band, 2)
    return None
