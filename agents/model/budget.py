"""The daily cap on tokens, shared by all workers."""

from dataclasses import dataclass
from datetime import date, timedelta

from blackboard.keys import Key, tag_of
from blackboard.store import CounterIncrement, Store

_MIN_FOR_AN_ADDRESS = 50_000  # about one long conversation


@dataclass(frozen=True)
class TokenBudget:
    """Guests may use only a part of the day's tokens, and one address a tenth of that part."""

    store: Store
    daily: int
    guests_daily: int

    async def reserve(
        self, tokens: int, day: date, *, guest: bool, origin: str | None = None
    ) -> bool:
        """Count tokens against the day's limits.

        Return False, and count none, if they do not fit.
        """
        everyone, guests, *address = await self.add(tokens, day, guest=guest, origin=origin)
        share = max(min(self.daily, self.guests_daily) // 10, _MIN_FOR_AN_ADDRESS)
        guest_fits = guests <= self.guests_daily and sum(address) <= share
        if everyone <= self.daily and (not guest or guest_fits):
            return True
        await self.add(-tokens, day, guest=guest, origin=origin)
        return False

    async def add(
        self, tokens: int, day: date, *, guest: bool, origin: str | None = None
    ) -> list[int]:
        """Add to the day's counters, and return them: everyone's, guests' and any address's."""
        spent = {"all": tokens, "guests": tokens if guest else 0}
        if origin:
            spent[f"from/{origin}"] = tokens
        tag, life = tag_of("tokens"), timedelta(days=2)
        return await self.store.count(
            *(
                CounterIncrement(Key(tag, f"tokens/{day}/{whose}"), n, life)
                for whose, n in spent.items()
            )
        )
