"""Text checks: the advertising-law filter (`ads`), and the guard on model output (`truth`)."""

from compliance.ads.filter import AdFilter
from compliance.ads.policy import Evidence, Policy
from compliance.ads.review import Finding, Review

__all__ = ["AdFilter", "Evidence", "Finding", "Policy", "Review"]
