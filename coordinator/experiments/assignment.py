"""GrowthBook's version 2 assignment, so that a storefront's own SDK can work out the same arm."""

from collections.abc import Sequence
from struct import iter_unpack


def bucket(seed: str, unit: str) -> float:
    """Return a stable hash of the unit, from 0 up to 1."""
    return _fnv(str(_fnv(seed + unit))) % 10_000 / 10_000


def choose(place: float, shares: Sequence[float], coverage: float) -> int | None:
    """Return the index of the arm that a bucket falls in, or None if it is outside the coverage.

    Each arm's range starts where it would at full coverage, so raising coverage moves nobody.
    """
    start = 0.0
    for number, share in enumerate(shares):
        if start <= place < start + coverage * share:
            return number
        start += share
    return None


def _fnv(text: str) -> int:
    """Return 32-bit FNV-1a over UTF-16 code units, as JavaScript would compute it."""
    value = 0x811C9DC5
    for (code,) in iter_unpack("<H", text.encode("utf-16-le", "surrogatepass")):
        value = (value ^ code) * 0x01000193 & 0xFFFFFFFF
    return value
