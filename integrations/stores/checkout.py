"""From a confirmed quote to the store's payment page: one order on each side, whatever fails."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

import structlog

from blackboard.changes import Changes, Record, Work
from blackboard.keys import Key, tag_of
from blackboard.store import Store
from coordinator.conversations.repository import digest
from integrations.stores.platform import (
    Placed,
    Platform,
    PlatformDown,
    PlatformRefused,
    Purchase,
    ShippingAddress,
)
from shop.clock import Clock
from shop.frozen import Frozen
from shop.live import LiveShop
from shop.model.cart import Destination
from shop.model.profile import Profile
from shop.model.quote import Issued, Quote, UnservedRegion
from shop.model.shop import Shop
from shop.orders import Order, Orders, Report
from shop.orders.errors import UnknownOrder

log = structlog.get_logger()

# Longer than an attempt takes, and than a store needs before a search finds what it made.
LEASE = timedelta(seconds=60)
_ATTEMPT_SECONDS = 25
_KEPT = timedelta(days=90)


class AttemptUnderWay(Exception):
    """Another request or worker holds the lease on this order."""


class CheckoutLabels(NamedTuple):
    """The words that go on an order in the store, in the shop's language."""

    shipping: str
    gift: str  # a format string over a gift's fields


class CheckoutAttempt(Frozen):
    """How far an order has got with the store."""

    placed: Placed | None = None
    tried: bool = False
    busy_until: datetime | None = None


def order_id_for(quote_id: str) -> str:
    """Return the order id of a quote, so that every click on it is the same order."""
    return "Z" + digest(quote_id)[:16].upper()


def _key(order_id: str, part: str = "placing") -> Key:
    return Key(tag_of(order_id), f"bridge:{part}:{order_id}")


def _parse_attempt(record: Record) -> CheckoutAttempt:
    return (
        CheckoutAttempt()
        if record.value is None
        else CheckoutAttempt.model_validate_json(record.value)
    )


class UnknownState(Exception):
    """The address has no state that is known, and the fee or the service depends on it."""


def _destination(address: ShippingAddress) -> Destination:
    return Destination(country=address.country, province=address.state or None, city=address.city)


def _shipped_to(address: ShippingAddress, quote: Quote, shop: Shop) -> Quote:
    """Return the quote with the shop's fee for this address, where the store would add none.

    A fee that was quoted for a place with another row gives way to this address's own.
    """
    if not (rates := shop.shipping.rates_for(_destination(address))):
        raise UnservedRegion(address.country)
    goods = sum(line.base for line in quote.lines)
    fee, fees = rates[0].fee_for(goods), {rate.fee_for(goods) for rate in shop.shipping.rates}
    since_edited = quote.shipping_status == "included" and quote.shipping not in fees
    if fee is None or since_edited or quote.free_shipping:
        return quote
    total = quote.total - quote.shipping + fee
    changed = {"shipping": fee, "shipping_status": "included", "total": total}
    return quote.model_copy(update=changed)


