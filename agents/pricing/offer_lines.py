"""Describes one offer to a shopper: its name, its rule, and whether they can use it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from agents.responses import Utterance, moment, money
from shop.model.promotions import (
    Deposit,
    Discount,
    FreeShipping,
    GiftRule,
    InstantOff,
    Measure,
    Offer,
    PurchaseLimitRule,
    Rule,
    SalePrice,
    Scope,
)
from shop.model.quote import ShippingOffer, UnusedOffer
from shop.quoting.context import PricingContext

_NEEDS_NO_YEAR = timedelta(days=180)
_MAX_NAMED = 3


@dataclass(frozen=True, slots=True)
class OfferDescriber:
    context: PricingContext
    language: str

    def name(self, offer_id: str, otherwise: str = "") -> str:
        """Return the offer's name, or `otherwise` if the shop has since removed the offer."""
        offer = self.context.offer_index.promotions.by_id.get(offer_id)
        return offer.names.get(self.language, offer.name) if offer else otherwise

    def reads(self, text: str) -> bool:
        """Return whether one of the shop's texts will reach the shopper in their language."""
        shop = self.context.shop
        translated = self.language in shop.translations and shop.translator(self.language).has(text)
        return translated or self.language == shop.profile.language

    def shipping_name(self, free: ShippingOffer) -> str:
        """Its code, or nothing, if its name would only say "free shipping" again."""
        offer = self.context.offer_index.promotions.by_id.get(free.id)
        return (offer.code or "") if offer and offer.unnamed else self.name(free.id, free.name)

    def start(self, at: datetime | None) -> dict[str, Any] | None:
        return moment(at, year=abs(at - self.context.now) > _NEEDS_NO_YEAR) if at else None

    def end(self, at: datetime | None) -> dict[str, Any] | None:
        """Return the last minute before `at`: an offer that ends at midnight runs until 23:59."""
        return self.start(at and at - timedelta(seconds=1))

    def offer(self, offer: Offer, standing: str, **values: Any) -> Utterance:
        tags = self.context.shop.profile.buyer_tags
        values |= {
            "name": "" if offer.unnamed else self.name(offer.id),
            "rule": _rule(offer.rule) | self._sides(offer),
            "standing": standing,
            "buyers": [tags[tag].name for tag in offer.buyers if tag in tags],
            "guest": self.context.buyer is None,
            "since": self.start(offer.starts_at),
            "until": self.end(offer.ends_at),
        }
        sign_in = values["guest"] and standing in ("sign_in", "needs_tag")
        return Utterance(key="price.offer", values=values, sign_in=sign_in)

    def unused(self, unused: UnusedOffer) -> Utterance:
        if unused.obstacle == "unknown_code":
            return Utterance(key="price.code.unknown")
        offer = self.context.offer_index.promotions.by_id[unused.id]
        short = quantity_of(unused.short_by or 0, unused.measure or "amount")
        return self.offer(offer, unused.obstacle or unused.reason, **short)

    def without_product(self, offer: Offer) -> Utterance:
        """Describe the offer together with the products that it applies to."""
        reason, obstacle = self.context.ineligibility(offer) or ("open", None)
        if offer.rewarded.labels:  # its rule names the goods
            return self.offer(offer, obstacle or reason, partial=bool(offer.excluded.labels))
        scope = self._goods(offer.scope)
        partial = bool(offer.scope.tags or offer.excluded.labels) or len(scope) > _MAX_NAMED
        return self.offer(
            offer, obstacle or reason, scope=[] if partial else scope, partial=partial
        )

    def _goods(self, scope: Scope) -> list[str]:
        products = filter(None, map(self.context.shop.products.get, scope.products))
        return [*scope.categories, *(product.name for product in products if product.listed)]

    def _sides(self, offer: Offer) -> dict[str, Any]:
        """The X and Y of "buy X, get Y". Goods that cannot all be named are an empty list."""
        if not offer.rewarded.labels:
            return {}
        sides = {}
        for side, scope in (("buy", offer.scope), ("rewarded", offer.rewarded)):
            names = self._goods(scope)
            sides[side] = [] if scope.tags or len(names) > _MAX_NAMED else names
        return sides | {"sided": True, "buy_any": not offer.scope.labels}


def quantity_of(size: int, measure: Measure) -> dict[str, Any]:
    """`units` or `amount`, whichever it is; neither when it is nothing."""
    if not size:
        return {}
    return {"units": size} if measure == "count" else {"amount": money(size)}


def _rate(points: int) -> dict[str, Any]:
    """500 is 5% off, which in Chinese is 9.5折."""
    percent = Decimal(points) / 100
    return {"percent": f"{percent:f}", "tenths": f"{(100 - percent) / 10:f}"}


def _rule(rule: Rule) -> dict[str, Any]:
    terms: dict[str, Any]
    match rule:
        case Discount():
            terms = _discount(rule)
        case SalePrice():
            terms = {"price": money(rule.price)}
        case InstantOff():
            terms = _rate(rule.rate)
        case Deposit():
            credit = money(rule.credit) if rule.credit > rule.deposit else None
            terms = {"deposit": money(rule.deposit), "credit": credit}
        case GiftRule():
            terms = {"gift": rule.gift, "quantity": rule.quantity}
            terms |= quantity_of(rule.threshold, rule.measure)
        case FreeShipping():
            terms = quantity_of(rule.threshold, rule.measure)
        case PurchaseLimitRule():
            terms = {"units": rule.units}
    return {"kind": rule.kind, **terms}


def _discount(rule: Discount) -> dict[str, Any]:
    terms: dict[str, Any] = {"cap": None if rule.cap is None else money(rule.cap)}
    if reward := rule.reward:
        value = (
            _rate(reward.value) if reward.kind == "percent" else {reward.kind: money(reward.value)}
        )
        return terms | {"n": rule.n, "units": reward.units} | value
    if rule.n and rule.value is not None:
        value = _rate(rule.value) if rule.kind == "nth" else {"price": money(rule.value)}
        return terms | {"n": rule.n} | value
    terms["tiers"] = [
        quantity_of(tier.from_, rule.measure)
        | (_rate(tier.value) if rule.kind == "percent" else {"off": money(tier.value)})
        for tier in rule.tiers
    ]
    return terms
