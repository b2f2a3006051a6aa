"""Creates a redeemed quote's order in the store, and withdraws it if it is not paid."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from pydantic_core import from_json

from blackboard.changes import Changes, Work
from blackboard.keys import Key, tag_of
from blackboard.store import Store
from integrations.stores.address import ShippingAddress
from integrations.stores.checkout.attempts import LEASE, Attempts, CheckoutAttempt, order_part
from integrations.stores.checkout.holds import StockHolds
from integrations.stores.checkout.purchases import CheckoutLabels, Delivery, purchase_of
from integrations.stores.platform import (
    Placed,
    Platform,
    PlatformDown,
    PlatformRefused,
    Purchase,
    Storefront,
    rounding_slack,
)
from integrations.stores.rules.sync import RulesSync
from shop.clock import Clock
from shop.live import LiveShop
from shop.model.profile import Profile
from shop.model.quote import Issued
from shop.orders import Order, Orders
from shop.orders.errors import UnknownOrder


def _delivery_key(order_id: str, total: int) -> Key:
    """Return a key of its own for each total, so that no address gets another's fee in a race."""
    return order_part(order_id, f"delivery:{total}")


@dataclass(frozen=True)
class HostedCheckout:
    platform: Platform
    store: Store
    shops: LiveShop
    orders: Orders
    clock: Clock
    attempts: Attempts
    holds: StockHolds
    rules: RulesSync
    unpaid_timeout: timedelta
    labels: Callable[[Profile], CheckoutLabels]

    async def attempt(self, order_id: str) -> CheckoutAttempt:
        return await self.attempts.get(order_id)

    async def redeem(self, order_id: str, issued: Issued, delivery: Delivery) -> Order:
        """Redeem the quote, as it was signed for this delivery, as a pending order."""
        await self._keep(order_id, issued.quote.total, delivery)
        token = issued.quote.token or ""
        return await self.orders.redeem(order_id, token, hosted=True, requoted=issued)

    async def correct_email(self, order: Order, email: str) -> None:
        """Replace an email address that the store has rejected. Raise ValidationError for junk."""
        delivery = await self._delivery(order)
        if delivery.address and (await self.attempt(order.id)).refusal == "email":
            address = ShippingAddress.model_validate(dict(delivery.address) | {"email": email})
            await self._keep(
                order.id, order.total or 0, delivery.model_copy(update={"address": address})
            )
            await self.attempts.amend(order.id, refusal=None)

    async def place(self, order: Order) -> None:
        """Create the order in the store, unless it is there. Cancel one that the store refuses."""
        attempt = await self.attempt(order.id)
        if order.status != "pending" or attempt.placed or attempt.refusal == "email":
            return
        try:
            async with self.attempts.lease(order.id) as before:
                if before.placed is None:
                    await self._place(order, again=before.tried)
        except PlatformRefused as error:
            if error.reason == "email":
                await self.attempts.amend(order.id, refusal="email", busy_until=None)
            else:
                await self.attempts.refuse(order.id, error.reason, str(error))

    async def order_changed(self, work: Work) -> None:
        """Schedule the placing, expiry or withdrawal that an order event calls for."""
        if work.data["source"] != "quote" or not (order := await self._order(work)).hosted:
            return
        if order.status != "pending" or order.pay_later:
            await self.holds.release(order)
        now = self.clock()
        steps = {
            "created": {"place": now + LEASE, "expire": now + self.unpaid_timeout},
            "cancelled": {"withdraw": now},
        }
        changes = Changes(tag_of(order.id))
        for step, at in steps.get(work.data["event"], {}).items():
            later = Work(f"{step}:{order.id}", f"bridge.{step}", {"order_id": order.id})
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
        async with self.attempts.lease(order.id) as before:
            purchase = self._purchase(order, Delivery())
            found = await self.platform.find(purchase) if before.tried else []
            for placed_id in {each.id for each in (before.placed, *found) if each}:
                await self.platform.withdraw(placed_id)

    async def _place(self, order: Order, *, again: bool) -> None:
        delivery = await self._delivery(order)
        purchase = self._purchase(order, delivery)
        try:
            front = await self.rules.recent_storefront()
            _check_terms(purchase := purchase._replace(unit=front.unit), front)
            await self.holds.take(order, purchase)
        except PlatformDown as error:
            error.unsure = False  # no order has been sent
            raise
        except PlatformRefused:
            await self.attempts.amend(order.id, tried=again, busy_until=None)
            raise
        found = await self.platform.find(purchase) if again else []
        placed = await self.platform.place(purchase, found[0] if found else None)
        _check_placed(placed, purchase)
        fixed = delivery.destination if purchase.quote.shipping_status == "included" else None
        region = fixed and fixed.model_copy(update={"city": None})
        await self.attempts.amend(order.id, placed=placed, destination=region)
        changes = Changes(tag_of(order.id))
        changes.delete(_delivery_key(order.id, purchase.quote.total))
        changes.delete(order_part(order.id, "address"))
        await self.store.commit(changes)
        for stray in found[1:]:
            with suppress(PlatformDown):
                await self.platform.withdraw(stray.id)

    async def _keep(self, order_id: str, total: int, delivery: Delivery) -> None:
        if delivery.address:
            changes = Changes(tag_of(order_id))
            kept = self.unpaid_timeout + LEASE
            changes.put(_delivery_key(order_id, total), delivery.model_dump_json(), kept)
            await self.store.commit(changes)

    async def _delivery(self, order: Order) -> Delivery:
        """The first release kept only an address, under a key of its own."""
        key = _delivery_key(order.id, order.total or 0)
        kept, address = await self.store.read(key, order_part(order.id, "address"))
        if address.value:
            return Delivery(address=ShippingAddress.model_construct(**from_json(address.value)))
        return Delivery.model_validate_json(kept.value or "{}")

    async def _order(self, work: Work) -> Order:
        if (order := await self.orders.get(work.data["order_id"])) is None:
            raise UnknownOrder(work.data["order_id"])
        return order

    def _purchase(self, order: Order, delivery: Delivery) -> Purchase:
        if order.quote is None or order.placed_at is None:
            raise UnknownOrder(order.id)
        shop = self.shops.current
        labels = self.labels(shop.profile)
        return purchase_of(
            order.id, order.quote, order.buyer_id, order.placed_at, delivery, shop, labels
        )


def _check_terms(purchase: Purchase, front: Storefront) -> None:
    """Refuse an order that was confirmed while the store was down, if its settings forbid it."""
    quote, address = purchase.quote, purchase.address
    if (front.currency, front.tax_included) != (quote.currency, quote.tax_included):
        raise PlatformRefused("its currency or tax setting is not the quote's", "terms")
    if not (front.takes_guests or purchase.customer_id):
        raise PlatformRefused("it takes no guests' orders", "sign_in")
    if address and not front.serves(address.country, shipped=purchase.shipped):
        raise PlatformRefused(f"it does not sell or ship to {address.country}", "address")


def _check_placed(placed: Placed, purchase: Purchase) -> None:
    quote = purchase.quote
    short = quote.total - placed.total
    if placed.currency != quote.currency or not 0 <= short <= rounding_slack(purchase):
        raise PlatformRefused(
            f"it would charge {placed.total} {placed.currency} "
            f"for a quote of {quote.total} {quote.currency}, in minor units",
            "amount",
        )
    if not placed.payment_url.startswith(("https://", "http://")):
        raise PlatformRefused("it gave no payment page")
