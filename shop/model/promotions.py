"""Offers and their rules. Amounts are minor units, and rates are basis points."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field

import settlement
from language.normal import normal
from settlement import Layer, Reward, Tier
from shop.frozen import Frozen
from shop.model.catalog import Product
from shop.parsing.fields import Names, TagKey

Measure = Literal["amount", "count"]


class Discount(Frozen):
    """A rule that the settlement engine applies. `kind` is the engine's."""

    kind: Literal["off", "percent", "every", "nth", "bundle", "buy_get", "formula"]
    tiers: tuple[Tier, ...] = ()
    measure: Measure = "amount"
    n: int | None = None
    value: int | None = None
    formula: str | None = None
    cap: int | None = None
    reward: Reward | None = None  # without its tags, which `Offer.sides` stands for
    half_down: bool = Field(False, exclude_if=lambda value: not value)  # as a store rounds


class SalePrice(Frozen):
    kind: Literal["sale"] = "sale"
    price: int


class InstantOff(Frozen):
    kind: Literal["instant"] = "instant"
    rate: int


class Deposit(Frozen):
    kind: Literal["deposit"] = "deposit"
    deposit: int
    credit: int
    balance_from: datetime | None = None
    balance_until: datetime | None = None


class GiftRule(Frozen):
    kind: Literal["gift"] = "gift"
    gift: str
    quantity: int = 1
    threshold: int = 0
    measure: Measure = "amount"


class FreeShipping(Frozen):
    kind: Literal["shipping"] = "shipping"
    threshold: int = 0
    measure: Measure = "amount"


class PurchaseLimitRule(Frozen):
    """A purchase limit: so many units of each product for one buyer."""

    kind: Literal["limit"] = "limit"
    units: int


Rule = Discount | SalePrice | InstantOff | Deposit | GiftRule | FreeShipping | PurchaseLimitRule


class Scope(Frozen):
    """The goods that an offer covers. An empty scope covers everything."""

    products: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()

    @cached_property
    def labels(self) -> frozenset[str]:
        return _labels(self.products, self.categories, self.tags)

    def admits(self, labels: frozenset[str]) -> bool:
        return not self.labels or not self.labels.isdisjoint(labels)


def labels_of(product: Product) -> frozenset[str]:
    """Return the labels by which a scope can match a product: id, category levels and tags."""
    return _labels((product.id,), product.category_names(), product.tags)


def _labels(
    products: Iterable[str], categories: Iterable[str], tags: Iterable[str]
) -> frozenset[str]:
    return frozenset(
        [f"product:{product}" for product in products]
        + [f"category:{normal(category)}" for category in categories]
        + [f"tag:{normal(tag)}" for tag in tags]
    )


