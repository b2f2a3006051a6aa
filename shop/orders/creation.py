"""Creates orders from a quote, from a merchant's report, or from an imported sheet."""

from datetime import datetime
from typing import Any

from shop.model.promotions import Offer, PurchaseLimitRule, code_key, labels_of
from shop.model.quote import Issued, PurchaseLimit, Spend
from shop.model.shop import Shop
from shop.orders.contacts import Contacts
from shop.orders.order import Order, OrderLine
from shop.orders.payouts import with_refunded
from shop.orders.reports import Report, SoldLine, is_behind, unlapsed

_FROM_QUOTE = {"id", "product_id", "variant_id", "sku", "title", "quantity", "paid"}
_PROGRESS = ("carrier", "tracking", "promised_date", "paid_at", "shipped_at", "delivered_at")


def from_quote(
    order_id: str, issued: Issued, buyer_id: str | None, now: datetime, *, hosted: bool = False
) -> Order:
    quote = issued.quote
    return Order(
        id=order_id,
        status="pending",
        source="quote",
        currency=quote.currency,
        total=quote.total,
        shipping=quote.shipping,
        lines=tuple(OrderLine(**line.model_dump(include=_FROM_QUOTE)) for line in quote.lines),
        buyer_id=issued.buyer_id or buyer_id,
        tags=issued.tags,
        codes=issued.codes,
        conversation_id=issued.conversation_id,
        quote=quote,
        spends=issued.spends,
        purchase_limits=issued.purchase_limits,
        placed_at=now,
        hosted=hosted,
    )


def placed_elsewhere(order_id: str, report: Report, shop: Shop, now: datetime) -> Order:
    return Order(
        id=order_id,
        status="pending",
        source="elsewhere",
        currency=shop.profile.currency,
        placed_at=report.placed_at or report.updated_at or now,
    )


def with_buyer(order: Order, buyer_id: str | None) -> Order:
    """Return a guest's order with its buyer set. A known or erased buyer is never replaced."""
    if order.buyer_id is not None or order.erased:
        return order
    return order.model_copy(update={"buyer_id": buyer_id})


def with_contacts(order: Order, contacts: Contacts, *, outdated: bool) -> Order:
    """Return the order with these contacts. Those that are `outdated` only fill gaps."""
    if order.erased or order.contacts_erased:
        return order
    merged = contacts | order.contacts if outdated else order.contacts | contacts
    return order.model_copy(update={"contacts": merged})


def with_details(order: Order, report: Report, shop: Shop) -> Order:
    """Return the order with its missing buyer, lines, total and codes taken from the report."""
    order = with_buyer(order, report.buyer_id)
    if order.source == "quote":
        return order
    updates: dict[str, Any] = {}
    if report.lines and not order.lines:
        updates["lines"] = tuple(
            _line(n, sold, report, shop) for n, sold in enumerate(report.lines)
        )
    if order.total is None:
        updates |= {"total": _total(report), "shipping": report.shipping}
    if not order.codes:
        updates["codes"] = report.codes
    return _with_usage(order, order.model_copy(update=updates), shop)


def from_export(order: Order | None, row: Order, shop: Shop, now: datetime) -> Order:
    """Merge an imported row into the order. It only adds, so importing again is harmless."""
    if order is None:
        lines = (
            line if line.id else line.model_copy(update={"id": str(n + 1)})
            for n, line in enumerate(row.lines)
        )
        filled = {
            "currency": row.currency or shop.profile.currency,
            "lines": tuple(lines),
            "placed_at": row.placed_at or row.paid_at,
        }
        return _with_usage(None, row.model_copy(update=filled), shop)
    order = with_contacts(order, row.contacts, outdated=order.as_of is not None)
    if row.is_paid:
        order = unlapsed(order)
    updates = {name: getattr(order, name) or getattr(row, name) for name in _PROGRESS}
    if order.erased:
        del updates["tracking"]
    if row.refunded and row.refunded > (order.refunded or 0):
        order = with_refunded(order, row.refunded)
    elif row.refunded is None and order.refunded == 0:  # a refund of an amount that is not given
        updates["refunded"] = None
    if is_behind(order.status, row.status) and not _overrules(order, row):
        updates |= {"status": row.status, "lapses_at": None}
        updates["cancelled_at"] = (row.cancelled_at or now) if row.status == "cancelled" else None
    return with_buyer(order, row.buyer_id).model_copy(update=updates)


def _overrules(order: Order, row: Order) -> bool:
    """Return whether to ignore an imported cancellation, as the order is updated by API."""
    return row.status == "cancelled" and order.as_of is not None


def _line(place: int, sold: SoldLine, report: Report, shop: Shop) -> OrderLine:
    """Return a reported line. Refunds use `paid`, so it is never taken from the catalogue."""
    line = sold.model_dump() | {"id": str(place + 1)}
    if sold.paid is None and report.total is not None and len(report.lines) == 1:
        line["paid"] = max(0, report.total - report.shipping)
    if product := shop.products.get(sold.product_id):
        line["title"] = product.title
        variants = [each for each in product.variants if sold.variant_id in (None, each.id)]
        if len(variants) == 1:
            line |= {"variant_id": variants[0].id, "sku": variants[0].sku}
    return OrderLine(**line)


def _total(report: Report) -> int | None:
    amounts = [line.paid for line in report.lines if line.paid is not None]
    if report.total is None and amounts and len(amounts) == len(report.lines):
        return sum(amounts) + report.shipping
    return report.total


def _offer_for_code(code: str, shop: Shop) -> Offer | None:
    """Return the offer with this code, or the held coupon with this id."""
    coupon = shop.promotions.by_id.get(code)
    return coupon if coupon and coupon.held else shop.promotions.by_code.get(code_key(code))


def _with_usage(before: Order | None, order: Order, shop: Shop) -> Order:
    """Record the promotions and purchase limits that an order placed elsewhere uses."""
    updates: dict[str, Any] = {}
    if before is None or before.codes != order.codes:
        offers = (_offer_for_code(code, shop) for code in order.codes)
        used = dict.fromkeys(offer.id for offer in offers if offer)
        updates["spends"] = tuple(Spend(promotion_id=each) for each in used)
    if order.placed_at and (before is None or before.lines != order.lines):
        ids = dict.fromkeys(line.product_id for line in order.lines)
        updates["purchase_limits"] = tuple(
            PurchaseLimit(product_id=each, per_buyer=offer.rule.units)
            for offer in shop.promotions.offers
            if isinstance(offer.rule, PurchaseLimitRule) and offer.running(order.placed_at)
            for each in ids
            if each in shop.products and offer.admits(labels_of(shop.products[each]))
        )
    return order.model_copy(update=updates)
