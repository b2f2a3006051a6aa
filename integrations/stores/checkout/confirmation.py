"""The step between a quote and its order: the address, and the quote as it is for that address."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import ValidationError

from integrations.stores.address import AddressFormat, ShippingAddress
from integrations.stores.checkout.attempts import order_id_for
from integrations.stores.checkout.placing import HostedCheckout
from integrations.stores.checkout.purchases import Delivery, customer_of, purchase_of
from integrations.stores.platform import (
    Platform,
    PlatformDown,
    PlatformRefused,
    Storefront,
    StoreRate,
)
from integrations.stores.rules.sync import RulesSync
from shop.live import LiveShop
from shop.model.quote import Issued, Quote, UnservedRegion
from shop.model.shipping import ShippingTable
from shop.orders import Order
from shop.orders.errors import OutOfStock, QuoteRevoked
from shop.quoting import Quoting
from shop.quoting.requoting import CheckoutTerms, is_shipped

Alert = Literal["check_address", "unserved", "changed", "sign_in", "no_rate"]

_SETTINGS_SECONDS = 5
_RATE_SECONDS = 15


@dataclass(frozen=True)
class Review:
    """What the confirmation page shows."""

    quote: Quote
    serves: Callable[[str], bool] | None  # of a country; None if no address is asked for
    country: str
    form: AddressFormat
    wrong: frozenset[str] = frozenset()
    alert: Alert | None = None

    @property
    def terms(self) -> str:
        """What the page sends back, to say which amounts the shopper has seen."""
        return _terms(self.quote)


def _terms(quote: Quote) -> str:
    return f"{quote.total}:{quote.tax_included:d}"


class _Again(Exception):
    def __init__(self, alert: Alert, *wrong: str) -> None:
        self.alert, self.wrong = alert, frozenset(wrong)


@dataclass(frozen=True)
class Confirmation:
    platform: Platform
    shops: LiveShop
    quoting: Quoting
    rules: RulesSync
    checkout: HostedCheckout

    async def review(self, issued: Issued, country: str | None) -> Review:
        """Return the page before anything is confirmed."""
        return await self._review(issued, await self.rules.known_storefront(), country)

    async def confirm(self, issued: Issued, typed: Mapping[str, str]) -> Order | Review:
        """Redeem the quote, or return the page again if the shopper must mend or see something."""
        first = await self._requoted(issued, await self.rules.known_storefront(), Delivery())
        front = await self._storefront()
        review = await self._review(issued, front, typed.get("country"))
        if review.alert:
            return review
        try:
            delivery = await self._delivery(issued, review, typed)
            requoted = await self._requoted(issued, front, delivery)
        except _Again as again:
            return replace(review, alert=again.alert, wrong=again.wrong)
        except UnservedRegion:
            return replace(review, alert="unserved", wrong=frozenset({"country"}))
        review = replace(review, quote=requoted.quote)
        if review.terms != typed.get("terms", _terms(first.quote)):
            return replace(review, alert="changed")
        return await self.checkout.redeem(order_id_for(issued.quote.id or ""), requoted, delivery)

    async def _storefront(self) -> Storefront:
        """While the store is down, the order is held, and checked when it is placed."""
        with suppress(PlatformDown, PlatformRefused, TimeoutError):
            async with asyncio.timeout(_SETTINGS_SECONDS):
                return await self.rules.read_storefront()
        return await self.rules.known_storefront()

    async def _review(self, issued: Issued, front: Storefront, country: str | None) -> Review:
        shipped = is_shipped(issued.quote, self.shops.current)
        quote = (await self._requoted(issued, front, Delivery())).quote
        alert: Alert | None = (
            None if front.takes_guests or customer_of(issued.buyer_id) else "sign_in"
        )
        if self.platform.has_checkout and not (
            shipped and _depends_on_place(self.shops.current.shipping)
        ):
            return Review(quote, None, "", AddressFormat(), alert=alert)

        def serves(code: str) -> bool:
            return front.serves(code, shipped=shipped)

        country = country or (front.country if serves(front.country) else "")
        form = await self.platform.address_format(country[:2]) if country else AddressFormat()
        return Review(quote, serves, country, form, alert=alert)

    async def _delivery(self, issued: Issued, review: Review, typed: Mapping[str, str]) -> Delivery:
        if review.serves is None:
            return Delivery()
        try:
            address = ShippingAddress.model_validate(typed)
        except ValidationError as error:
            raise _Again("check_address", *(str(e["loc"][0]) for e in error.errors())) from None
        shop, form = self.shops.current, review.form
        to = form.destination(address.country, address.state, address.city)
        shipped = is_shipped(issued.quote, shop)
        if not review.serves(address.country) or (shipped and not shop.shipping.rates_for(to)):
            raise UnservedRegion(address.country)
        goods = sum(line.base for line in issued.quote.lines)
        lacking = {"state"} if shipped and shop.shipping.needs_province(to, goods) else set()
        if wrong := form.wrong_fields(address) | lacking:
            raise _Again("check_address", *wrong)
        delivery = Delivery(address=form.normalised(address), destination=to)
        row = shop.shipping.row_for(to)
        if not (shipped and shop.store.imported and row and (row.from_store or row.fee is None)):
            return delivery
        rate = await self._store_rate(issued, delivery, can_do_without=row.fee is not None)
        return delivery.model_copy(update={"rate": rate})

    async def _store_rate(
        self, issued: Issued, delivery: Delivery, *, can_do_without: bool
    ) -> StoreRate | None:
        """Ask the store what it would charge for shipping, as its zones send no webhooks."""
        shop = self.shops.current
        labels = self.checkout.labels(shop.profile)
        cart = purchase_of("", issued.quote, None, issued.issued_at, delivery, shop, labels)
        try:
            async with asyncio.timeout(_RATE_SECONDS):
                return await self.platform.rate(cart)
        except (PlatformDown, PlatformRefused, TimeoutError) as error:
            reason = error.reason if isinstance(error, PlatformRefused) else None
            if reason == "address":
                raise _Again("check_address", "postcode") from None
            has_zones = shop.store.rates or any(each.kind == "zone" for each in shop.store.left_out)
            if can_do_without or not has_zones:
                return None
            if reason:
                raise (OutOfStock if reason == "out_of_stock" else QuoteRevoked)() from None
            raise _Again("no_rate") from None

    async def _requoted(self, issued: Issued, front: Storefront, delivery: Delivery) -> Issued:
        shop, to = self.shops.current, delivery.destination
        rows = [shop.shipping.row_for(to)] if to else shop.shipping.rates
        terms = CheckoutTerms(
            destination=to,
            fee=delivery.rate.fee if delivery.rate else None,
            adds_shipping=self.platform.has_checkout and all(r and r.from_store for r in rows),
            tax_included=shop.profile.tax_included,
            unit=front.unit,
            rounding_name=self.checkout.labels(shop.profile).rounding,
        )
        return await self.quoting.requote(issued, terms, self.checkout.clock())


def _depends_on_place(table: ShippingTable) -> bool:
    """Return whether the shop's own rows make a fee, or a refusal, depend on the address."""
    own = [rate for rate in table.rates if not rate.from_store]
    terms = {(rate.served, rate.fee, rate.free_from) for rate in own}
    return len(terms) > 1 or (bool(own) and all(rate.region for rate in own))
