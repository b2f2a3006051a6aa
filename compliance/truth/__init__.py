"""The truth guard: whether a model's draft says only what the shop's facts allow."""

from compliance.truth.facts import Facts, Fault, Kind
from compliance.truth.guard import judge

__all__ = ["Facts", "Fault", "Kind", "judge"]
