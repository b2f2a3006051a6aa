"""The daily cap on tokens, shared by all workers."""

from dataclasses import dataclass
from datetime import date, timedelta

from blackboard.keys import Key, tag_of
from blackboard.store import Count, Store


@dataclass(frozen=True)
class Budget:
    """Guests may use only a part of the day's tokens, so that a flood of them leaves the rest."""

    store: Store
    daily: int
    guests_daily: int

    async def reserve(self, tokens: int, day: date, *, guest: bool) -> bool:
        everyone, guests = await self.add(tokens, day, guest=guest)
        if everyone <= self.daily and (not guest or guests <= self.guests_daily):
            return True
        await self.add(-tokens, day, guest=guest)
        return False

    async def add(self, tokens: int, day: date, *, guest: bool) -> list[int]:
        tag, life = tag_of("tokens"), timedelta(days=2)
        return await self.store.count(
            Count(Key(tag, f"tokens/{day}/all"), tokens, life),
            Count(Key(tag, f"tokens/{day}/guests"), tokens if guest else 0, life),
        )