class Offer(Frozen):
    id: str  # its uses are counted under this
    name: str
    names: dict[str, str] = {}  # in other languages
    unnamed: bool = False  # its name is only the wording of its rule
    rule: Annotated[Rule, Field(discriminator="kind")]
    group: str = "offer"
    scope: Scope = Scope()  # an empty one is the whole shop
    excluded: Scope = Scope()
    rewarded: Scope = Scope()  # the Y of "buy X, get Y"; an empty one is the same as `scope`
    starts_at: datetime | None = None
    ends_at: datetime | None = None
    buyers: tuple[TagKey, ...] = ()  # tags, all of which a buyer must have
    code: str | None = None
    held: bool = False  # only for buyers who hold it as a coupon
    per_buyer: int | None = None  # in how many orders one buyer may use it
    total: int | None = None  # in how many orders it may be used in all
    exclusive: bool = False
    wording: str | None = None  # what its rule was read from; the first release did not keep it
    aliases: tuple[str, ...] = ()  # the ids that the file has given it since, the latest last
    pinned: str | None = None  # a digest of its entry, if it keeps a reading that is now refused

    @property
    def private(self) -> bool:
        """Whether the offer needs a code or a coupon, and so is never advertised."""
        return self.code is not None or self.held

    def running(self, now: datetime) -> bool:
        return within(now, self.starts_at, self.ends_at)

    def admits(self, labels: frozenset[str]) -> bool:
        return self.excluded.labels.isdisjoint(labels) and (
            self.scope.admits(labels) or not self.rewarded.labels.isdisjoint(labels)
        )

    @property
    def sides(self) -> tuple[str, str]:
        """The engine's tags for the lines that earn its reward, and for those that get it."""
        return f"{self.id}\0buy", f"{self.id}\0get"

    def line_tags(self, product: Product) -> tuple[str, ...]:
        """Return the settlement tags for a line of a product that the offer covers."""
        if not self.rewarded.labels:
            return (self.id,)
        labels = labels_of(product)
        sides = zip(self.sides, (self.scope, self.rewarded), strict=True)
        return (self.id, *(tag for tag, scope in sides if scope.admits(labels)))

    def engine_terms(self, rule: Discount) -> dict[str, Any]:
        """Return the rule as fields of a `settlement.Promotion`."""
        if not (rule.reward and self.rewarded.labels):
            return dict(rule)
        buy, get = self.sides
        reward = rule.reward.model_copy(update={"earned_by": (buy,), "scope": (get,)})
        return dict(rule) | {"reward": reward}


def within(now: datetime, starts_at: datetime | None, ends_at: datetime | None) -> bool:
    return (starts_at is None or starts_at <= now) and (ends_at is None or now < ends_at)


def code_key(code: str) -> str:
    """Return a code without case, width or punctuation, for comparison."""
    return "".join(filter(str.isalnum, normal(code)))


PauseReason = Literal["ambiguous", "reread", "unchecked"]


class Paused(Frozen):
    """An offer that is in the shop, but is given to nobody while its meaning is in doubt."""

    offer: Offer  # as it would be served; one that was never read takes nothing off
    reason: PauseReason
    cause: str = ""  # why its wording is refused
    before: Rule | None = None  # how it was read until it was paused
    position: int = 0  # among the file's entries


class Retired(Frozen):
    """An offer that has left the file, kept so that its limits hold if it comes back."""

    offer: Offer
    at: datetime


class Promotions(Frozen):
    groups: tuple[Layer, ...] = ()  # in the order in which they apply
    offers: tuple[Offer, ...] = ()
    paused: tuple[Paused, ...] = ()
    retired: tuple[Retired, ...] = ()

    @cached_property
    def by_id(self) -> dict[str, Offer]:
        """Offers by id, and by each earlier id."""
        aliased = {alias: offer for offer in self.offers for alias in offer.aliases}
        return aliased | {offer.id: offer for offer in self.offers}

    @cached_property
    def by_code(self) -> dict[str, Offer]:
        """Offers by the `code_key` of their code."""
        return {code_key(offer.code): offer for offer in self.offers if offer.code}

    @cached_property
    def code_openings(self) -> frozenset[str]:
        return frozenset(key[: n + 1] for key in self.by_code for n in range(len(key)))

    @cached_property
    def buyer_tags(self) -> frozenset[str]:
        return frozenset(tag for offer in self.offers for tag in offer.buyers)


class ScopeEntry(Frozen):
    """A scope as a file writes it, where a list that is given may not be empty."""

    products: Names = ()
    categories: Names = ()
    tags: Names = ()

    def scope(self) -> Scope:
        return Scope(products=self.products, categories=self.categories, tags=self.tags)


def engine_promotion(offer: Offer, rule: Discount) -> settlement.Promotion:
    """Return the offer as a settlement promotion, scoped to lines tagged with its id.

    Dates and buyers are left out: the caller checks those first.
    """
    return settlement.Promotion(
        id=offer.id,
        layer=offer.group,
        scope=(offer.id,),
        exclusive=offer.exclusive,
        **offer.engine_terms(rule),
    )
