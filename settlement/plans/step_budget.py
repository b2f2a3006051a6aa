"""Work is counted in steps, never in seconds, so that every result can be reproduced."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]

STEPS_PER_SLICE = 1_000  # a step is about a microsecond


class StepBudget:
    __slots__ = ("_pause_at", "budget", "cut_short", "spent")

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.spent = 0
        self.cut_short = False
        self._pause_at = STEPS_PER_SLICE

    def tick(self, steps: int) -> bool:
        """Counts steps. True when it is time to yield to other work."""
        self.spent += steps
        if self.spent < self._pause_at:
            return False
        self._pause_at = self.spent + STEPS_PER_SLICE
        return True

    def must_stop(self) -> bool:
        """Ask only with work still to do: a yes means that the result is not proven."""
        if self.spent > self.budget:
            self.cut_short = True
            return True
        return False
