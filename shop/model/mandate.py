"""The bargaining mandate. Only its version and the terms that it asks for may be revealed."""

from collections.abc import Iterable
from decimal import Decimal
from hashlib import sha256
from typing import Literal

from shop.frozen import Frozen
from shop.model.catalog import Product, Variant
from shop.model.promotions import Scope, labels_of

DealBreaker = Literal[
    "credit", "cash_on_delivery", "off_platform", "no_invoice", "kickback", "exclusivity"
]


class Concession(Frozen):
    """A discount on one unit, in minor units or in basis points of its regular price."""

    value: int
    is_rate: bool = False

    def of(self, unit_price: int) -> int:
        return unit_price * self.value // 10_000 if self.is_rate else self.value


class Trade(Frozen):
    """A term that a buyer can give for a discount, and its worth to the shop on each unit."""

    kind: Literal["prepayment", "slower_delivery", "quantity"]
    worth: Concession
    number: int = 0  # days to wait, or units to buy


class MandateGift(Frozen):
    """A gift given once with an order, in place of the last concession."""

    name: str
    cost: int


class UtilityWeights(Frozen):
    """Utility is `price` times what is paid, plus `terms` times their worth, less `round` each."""

    price: Decimal = Decimal(1)
    terms: Decimal = Decimal(1)
    round: int = 0


class Mandate(Frozen):
    version: str
    scope: Scope = Scope()
    floor: int | None = None
    min_quantity: int = 1
    earliest_delivery_days: int = 0
    opening: Concession = Concession(value=0)
    step: Concession = Concession(value=0)
    concessions: int
    rounds: int
    trades: tuple[Trade, ...] = ()
    gift: MandateGift | None = None
    deal_breakers: tuple[DealBreaker, ...] = ()
    deal_breaker_words: tuple[str, ...] = ()
    weights: UtilityWeights = UtilityWeights()
    offer_hours: int = 24
    remember_days: int = 30

    def floor_of(self, variant: Variant) -> int | None:
        """Return the higher of the mandate's floor and the variant's, if either has one."""
        return max((each for each in (self.floor, variant.floor) if each is not None), default=None)

    def least(self, variant: Variant, total: int, quantity: int = 1) -> int:
        """Return a total after every concession and trade, as far as the floor allows."""
        if (floor := self.floor_of(variant)) is None:
            return total
        unit = total // quantity
        steps = (self.step.of(unit) >> n for n in range(self.concessions))
        ladder = [self.opening.of(unit), *steps][: self.concessions]
        most = sum(ladder) + sum(trade.worth.of(unit) for trade in self.trades)
        return min(total, max(floor * quantity, total - most * quantity))

    @property
    def fingerprint(self) -> str:
        """A hash that changes with any edit, even if `version` does not."""
        return sha256(self.model_dump_json().encode()).hexdigest()


def mandate_for(product: Product, mandates: Iterable[Mandate]) -> Mandate | None:
    """Return the most specific mandate: by product, else category or tag, else shop-wide."""
    labels = labels_of(product)
    covering = [m for m in mandates if not m.scope.labels or not labels.isdisjoint(m.scope.labels)]
    return min(
        covering,
        key=lambda m: (product.id not in m.scope.products, not m.scope.labels),
        default=None,
    )
