"""Finds the prices that a change would newly take under half, or under cost.

Each variant is priced before and after the change for the same buyer, time and quantity, so a deep
offer that is already live neither hides a new one nor is reported again. Prices come from the
settlement engine, and a cheap bound skips the products that are safe. The cost of a gift counts
towards that of the goods that earn it.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime
from functools import cache, lru_cache, partial
from itertools import islice
from typing import NamedTuple

from settlement import Line
from shop.frozen import Frozen
from shop.live.offer_stack import CostedGift, OfferStack, Pairing, StackPrice
from shop.model.catalog import Product, Variant
from shop.model.mandate import Mandate, mandate_for
from shop.model.promotions import (
    Discount,
    GiftRule,
    Offer,
    code_key,
    labels_of,
)
from shop.model.shop import Shop
from shop.promotions.by_label import OffersByLabel
from shop.promotions.identity import terms_of
from shop.promotions.names import gift_sources, gift_units
from shop.promotions.unit_prices import shelf_price

_code_key = lru_cache(maxsize=10_000)(code_key)


class PriceCut(Frozen):
    """A risky price change, for one unit. If it was not on sale, `before` is the regular price."""

    product_id: str
    variant_id: str
    before: int
    after: int
    name: str = ""
    cost: int | None = None  # with a unit's share of any gift; given only if `after` is under it
    quantity: int = 1
    starts_at: datetime | None = None  # None is at once
    offers: tuple[str, ...] = ()  # their names
    restricted: bool = False  # it takes a tag, a code or a coupon
    bargained: bool = False


class Underpriced(NamedTuple):
    """A variant that would be sold too cheaply. `cut` computes the details on demand."""

    product: Product
    bargained: bool
    cut: Callable[[], PriceCut]
    gift_products: tuple[str, ...] = ()  # whose costs count towards its own


class _Scenario(NamedTuple):
    at: datetime
    before: OfferStack
    after: OfferStack


class _Audience(NamedTuple):
    tags: frozenset[str] = frozenset()
    keys: frozenset[str] = frozenset()  # of the codes typed and the coupons held

    @classmethod
    def of(cls, offers: Sequence[Offer]) -> "_Audience":
        tags = frozenset(tag for offer in offers for tag in offer.buyers)
        return cls(tags, frozenset(_key(offer) for offer in offers if offer.private))

    def gets(self, offer: Offer) -> bool:
        return self.tags.issuperset(offer.buyers) and (
            not offer.private or _key(offer) in self.keys
        )


class _Side(NamedTuple):
    """A variant as one version of the shop sells it."""

    variant: Variant
    mandate: Mandate | None

    def bargained(self, total: int, quantity: int) -> int:
        """Return the least that bargaining can make of a total."""
        return self.mandate.least(self.variant, total, quantity) if self.mandate else total

    def terms(self) -> object:
        variant = self.variant
        return variant.price, variant.sale, variant.cost, variant.floor, self.mandate


class PriceCheck:
    """Compares versions of a shop with the one being served, and remembers what it has priced."""

    def __init__(self, served: Shop, now: datetime, only: Collection[str] | None = None) -> None:
        """With `only`, just those products are checked."""
        self._only = only
        self._served = served
        self._served_offers = OffersByLabel(served.promotions.offers)
        self._now = now
        self._stacks: dict[object, OfferStack] = {}
        self._sides: dict[object, tuple[object, list[int]]] = {}
        self._gifts: dict[object, tuple[object, CostedGift]] = {}
        self._labels: dict[object, frozenset[str]] = {}
        self._terms: dict[int, tuple[Offer, str]] = {}

    def cuts(self, shop: Shop, most: int) -> list[PriceCut]:
        return [item.cut() for item in islice(self.underpriced(shop), most)]

    def underpriced(self, shop: Shop) -> Iterator[Underpriced]:
        """Yield each variant that `shop` would newly sell too cheaply."""
        served = self._served
        offers = (*served.promotions.offers, *shop.promotions.offers)
        scopes = (scope for o in offers for scope in (o.scope, o.excluded, o.rewarded))
        named = {label for scope in scopes for label in scope.labels}
        compare = cache(partial(self._scenarios, shop, OffersByLabel(shop.promotions.offers)))
        for product in shop.products.values():
            if self._only is not None and product.id not in self._only:
                continue
            earlier = served.products.get(product.id)
            labels = [self._labels_of(each) & named for each in (earlier or product, product)]
            old_mandate, mandate = _mandate(served, earlier), _mandate(shop, product)
            variants = {variant.id: variant for variant in earlier.variants} if earlier else {}
            for variant in product.variants:
                was = variants.get(variant.id)
                old = _Side(was, old_mandate) if was and was.price else None
                new = _Side(variant, mandate)
                same = old is not None and old.terms() == new.terms()
                scenarios = compare(*labels, _sale_moments(was, variant), same)
                if scenarios and (item := self._find_underpriced(product, old, new, scenarios)):
                    yield item

    def _scenarios(
        self,
        shop: Shop,
        offers: OffersByLabel,
        old_labels: frozenset[str],
        labels: frozenset[str],
        sale_moments: frozenset[datetime],
        same_variant: bool,
    ) -> list[_Scenario]:
        """Return the buyers and times to compare: the earliest first, and guests before others."""
        old, new = self._served_offers.admitting(old_labels), offers.admitting(labels)
        known = {(self._terms_of(offer), _key(offer)) for offer in old}
        changed = {self._terms_of(o): o for o in new if (self._terms_of(o), _key(o)) not in known}
        # A thousand single-use codes are one offer, as far as the price goes.
        restricted = {self._terms_of(o): o for o in new if o.private or o.buyers} | changed
        everyone = _Audience.of([*restricted.values()])
        old, new = (
            [o for o in each if not o.private or _key(o) in everyone.keys] for each in (old, new)
        )
        audiences = [_Audience()]
        for offer in restricted.values():
            alone = _Audience.of([offer])
            audiences += alone, alone._replace(tags=everyone.tags)
            audiences.append(_Audience.of([offer, *changed.values()]))
        edges = {at for o in (*old, *new) for at in (o.starts_at, o.ends_at) if at} | sale_moments
        moments = [self._now, *sorted(at for at in edges if at > self._now)]
        scenarios: dict[object, _Scenario] = {}
        for audience in dict.fromkeys([*audiences, everyone]):
            had, has = list(filter(audience.gets, old)), list(filter(audience.gets, new))
            for at in moments:
                before = self._stack(self._served, had, old_labels, at)
                after = self._stack(shop, has, labels, at)
                if before is not after or not same_variant:
                    key = before, after, at if sale_moments else None
                    scenarios.setdefault(key, _Scenario(at, before, after))
        return sorted(scenarios.values(), key=lambda scenario: scenario.at)

    def _stack(
        self, shop: Shop, offers: Sequence[Offer], labels: frozenset[str], at: datetime
    ) -> OfferStack:
        running = tuple(offer for offer in offers if offer.running(at))
        groups = {offer.group for offer in running if isinstance(offer.rule, Discount)}
        layers = tuple(layer for layer in shop.promotions.groups if layer.id in groups)
        paired = (self._pairing(shop, offer, labels) for offer in running if offer.rewarded.labels)
        pairings = tuple(filter(None, paired))
        given = (self._gift(shop, o.rule) for o in running if isinstance(o.rule, GiftRule))
        gifts = tuple(gift for gift in given if gift.cost)
        key = tuple((o.id, o.name, self._terms_of(o)) for o in running), layers, pairings, gifts
        if key not in self._stacks:
            self._stacks[key] = OfferStack(running, layers, shop.profile.currency, pairings, gifts)
        return self._stacks[key]

    def _gift(self, shop: Shop, rule: GiftRule) -> CostedGift:
        if (key := (id(shop.products), rule)) not in self._gifts:
            sources = gift_sources(rule.gift, shop.products.values())
            variants = (
                v for p, ids in sources.items() for v in shop.products[p].variants if v.id in ids
            )
            each = max((variant.cost or 0 for variant in variants), default=0)
            cost = each * gift_units(rule.gift, rule.quantity)
            self._gifts[key] = shop.products, CostedGift(rule, cost, tuple(sources))
        return self._gifts[key][1]

    def _pairing(self, shop: Shop, offer: Offer, labels: frozenset[str]) -> Pairing | None:
        """Return the partner line that gives this product the deepest "buy X, get Y" discount."""
        rule, (buy, get) = offer.rule, offer.sides
        if not (isinstance(rule, Discount) and rule.reward and rule.n):
            return None
        if offer.rewarded.admits(labels):
            side, other, units, prices = get, buy, rule.n, self._prices(shop, offer, buy)[:1]
        else:
            side, other, units = buy, get, rule.reward.units
            prices = self._prices(shop, offer, get)[-1:]
        if not prices:
            return None
        partner = Line(id=other, unit_price=prices[0], quantity=units, tags=(offer.id, other))
        return Pairing(side, partner)

    def _prices(self, shop: Shop, offer: Offer, side: str) -> list[int]:
        """Return the sorted prices of the variants on one side of an offer."""
        key = id(shop.products), side, self._terms_of(offer)
        if key not in self._sides:
            covered = (p for p in shop.products.values() if offer.admits(self._labels_of(p)))
            variants = (
                v for p in covered if p.listed and side in offer.line_tags(p) for v in p.variants
            )
            self._sides[key] = shop.products, sorted({v.price for v in variants if v.price})
        return self._sides[key][1]

    def _terms_of(self, offer: Offer) -> str:
        if id(offer) not in self._terms:
            self._terms[id(offer)] = offer, terms_of(offer)
        return self._terms[id(offer)][1]

    def _labels_of(self, product: Product) -> frozenset[str]:
        if (key := (product.id, product.category, product.tags)) not in self._labels:
            self._labels[key] = labels_of(product)
        return self._labels[key]

    def _find_underpriced(
        self, product: Product, old: _Side | None, new: _Side, scenarios: Sequence[_Scenario]
    ) -> Underpriced | None:
        variant, was = new.variant, (old or new).variant
        if 2 * variant.price < was.price:
            figures = {"before": was.price, "after": variant.price}
            return Underpriced(product, False, partial(_cut, product, variant, **figures))
        for scenario in scenarios if variant.price else ():
            at, had, has = scenario
            highest = max(variant.price, was.price, 2 * ((variant.cost or 0) + has.gift_cost))
            shelf = shelf_price(variant, at)
            if 2 * new.bargained(has.least(shelf), 1) >= highest:
                continue
            for units in has.quantities(shelf):
                if (price := has.price(shelf, units)) is None:
                    continue
                after = price._replace(total=new.bargained(price.total, units))
                if 2 * after.total >= highest * units:
                    continue
                # Try a lower bound on the old price first: it spares settling that price.
                least = had.least(shelf_price(was, at)) * units
                bound = StackPrice(old.bargained(least, units), gifts=had.gifts) if old else None
                if _is_underpriced(was, bound, variant, after, units) or _is_underpriced(
                    was, _before(old, scenario, units), variant, after, units
                ):
                    cut = partial(self._described, product, old, new, scenario, units, price)
                    gifts = tuple(each for gift in price.gifts for each in gift.products)
                    return Underpriced(product, after.total < price.total, cut, gifts)
        return None

    def _described(
        self,
        product: Product,
        old: _Side | None,
        new: _Side,
        scenario: _Scenario,
        units: int,
        price: StackPrice,
    ) -> PriceCut:
        variant = new.variant
        before, after = _before(old, scenario, units), new.bargained(price.total, units)
        cost = price.cost(variant, units)
        return _cut(
            product,
            variant,
            before=variant.price if before is None else before.total // units,
            after=after // units,
            cost=-(-cost // units) if after < cost else None,
            quantity=units,
            starts_at=scenario.at if scenario.at > self._now else None,
            offers=tuple(offer.name for offer in price.offers),
            restricted=any(offer.private or offer.buyers for offer in price.offers),
            bargained=after < price.total,
        )


def _cut(product: Product, variant: Variant, **figures: object) -> PriceCut:
    name = f"{product.name} {variant.name}".strip()
    about = {"product_id": product.id, "variant_id": variant.id, "name": name}
    return PriceCut.model_validate(about | figures)


def _before(old: _Side | None, scenario: _Scenario, units: int) -> StackPrice | None:
    price = old and scenario.before.price(shelf_price(old.variant, scenario.at), units)
    return price._replace(total=old.bargained(price.total, units)) if old and price else None


def _is_underpriced(
    was: Variant, before: StackPrice | None, variant: Variant, after: StackPrice, units: int
) -> bool:
    """Return whether a total is newly under a limit, a tenth further under, or halved."""
    if before and 2 * after.total + units < before.total:
        return True
    # Doubled, so that half a price is whole. The 1 lets 50% off round in the buyer's favour.
    halves = (was.price - 1) * units, (variant.price - 1) * units
    costs = 2 * (before or after).cost(was, units), 2 * after.cost(variant, units)
    return any(
        2 * after.total < limit
        and (
            before is None
            or 2 * before.total >= old
            or 10 * after.total * old < 9 * before.total * limit
        )
        for old, limit in (halves, costs)
    )


def _key(offer: Offer) -> str:
    return _code_key(offer.code) if offer.code else offer.id


def _mandate(shop: Shop, product: Product | None) -> Mandate | None:
    bargains = product and shop.mandates and shop.profile.checkout_url
    return mandate_for(product, shop.mandates) if product and bargains else None


def bargained_anew(before: Shop, after: Shop) -> set[str]:
    """Return the products that bargaining may now take to prices that it could not."""

    def reach(m: Mandate | None) -> object:
        return m and (m.floor, m.opening, m.step, m.concessions, m.trades)

    return {
        key
        for key, product in after.products.items()
        if (now := _mandate(after, product)) and reach(now) != reach(_mandate(before, product))
    }


def _sale_moments(*variants: Variant | None) -> frozenset[datetime]:
    sales = [variant.sale for variant in variants if variant and variant.sale]
    return frozenset(at for sale in sales for at in (sale.starts_at, sale.ends_at) if at)
