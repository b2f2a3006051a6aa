"""Keeps the shop in step with the store's settings, coupons, zones and policies."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from blackboard.changes import Changes
from blackboard.keys import Key, tag_of
from blackboard.store import Store
from integrations.stores.platform import Platform, Storefront
from shop.clock import Clock
from shop.live import LiveShop

_KEY = Key(tag_of("bridge"), "bridge:storefront")
_RECENT = timedelta(seconds=20)


@dataclass
class RulesSync:
    platform: Platform
    store: Store
    shops: LiveShop
    clock: Clock
    _last: tuple[datetime, Storefront] | None = None

    async def known_storefront(self) -> Storefront:
        """Return the settings as last read, without asking the store."""
        if stored := (await self.store.get(_KEY)).value:
            return Storefront.model_validate_json(stored)
        profile = self.shops.current.profile
        return Storefront(currency=profile.currency, tax_included=profile.tax_included)

    async def recent_storefront(self) -> Storefront:
        if self._last and self.clock() < self._last[0] + _RECENT:
            return self._last[1]
        return await self.read_storefront()

    async def read_storefront(self) -> Storefront:
        """Read the settings, which no webhook announces, and serve the store's tax setting."""
        self._last, now = None, self.clock()
        front = await self.platform.storefront()
        if front != await self.known_storefront():
            changes = Changes(_KEY.tag)
            changes.put(_KEY, front.model_dump_json())
            await self.store.commit(changes)
        if front.tax_included != (await self.shops.fresh()).profile.tax_included:
            await self.shops.note_store_tax(front.tax_included)
        self._last = now, front
        return front

    async def read_rules(self) -> None:
        front = await self.read_storefront()
        products = (await self.shops.fresh()).products
        await self.shops.sync_store_rules(await self.platform.rules(front, products))
