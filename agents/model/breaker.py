"""Stops calling a model that is failing, so that shoppers do not wait for it."""

from datetime import datetime, timedelta

from shop.clock import Clock

FAILURES = 3
PAUSE = timedelta(seconds=30)
MAX_PAUSE = timedelta(minutes=15)


class CircuitBreaker:
    """Each worker has its own, in memory."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._failures = 0
        self.open_until: datetime | None = None

    @property
    def open(self) -> bool:
        return self.open_until is not None and self._clock() < self.open_until

    def admit(self) -> bool:
        """Return whether to make a call. After a pause, one trial call is let through."""
        if self.open:
            return False
        if self._failures >= FAILURES:
            self._pause(PAUSE)
        return True

    def succeeded(self) -> None:
        if self._failures >= FAILURES:  # otherwise a pause is the provider's own, and stands
            self.open_until = None
        self._failures = 0

    def failed(self, retry_after: float | None = None) -> None:
        if retry_after is not None and retry_after > 0:
            self._failures = 0
            self._pause(timedelta(seconds=min(retry_after, MAX_PAUSE.total_seconds())))
            return
        self._failures += 1
        if self._failures >= FAILURES and not self.open:
            self._pause(PAUSE)

    def _pause(self, length: timedelta) -> None:
        self.open_until = self._clock() + length
