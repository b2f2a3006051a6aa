"""What an order takes from the ledger while it stands, and gives back when it is cancelled."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from blackboard.changes import Changes, Record
from blackboard.keys import Key
from shop.catalog import Variant
from shop.ledger import Ledger, Usage, put_stock, stock_from, stock_key, used_from, used_key
from shop.orders.order import Order
from shop.orders.refusals import CouponSpent, OutOfStock, OverPurchaseLimit
from shop.shop import Shop


class Held(NamedTuple):
    units: Counter[tuple[str, str | None]]  # by product and variant
    uses: Counter[str]  # by promotion
    buyers_uses: Counter[str]
    buyers_units: Counter[str]  # by product, where there is a purchase limit

    @classmethod
    def by(cls, order: Order | None) -> "Held":
        """Stock that was sold elsewhere is for the system that sold it to report."""
        held = cls(Counter(), Counter(), Counter(), Counter())
        if order is None or order.status == "cancelled":
            return held
        limited = {limit.product_id for limit in order.purchase_limits}
        held.uses.update(spend.promotion_id for spend in order.spends)
        if order.buyer_id:
            held.buyers_uses.update(held.uses)
        for line in order.lines:
            if order.source == "quote":
                held.units[line.product_id, line.variant_id] += line.quantity
            if order.buyer_id and line.product_id in limited:
                held.buyers_units[line.product_id] += line.quantity
        return held

    def subtract(self, other: "Held") -> None:
        self.units.subtract(other.units)
        self.uses.subtract(other.uses)
        self.buyers_uses.subtract(other.buyers_uses)
        self.buyers_units.subtract(other.buyers_units)


class Transfer:
    """The difference that one change of an order makes to the ledger.

    A checkout must stay within every limit. What was sold elsewhere has happened, and only counts.
    """

    def __init__(self, before: Order | None, after: Order, shop: Shop, ledger: Ledger) -> None:
        self._order = after
        self._checked = after.source == "quote" and (before is None or before.status == "cancelled")
        self._more = more = Held.by(after)
        more.subtract(Held.by(before))
        self._stocked = list(self._stock_moves(shop))
        if after.hosted and before:  # from here on the store decides, and has the money
            self._checked, self._stocked = False, []
        self._uses = {promotion: count for promotion, count in more.uses.items() if count}
        personal = any((*more.buyers_uses.values(), *more.buyers_units.values()))
        self._usage_key = ledger.usage_key(after.buyer_id) if after.buyer_id and personal else None

    def keys(self) -> list[Key]:
        keys = [stock_key(product_id, variant.id) for product_id, variant, _ in self._stocked]
        keys += map(used_key, self._uses)
        return [*keys, self._usage_key] if self._usage_key else keys

    def make(self, records: dict[Key, Record], changes: Changes) -> None:
        for product_id, variant, units in self._stocked:
            left = stock_from(records[stock_key(product_id, variant.id)], variant)
            if left is None:
                continue
            if units > max(left, 0):
                raise OutOfStock(product_id)
            if not self._order.hosted:
                put_stock(changes, product_id, variant, left - units)

        used = {
            each: used_from(records[used_key(each)]) + count for each, count in self._uses.items()
        }
        for promotion_id, count in used.items():
            changes.put(used_key(promotion_id), str(count))

        usage = Usage()
        if self._usage_key:
            usage = _added(Usage.of(records[self._usage_key]), self._more)
            changes.put(self._usage_key, usage.model_dump_json())
        if self._checked:
            self._check(used, usage)

    def _stock_moves(self, shop: Shop) -> Iterator[tuple[str, Variant, int]]:
        """A quote outlives its product's removal, and then there is no stock to take from."""
        for (product_id, variant_id), units in self._more.units.items():
            product = shop.products.get(product_id)
            if units and product and variant_id and (variant := product.variant(variant_id)):
                yield product_id, variant, units

    def _check(self, used: dict[str, int], usage: Usage) -> None:
        for spend in self._order.spends:
            each = spend.promotion_id
            per_buyer = 1 if spend.held and spend.per_buyer is None else spend.per_buyer
            if _past(used.get(each), spend.total) or _past(usage.promotions.get(each), per_buyer):
                raise CouponSpent(each)
        for limit in self._order.purchase_limits:
            if _past(usage.products.get(limit.product_id), limit.per_buyer):
                raise OverPurchaseLimit(limit.product_id)


def _added(usage: Usage, more: Held) -> Usage:
    return Usage(
        promotions=Counter(usage.promotions) + more.buyers_uses,
        products=Counter(usage.products) + more.buyers_units,
    )


def _past(count: int | None, most: int | None) -> bool:
    return count is not None and most is not None and count > most
