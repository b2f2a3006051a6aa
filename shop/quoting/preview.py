"""Prices worked out before any shopper asks, with every limit unspent: for `zhanggui check`."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from language.numbers.money import decimals
from shop.buyers import Buyer
from shop.files.problems import Problem
from shop.ledger import LedgerSnapshot
from shop.model.cart import Cart
from shop.model.catalog import Product, Variant
from shop.model.promotions import Discount, Offer
from shop.model.quote import NotQuotable
from shop.model.shop import Shop
from shop.promotions.describe import OfferDescription
from shop.promotions.max_discount import max_discount
from shop.promotions.unit_prices import SelectedVariant
from shop.quoting.context import PricingContext
from shop.quoting.offer_index import OfferIndex
from shop.quoting.pricing import Priced, price_picks

_MAX_UNITS = 100


class _Lowest(NamedTuple):
    each: int
    quantity: int
    at: datetime
    offers: tuple[str, ...]


class PricePreview:
    def __init__(self, shop: Shop, now: datetime) -> None:
        self._shop = shop
        self._now = now
        self._book = OfferIndex(shop.promotions)
        self._words = OfferDescription(shop.promotions, shop.profile)
        # A thousand single-use codes are one offer, as far as the lowest price goes.
        private = (offer for offer in shop.promotions.offers if offer.private)
        alike = {o.model_dump_json(exclude={"id", "name", "names", "code"}): o for o in private}
        self._private = {offer.id: offer for offer in alike.values()}

    def promotions(self) -> list[str]:
        return [self._read_back(offer) for offer in self._shop.promotions.offers]

    def _read_back(self, offer: Offer) -> str:
        words, rule = self._words.offer(offer, self._now), offer.rule
        if rule.kind == "gift" and (
            found := self._book.gift_sources(rule.gift, self._shop.products)
        ):
            return f"{words}; taken from the stock of {', or else '.join([*found][:3])}"
        return words

    async def final_prices(self) -> list[str]:
        """For one unit without shipping: a guest's price, and each tag's where that differs."""
        lines = []
        for product in self._listed():
            by_price: dict[str, list[str]] = {}
            for variant in (variant for variant in product.variants if variant.price):
                prices = ", ".join([part async for part in self._prices(product, variant)])
                by_price.setdefault(prices, []).append(variant.name)
            for prices, names in by_price.items():
                which = f" ({', '.join(names)})" if len(by_price) > 1 else ""
                lines.append(f"{product.id} {product.title}{which}: {prices}")
        return lines

    async def warnings(self) -> list[Problem]:
        """Products that a buyer with every tag, code and coupon could get too cheaply."""
        problems = []
        known: dict[object, _Lowest | None] = {}
        for product in self._listed():
            offers = self._book.covering(product, self._private)
            for variant in (v for v in product.variants if self._at_risk(v, offers)):
                guarded = bool(variant.cost or variant.floor)
                key = (tuple(offer.id for offer in offers), variant.price, variant.sale, guarded)
                if key not in known:
                    known[key] = await self._lowest(product, variant, offers, in_bulk=guarded)
                if (lowest := known[key]) and (danger := self._danger(variant, lowest.each)):
                    problems.append(self._warning(product, variant, lowest, danger))
                    break
        return problems

    def _listed(self) -> Iterator[Product]:
        return (product for product in self._shop.products.values() if product.listed)

    def _at_risk(self, variant: Variant, offers: Sequence[Offer]) -> bool:
        if not (offers and variant.price):
            return False
        shelf = min(variant.price, variant.sale.price) if variant.sale else variant.price
        cut = max_discount(offers, variant.price, 10 ** decimals(self._shop.profile.currency))
        return self._danger(variant, max(shelf - cut, 0)) is not None

    async def _price(
        self, pick: SelectedVariant, buyer: Buyer | None, at: datetime
    ) -> Priced | None:
        with suppress(NotQuotable):
            context = PricingContext(self._shop, self._book, buyer, LedgerSnapshot(), at)
            return await price_picks([pick], Cart(), context)
        return None

    async def _prices(self, product: Product, variant: Variant) -> AsyncIterator[str]:
        pick, money = SelectedVariant(product, variant, 1), self._words.money
        guest = await self._price(pick, None, self._now)
        paid = guest.quote.lines[0].paid if guest else variant.price
        yield money(paid) if paid == variant.price else f"{money(variant.price)} → {money(paid)}"
        for tags in dict.fromkeys(o.buyers for o in self._book.public(product) if o.buyers):
            member = await self._price(pick, Buyer(id="rehearsal", tags=tags), self._now)
            if member and member.quote.lines[0].paid != paid:
                yield f"{' and '.join(tags)} {money(member.quote.lines[0].paid)}"

    async def _lowest(
        self, product: Product, variant: Variant, offers: Sequence[Offer], *, in_bulk: bool
    ) -> _Lowest | None:
        buyer = Buyer.model_construct(
            id="rehearsal",
            tags=tuple({tag for offer in offers for tag in offer.buyers}),
            coupons=tuple(offer.id for offer in offers if offer.private),
        )
        starts = [offer.starts_at for offer in offers] + [variant.sale and variant.sale.starts_at]
        found = []
        for at in {self._now, *(start for start in starts if start and start > self._now)}:
            base = variant.price
            if one := await self._price(SelectedVariant(product, variant, 1), buyer, at):
                found.append(_lowest_of(one, at))
                base = max(one.quote.lines[0].base, 1)
            for quantity in _quantities(offers, base) if in_bulk else ():
                if several := await self._price(
                    SelectedVariant(product, variant, quantity), buyer, at
                ):
                    found.append(_lowest_of(several, at))
        return min((lowest for lowest in found if lowest.offers), default=None)

    def _danger(self, variant: Variant, each: int) -> str | None:
        for name, least in (("cost", variant.cost), ("floor", variant.floor)):
            if least is not None and each < least:
                return f"under its {name} of {self._words.money(least)}"
        return None if each else "which gives it away"

    def _warning(self, product: Product, variant: Variant, lowest: _Lowest, danger: str) -> Problem:
        what = f"{product.id} {variant.name}".strip()
        each = f" each for {lowest.quantity}" if lowest.quantity > 1 else ""
        when = f" from {self._words.moment(lowest.at)}" if lowest.at > self._now else ""
        price = f"{self._words.money(lowest.each)}{each}{when}"
        message = f"{' + '.join(lowest.offers)} can take {what} to {price}, {danger}"
        return Problem("promotions.yaml", None, message)


def _lowest_of(priced: Priced, at: datetime) -> _Lowest:
    [line], [item] = priced.quote.lines, priced.items
    names = (*(offer.name for offer in item.used), *(a.name for a in priced.quote.applied))
    return _Lowest(line.paid // line.quantity, line.quantity, at, names)


def _quantities(offers: Sequence[Offer], base: int) -> list[int]:
    """A few, and those that just reach a threshold, where a discount is at its deepest."""
    quantities = {2, 3, 5, 10}
    for rule in (offer.rule for offer in offers if isinstance(offer.rule, Discount)):
        quantities.add(rule.n or 1)
        for tier in rule.tiers:
            quantities.add(tier.from_ if rule.measure == "count" else -(-tier.from_ // base))
    return sorted(quantity for quantity in quantities if 1 < quantity <= _MAX_UNITS)