@dataclass(frozen=True)
class HostedCheckout:
    platform: Platform
    store: Store
    shops: LiveShop
    orders: Orders
    clock: Clock
    unpaid_timeout: timedelta
    labels: Callable[[Profile], CheckoutLabels]

    async def attempt(self, order_id: str) -> CheckoutAttempt:
        return _parse_attempt(await self.store.get(_key(order_id)))

    async def redeem(self, order_id: str, issued: Issued, address: ShippingAddress | None) -> Order:
        """Redeem the quote as a pending order. The address is kept until the store has it."""
        if address:
            shop, goods = self.shops.current, sum(line.base for line in issued.quote.lines)
            _shipped_to(address, issued.quote, shop)
            if shop.shipping.needs_province(_destination(address), goods):
                raise UnknownState
            changes = Changes(tag_of(order_id))
            changes.put(
                _key(order_id, "address"), address.model_dump_json(), self.unpaid_timeout + LEASE
            )
            await self.store.commit(changes)
        return await self.orders.redeem(order_id, issued.quote.token or "", hosted=True)

    async def place(self, order: Order) -> None:
        """Create the order in the store, unless it is there. Cancel one that the store refuses."""
        if order.status != "pending" or (await self.attempt(order.id)).placed:
            return
        try:
            async with self._lease(order.id) as before:
                if before.placed is None:
                    await self._place(await self._purchase(order), again=before.tried)
        except PlatformRefused as error:
            log.error("the store refused an order", order=order.id, cause=str(error))
            await self.orders.update(order.id, Report(status="cancelled"))

    async def order_changed(self, work: Work) -> None:
        """Schedule the placing, expiry or withdrawal that an order event calls for."""
        if work.data["source"] != "quote" or not (await self._order(work)).hosted:
            return
        order_id, now = work.data["order_id"], self.clock()
        steps = {
            "created": {"place": now + LEASE, "expire": now + self.unpaid_timeout},
            "cancelled": {"withdraw": now},
        }
        changes = Changes(tag_of(order_id))
        for step, at in steps.get(work.data["event"], {}).items():
            later = Work(f"{step}:{order_id}", f"bridge.{step}", {"order_id": order_id})
            changes.schedule(later, at)
        if changes.steps:
            await self.store.commit(changes)

    async def finish_placing(self, work: Work) -> None:
        await self.place(await self._order(work))

    async def expire(self, work: Work) -> None:
        """Withdraw an unpaid order from the store, and only then release its coupons."""
        order = await self._order(work)
        if order.status != "pending" or order.pay_later:
            return
        placed = (await self.attempt(order.id)).placed
        if placed is None or await self.platform.withdraw(placed.id):
            await self.orders.lapse(order.id)

    async def withdraw(self, work: Work) -> None:
        """Make a cancelled order unpayable in the store, with any copy left by a lost reply."""
        order = await self._order(work)
        if order.status != "cancelled" or order.paid_at:
            return
        async with self._lease(order.id) as before:
            found = await self.platform.find(await self._purchase(order)) if before.tried else []
            for placed_id in {each.id for each in (before.placed, *found) if each}:
                await self.platform.withdraw(placed_id)

    async def _place(self, purchase: Purchase, *, again: bool) -> None:
        found = await self.platform.find(purchase) if again else []
        placed = found[0] if found else await self.platform.place(purchase)
        quote = purchase.quote
        if (placed.total, placed.currency) != (quote.total, quote.currency):
            raise PlatformRefused(
                f"it would charge {placed.total} {placed.currency} "
                f"for a quote of {quote.total} {quote.currency}, in minor units"
            )
        if not placed.payment_url.startswith(("https://", "http://")):
            raise PlatformRefused("it gave no payment page")
        changes = Changes(tag_of(purchase.order_id))
        done = CheckoutAttempt(placed=placed, tried=True)
        changes.put(_key(purchase.order_id), done.model_dump_json(), _KEPT)
        changes.delete(_key(purchase.order_id, "address"))
        await self.store.commit(changes)
        for stray in found[1:]:
            with suppress(PlatformDown):
                await self.platform.withdraw(stray.id)

    @asynccontextmanager
    async def _lease(self, order_id: str) -> AsyncIterator[CheckoutAttempt]:
        """Take the order's lease, and keep it until it expires if the outcome is unknown."""
        now = self.clock()

        def take(records: list[Record], changes: Changes) -> CheckoutAttempt:
            attempt = _parse_attempt(records[0])
            if attempt.busy_until and now < attempt.busy_until:
                raise AttemptUnderWay
            taken = attempt.model_copy(update={"tried": True, "busy_until": now + LEASE})
            changes.put(records[0].key, taken.model_dump_json(), _KEPT)
            return attempt

        def release(records: list[Record], changes: Changes) -> None:
            if (attempt := _parse_attempt(records[0])).busy_until == now + LEASE:
                free = attempt.model_copy(update={"busy_until": None})
                changes.put(records[0].key, free.model_dump_json(), _KEPT)

        before = await self.store.update([_key(order_id)], take)
        try:
            async with asyncio.timeout(_ATTEMPT_SECONDS):
                yield before
        except TimeoutError as error:
            raise PlatformDown("the store is too slow", unsure=True) from error
        except PlatformDown as error:
            if not error.unsure:
                await self.store.update([_key(order_id)], release)
            raise
        await self.store.update([_key(order_id)], release)

    async def _order(self, work: Work) -> Order:
        if (order := await self.orders.get(work.data["order_id"])) is None:
            raise UnknownOrder(work.data["order_id"])
        return order

    async def _purchase(self, order: Order) -> Purchase:
        if order.quote is None or order.placed_at is None:
            raise UnknownOrder(order.id)
        kept = (await self.store.get(_key(order.id, "address"))).value
        address = None if kept is None else ShippingAddress.model_validate_json(kept)
        quote = order.quote
        with suppress(UnservedRegion):  # it was served when the shopper confirmed
            quote = _shipped_to(address, quote, self.shops.current) if address else quote
        labels = self.labels(self.shops.current.profile)
        gifts = (labels.gift.format_map(dict(gift)) for gift in order.quote.gifts)
        return Purchase(
            order_id=order.id,
            quote=quote,
            placed_at=order.placed_at,
            customer_id=order.buyer_id if (order.buyer_id or "").isdecimal() else None,
            address=address,
            shipping_name=labels.shipping,
            note="\n".join(gifts),
        )
