"""Describes an offer in plain English, so that the merchant can check how it was read."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from decimal import Decimal

from language.numbers.money import format_money
from settlement import Reward
from shop.model.profile import Profile
from shop.model.promotions import (
    Deposit,
    Discount,
    FreeShipping,
    GiftRule,
    InstantOff,
    Measure,
    Offer,
    Promotions,
    PurchaseLimitRule,
    Rule,
    SalePrice,
    Scope,
)


class OfferDescription:
    def __init__(self, promotions: Promotions, profile: Profile) -> None:
        self._groups = {group.id: group for group in promotions.groups}
        self._profile = profile

    def offer(self, offer: Offer, now: datetime) -> str:
        parts = [self.rule(offer.rule), _covers(offer), *self._terms(offer, now)]
        if isinstance(offer.rule, Discount):
            parts.append(self._stacking(offer))
        return f"{offer.name}: {'; '.join(parts)}"

    def money(self, minor: int) -> str:
        return format_money(minor, self._profile.currency, self._profile.language)

    def moment(self, at: datetime) -> str:
        return f"{at.astimezone(self._profile.timezone):%Y-%m-%d %H:%M}"

    def _window(self, starts_at: datetime | None, ends_at: datetime | None) -> str:
        since = f"from {self.moment(starts_at)}" if starts_at else ""
        until = f"through {self.moment(ends_at - timedelta(seconds=1))}" if ends_at else ""
        return f"{since} {until}".strip()

    def _size(self, size: int, measure: Measure) -> str:
        return self.money(size) if measure == "amount" else f"{size} items"

    def rule(self, rule: Rule) -> str:
        match rule:
            case Discount():
                cap = "" if rule.cap is None else f", at most {self.money(rule.cap)} off"
                return self._discount(rule) + cap
            case SalePrice():
                return f"sells at {self.money(rule.price)}"
            case InstantOff():
                return f"{_percent(rule.rate)} off each item's price, before any threshold"
            case Deposit():
                window = self._window(rule.balance_from, rule.balance_until) or "at no set time"
                deposit, credit = self.money(rule.deposit), self.money(rule.credit)
                return f"a deposit of {deposit} counts as {credit}, with the balance due {window}"
            case GiftRule():
                when = f" from {self._size(rule.threshold, rule.measure)}" if rule.threshold else ""
                return f"gives {rule.quantity} × {rule.gift} with an order{when}"
            case FreeShipping():
                when = f" from {self._size(rule.threshold, rule.measure)}" if rule.threshold else ""
                return f"free shipping for an order{when}, wherever the shop delivers"
            case PurchaseLimitRule():
                return f"a buyer may buy at most {rule.units} of each product"

    def _discount(self, rule: Discount) -> str:
        if rule.formula is not None:
            return f"takes off {rule.formula}, in minor units"
        if rule.reward:
            return f"for every {rule.n} bought, {self._reward(rule.reward)}, the cheapest"
        if rule.kind == "nth":
            return f"{_percent(rule.value or 0)} off one item in every {rule.n}, the cheapest"
        if rule.kind == "bundle":
            return f"any {rule.n} items for {self.money(rule.value or 0)}"
        joint = "every" if rule.kind == "every" else "from"
        return ", ".join(
            (_percent(tier.value) if rule.kind == "percent" else self.money(tier.value))
            + " off"
            + (f" {joint} {self._size(tier.from_, rule.measure)}" if tier.from_ else "")
            for tier in rule.tiers
        )

    def _reward(self, reward: Reward) -> str:
        if reward.kind == "percent":
            return f"{reward.units} more at {_percent(reward.value)} off"
        off = " off" if reward.kind == "off" else ""
        return f"{reward.units} more at {self.money(reward.value)}{off} each"

    def _terms(self, offer: Offer, now: datetime) -> Iterator[str]:
        if offer.buyers:
            yield f"for buyers tagged {' and '.join(offer.buyers)}"
        if offer.code:
            yield f"with the code {offer.code}"
        if offer.held:
            yield f"for buyers who hold the coupon {offer.id}"
        if offer.per_buyer is not None:
            yield f"orders per buyer: {offer.per_buyer:,}"
        if offer.total is not None:
            yield f"orders in all: {offer.total:,}"
        if window := self._window(offer.starts_at, offer.ends_at):
            ended = offer.ends_at and now >= offer.ends_at
            yield window + ("" if offer.running(now) else " (ended)" if ended else " (not started)")

    def _stacking(self, offer: Offer) -> str:
        group = self._groups[offer.group]
        if offer.exclusive:
            return "never with another discount"
        if group.basis == "remaining":
            return f"group {group.id}, on what remains"
        return f"group {group.id}" + ("" if group.limit is None else f", {group.limit} per order")


def _percent(points: int) -> str:
    return f"{Decimal(points) / 100:f}%"


def _covers(offer: Offer) -> str:
    barred = f" except {_names(offer.excluded)}" if offer.excluded.labels else ""
    bought = _names(offer.scope) or "everything"
    if offer.rewarded.labels:
        return f"earned by {bought}, given on {_names(offer.rewarded)}{barred}"
    return f"on {bought}{barred}"


def _names(scope: Scope) -> str:
    categories = (f"category {name}" for name in scope.categories)
    return ", ".join((*scope.products, *categories, *(f"tag {tag}" for tag in scope.tags)))
