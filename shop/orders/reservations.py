"""Reserves stock and promotion uses for an order, and releases them on cancellation."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from blackboard.changes import Changes, Record
from blackboard.keys import Key
from shop.ledger import Ledger, StockLevel, Usage, stock_key, used_from, used_key
from shop.model.catalog import Variant
from shop.model.shop import Shop
from shop.orders.errors import CouponSpent, OutOfStock, OverPurchaseLimit
from shop.orders.order import Order, OrderFlag

_REFUSALS = {
    "out-of-stock": OutOfStock,
    "coupon-spent": CouponSpent,
    "over-purchase-limit": OverPurchaseLimit,
}


class Reservation(NamedTuple):
    uses: Counter[str]  # by promotion
    buyers_uses: Counter[str]
    buyers_units: Counter[str]  # by product, where there is a purchase limit

    @classmethod
    def by(cls, order: Order | None) -> "Reservation":
        held = cls(Counter(), Counter(), Counter())
        if order is None or order.status == "cancelled":
            return held
        limited = {limit.product_id for limit in order.purchase_limits}
        held.uses.update(spend.promotion_id for spend in order.spends)
        if order.buyer_id:
            held.buyers_uses.update(held.uses)
        for line in order.lines:
            if order.buyer_id and line.product_id in limited:
                held.buyers_units[line.product_id] += line.quantity
        return held

    def subtract(self, other: "Reservation") -> None:
        self.uses.subtract(other.uses)
        self.buyers_uses.subtract(other.buyers_uses)
        self.buyers_units.subtract(other.buyers_units)


class StockMove(NamedTuple):
    product_id: str
    variant: Variant
    units: int


class ReservationChange:
    """The difference that one change of an order makes to the ledger.

    A checkout must stay within every limit, and so must an order that the merchant reopens. A late
    payment or a buyer named later is counted whatever it exceeds, and the order is flagged. What
    was sold elsewhere has happened, and only counts.
    """

    def __init__(self, before: Order | None, after: Order, shop: Shop, ledger: Ledger) -> None:
        self._order = after
        self._taking = _is_active(after) and not _is_active(before)
        self._refusable = self._taking and not (before and (before.lapsed or before.hosted))
        self._more = more = Reservation.by(after)
        more.subtract(Reservation.by(before))
        self._moves: dict[Key, StockMove] = {}
        # A connected store counts its own stock, which is only checked, at checkout.
        counts_stock = after.source == "quote" and not (after.hosted and before)
        if counts_stock and _is_active(after) != _is_active(before):
            self._moves = _stock_moves(before if self._taking and before else after, shop)
        self._uses = {promotion: count for promotion, count in more.uses.items() if count}
        personal = any((*more.buyers_uses.values(), *more.buyers_units.values()))
        self._usage_key = ledger.usage_key(after.buyer_id) if after.buyer_id and personal else None

    def keys(self) -> list[Key]:
        keys = [*self._moves, *map(used_key, self._uses)]
        return [*keys, self._usage_key] if self._usage_key else keys

    def make(self, records: dict[Key, Record], changes: Changes) -> Order:
        """Write the new balances, and return the order with its flags and stocktakes."""
        order = self._order
        used, usage = self._count(records, changes)
        if not _is_active(order):
            self._release(records, changes)
            return order.model_copy(update={"flags": ()})
        if order.source != "quote":
            return order
        stocktakes, flags = self._take(records, changes)
        flags += self._exceeded(used, usage)
        if flags and self._refusable:
            raise _REFUSALS[flags[0].type](flags[0].id)
        updates = {
            "stocktakes": order.stocktakes | stocktakes,
            "flags": tuple(dict.fromkeys((*order.flags, *flags))),
        }
        return order.model_copy(update=updates)

    def _take(
        self, records: dict[Key, Record], changes: Changes
    ) -> tuple[dict[str, str], list[OrderFlag]]:
        stocktakes, flags = {}, []
        for key, (product_id, variant, units) in self._moves.items():
            level = StockLevel.of(records[key], variant) or StockLevel.start(variant, variant.stock)
            if level.left is None:
                continue
            if units > level.left:
                flags.append(OrderFlag(type="out-of-stock", id=product_id))
            if not self._order.hosted:
                changes.put(key, level._replace(left=level.left - units).dump())
                stocktakes[key.name] = level.stocktake
        return stocktakes, flags

    def _release(self, records: dict[Key, Record], changes: Changes) -> None:
        """Return units to stock, unless the merchant has set a new figure since they were taken."""
        for key, (_, variant, units) in self._moves.items():
            level = StockLevel.of(records[key], variant)
            taken_from = self._order.stocktakes.get(key.name, "")
            if level and level.left is not None and level.stocktake == taken_from:
                changes.put(key, level._replace(left=level.left + units).dump())

    def _count(self, records: dict[Key, Record], changes: Changes) -> tuple[dict[str, int], Usage]:
        used = {
            each: used_from(records[used_key(each)]) + count for each, count in self._uses.items()
        }
        for promotion_id, count in used.items():
            changes.put(used_key(promotion_id), str(count))
        usage = Usage()
        if self._usage_key:
            usage = _added(Usage.of(records[self._usage_key]), self._more)
            changes.put(self._usage_key, usage.model_dump_json())
        return used, usage

    def _exceeded(self, used: dict[str, int], usage: Usage) -> Iterator[OrderFlag]:
        for spend in self._order.spends:
            each = spend.promotion_id
            per_buyer = 1 if spend.held and spend.per_buyer is None else spend.per_buyer
            if _exceeds(used.get(each), spend.total) or _exceeds(
                usage.promotions.get(each), per_buyer
            ):
                yield OrderFlag(type="coupon-spent", id=each)
        for limit in self._order.purchase_limits:
            if _exceeds(usage.products.get(limit.product_id), limit.per_buyer):
                yield OrderFlag(type="over-purchase-limit", id=limit.product_id)


def _is_active(order: Order | None) -> bool:
    return order is not None and order.status != "cancelled"


def _stock_moves(order: Order, shop: Shop) -> dict[Key, StockMove]:
    """Return the units of the order's lines and gifts, by stock key.

    Returned units are left out, as the merchant restocks them. A quote outlives its product's
    removal, and then there is no stock to take from.
    """
    moves: dict[Key, StockMove] = {}
    goods = [(ln.product_id, ln.variant_id, ln.quantity - ln.returned) for ln in order.lines]
    gifts = (gift.item for gift in order.quote.gifts) if order.quote else ()
    goods += ((item.product_id, item.variant_id, item.quantity) for item in gifts if item)
    for product_id, variant_id, units in goods:
        product = shop.products.get(product_id)
        if units and product and (variant := product.stock_holder(variant_id or "")):
            key = stock_key(product.id, variant.id)
            earlier = moves[key].units if key in moves else 0
            moves[key] = StockMove(product.id, variant, earlier + units)
    return moves


def _added(usage: Usage, more: Reservation) -> Usage:
    return Usage(
        promotions=Counter(usage.promotions) + more.buyers_uses,
        products=Counter(usage.products) + more.buyers_units,
    )


def _exceeds(count: int | None, most: int | None) -> bool:
    return count is not None and most is not None and count > most
