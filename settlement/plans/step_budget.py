"""The search budget. It counts steps rather than seconds, so that results are reproducible."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]

STEPS_PER_SLICE = 1_000  # a step is about a microsecond


class StepBudget:
    __slots__ = ("_pause_at", "cut_short", "limit", "spent")

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.spent = 0
        self.cut_short = False
        self._pause_at = STEPS_PER_SLICE

    def tick(self, steps: int) -> bool:
        """Count steps, and return True when it is time to yield to other work."""
        self.spent += steps
        if self.spent < self._pause_at:
            return False
        self._pause_at = self.spent + STEPS_PER_SLICE
        return True

    def must_stop(self) -> bool:
        """Return whether the budget is spent, and if so mark the result as unproven.

        Call it only when there is work left to do.
        """
        if self.spent > self.limit:
            self.cut_short = True
            return True
        return False
