"""The step between a quote and its order: the address, and the quote as it is for that address."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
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
    Preview,
    Storefront,
)
from integrations.stores.rules.sync import RulesSync
from language.places import is_country
from shop.live import LiveShop
from shop.model.quote import Issued, Quote, UnservedRegion
from shop.model.shipping import ShippingTable
from shop.orders import Order
from shop.orders.errors import OutOfStock, QuoteRevoked
from shop.quoting import Quoting
from shop.quoting.requoting import CheckoutTerms, is_shipped

Alert = Literal["check_address", "unserved", "changed", "sign_in", "no_rate"]

_SETTINGS_SECONDS = 5
_PREVIEW_SECONDS = 20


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
            delivery = self._delivery(issued, review, typed)
            preview = await self._preview(issued, front, delivery)
            delivery = delivery.model_copy(update={"rate": preview.rate})
            requoted = await self._requoted(issued, front, delivery, preview.tax_ratios)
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
        shop = self.shops.current
        shipped = is_shipped(issued.quote, shop)
        quote = (await self._requoted(issued, front, Delivery())).quote
        may_buy = front.takes_guests or customer_of(issued.buyer_id)
        alert: Alert | None = None if may_buy else "sign_in"
        if self.platform.has_checkout and not (shipped and _depends_on_place(shop.shipping)):
            return Review(quote, None, "", AddressFormat(), alert=alert)

        def serves(code: str) -> bool:
            return front.serves(code, shipped=shipped)

        country = front.country if country is None else country
        country = country if is_country(country) and serves(country) else ""
        form = await self.platform.address_format(country) if country else AddressFormat()
        return Review(quote, serves, country, form, alert=alert)

    def _delivery(self, issued: Issued, review: Review, typed: Mapping[str, str]) -> Delivery:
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
        return Delivery(address=form.normalised(address), destination=to)

    async def _preview(self, issued: Issued, front: Storefront, delivery: Delivery) -> Preview:
        """Ask the store for its tax at the address, and for its fee unless the shop has its own."""
        shop, to = self.shops.current, delivery.destination
        row = shop.shipping.row_for(to) if to and is_shipped(issued.quote, shop) else None
        wants_rate = bool(shop.store.imported and row and (row.from_store or row.fee is None))
        if to is None or not (wants_rate or front.taxes_by_address):
            return Preview()
        labels = self.checkout.labels(shop.profile)
        cart = purchase_of("", issued.quote, None, issued.issued_at, delivery, shop, labels)
        try:
            async with asyncio.timeout(_PREVIEW_SECONDS):
                preview = await self.platform.preview(cart, front)
        except (PlatformDown, PlatformRefused, TimeoutError) as error:
            zones = shop.store.rates or any(each.kind == "zone" for each in shop.store.left_out)
            _check_without_preview(error, bool(wants_rate and zones and row and row.fee is None))
            return Preview()
        if preview and wants_rate and preview.rate is None:
            raise UnservedRegion(to.country or "")
        preview = preview or Preview()
        return preview if wants_rate else preview._replace(rate=None)

    async def _requoted(
        self,
        issued: Issued,
        front: Storefront,
        delivery: Delivery,
        tax_ratios: Mapping[str, Fraction] | None = None,
    ) -> Issued:
        shop, to = self.shops.current, delivery.destination
        rows = [shop.shipping.row_for(to)] if to else shop.shipping.rates
        labels = self.checkout.labels(shop.profile)
        terms = CheckoutTerms(
            destination=to,
            fee=delivery.rate.fee if delivery.rate else None,
            adds_shipping=self.platform.has_checkout and all(r and r.from_store for r in rows),
            tax_included=shop.profile.tax_included,
            tax_ratios=tax_ratios or {},
            unit=front.unit,
            tax_name=labels.tax,
            rounding_name=labels.rounding,
        )
        return await self.quoting.requote(issued, terms, self.checkout.clock())


def _check_without_preview(error: Exception, lacks_fee: bool) -> None:
    """Raise unless the order can go ahead. Placing it finds out whatever else the store refuses."""
    reason = error.reason if isinstance(error, PlatformRefused) else None
    if reason == "address":
        raise _Again("check_address", "postcode")
    if lacks_fee and reason:
        raise OutOfStock if reason == "out_of_stock" else QuoteRevoked
    if lacks_fee:
        raise _Again("no_rate")


def _depends_on_place(table: ShippingTable) -> bool:
    """Return whether the shop's own rows make a fee, or a refusal, depend on the address."""
    own = [rate for rate in table.rates if not rate.from_store]
    terms = {(rate.served, rate.fee, rate.free_from) for rate in own}
    return len(terms) > 1 or (bool(own) and all(rate.region for rate in own))
