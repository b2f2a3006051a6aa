"""Emergency controls for a mistyped price: pause new quotes, and revoke live ones.

Revoking records only a time, which is compared with a quote's own, so no quote has to be found.
"""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from blackboard.changes import Changes, Record
from blackboard.keys import Key, tag_of
from blackboard.store import Store
from shop.clock import Clock
from shop.frozen import Frozen
from shop.model.quote import KEPT_AFTER_EXPIRY, Issued

CONTROLS_KEY = Key(tag_of("orders"), "brakes")  # a checkout commits only if this is unchanged


class ControlState(Frozen):
    """The pauses and revocations in force. A quote issued at or before a time here is revoked."""

    paused: bool = False
    paused_products: frozenset[str] = frozenset()
    revoked_at: datetime | None = None
    revoked_products: dict[str, datetime] = {}
    revoked_promotions: dict[str, datetime] = {}

    @property
    def has_revoked(self) -> bool:
        return bool(self.revoked_at or self.revoked_products or self.revoked_promotions)

    def pauses(self, product_id: str) -> bool:
        return self.paused or product_id in self.paused_products

    def revokes(self, issued: Issued) -> bool:
        quote = issued.quote
        promotions = [*issued.shaped_by, *(offer.id for offer in quote.applied)]
        promotions += (gift.promotion_id for gift in quote.gifts)
        promotions += (spend.promotion_id for spend in issued.spends)
        times = [
            self.revoked_at,
            *(self.revoked_products.get(line.product_id) for line in quote.lines),
            *map(self.revoked_promotions.get, promotions),
        ]
        return any(time is not None and issued.issued_at <= time for time in times)


@lru_cache(maxsize=4)  # it is read on every turn, and seldom changes
def controls_from(record: Record) -> ControlState:
    return (
        ControlState() if record.value is None else ControlState.model_validate_json(record.value)
    )


class QuoteControls:
    def __init__(self, store: Store, clock: Clock, lifetime: timedelta) -> None:
        self._store = store
        self._clock = clock
        self._retention = lifetime + KEPT_AFTER_EXPIRY

    async def get(self) -> ControlState:
        return controls_from(await self._store.get(CONTROLS_KEY))

    async def pause(self, product_ids: Collection[str] | None = None) -> ControlState:
        """Stop quoting these products, or all. Live quotes stay valid."""
        if product_ids is None:
            return await self._change(lambda _: {"paused": True})
        return await self._change(
            lambda on: {"paused_products": on.paused_products.union(product_ids)}
        )

    async def resume(self, product_ids: Collection[str] | None = None) -> ControlState:
        """Lift the pause on these products, or every pause."""
        if product_ids is None:
            return await self._change(lambda _: {"paused": False, "paused_products": frozenset()})
        return await self._change(
            lambda on: {"paused_products": on.paused_products.difference(product_ids)}
        )

    async def revoke(
        self,
        product_ids: Collection[str] = (),
        promotion_ids: Collection[str] = (),
        *,
        everything: bool = False,
    ) -> ControlState:
        now = self._clock()

        def added(times: dict[str, datetime], ids: Collection[str]) -> dict[str, datetime]:
            recent = {each: time for each, time in times.items() if time > now - self._retention}
            return recent | dict.fromkeys(ids, now)

        return await self._change(
            lambda on: {
                "revoked_at": now if everything else on.revoked_at,
                "revoked_products": added(on.revoked_products, product_ids),
                "revoked_promotions": added(on.revoked_promotions, promotion_ids),
            }
        )

    async def _change(self, updates: Callable[[ControlState], dict[str, Any]]) -> ControlState:
        def decide(records: list[Record], changes: Changes) -> ControlState:
            before = controls_from(records[0])
            after = before.model_copy(update=updates(before))
            changes.put(CONTROLS_KEY, after.model_dump_json())
            return after

        return await self._store.update([CONTROLS_KEY], decide)
