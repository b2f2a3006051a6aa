"""The three ways in which an order begins: from a quote, from a report, from an export."""

from datetime import datetime
from typing import Any

from shop.model.promotions import Offer, PurchaseLimitRule, code_key, labels_of
from shop.model.quote import Issued, PurchaseLimit, Spend
from shop.model.shop import Shop
from shop.orders.order import Order, OrderLine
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
    """Names the buyer of a guest's order. One who is named, or was erased, stays so."""
    if order.buyer_id is not None or order.erased:
        return order
    return order.model_copy(update={"buyer_id": buyer_id})


def described(order: Order, report: Report, shop: Shop) -> Order:
    """Fills in what the order does not yet say of itself."""
    order = with_buyer(order, report.buyer_id)
    if order.source == "quote":
        return order
    news: dict[str, Any] = {}
    if report.lines and not order.lines:
        news["lines"] = tuple(_line(n, sold, report, shop) for n, sold in enumerate(report.lines))
    if order.total is None:
        news |= {"total": _total(report), "shipping": report.shipping}
    if not order.codes:
        news["codes"] = report.codes
    return _counted(order, order.model_copy(update=news), shop)


def from_export(order: Order | None, row: Order, shop: Shop, now: datetime) -> Order:
    """An export is read again at every start, so it only adds to what is known."""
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
        return _counted(None, row.model_copy(update=filled), shop)
    if row.is_paid:
        order = unlapsed(order)
    news = {name: getattr(order, name) or getattr(row, name) for name in _PROGRESS}
    if order.erased:
        del news["tracking"]
    if row.refunded and row.refunded > (order.refunded or 0):
        news["refunded"] = row.refunded
    elif row.refunded is None and order.refunded == 0:  # a refund of an amount that is not given
        news["refunded"] = None
    if is_behind(order.status, row.status) and not _overrules(order, row):
        news |= {"status": row.status, "lapses_at": None}
        news["cancelled_at"] = (row.cancelled_at or now) if row.status == "cancelled" else None
    return with_buyer(order, row.buyer_id).model_copy(update=news)


def _overrules(order: Order, row: Order) -> bool:
    """An order that was reported on by API is cancelled only by API."""
    return row.status == "cancelled" and order.as_of is not None


def _line(place: int, sold: SoldLine, report: Report, shop: Shop) -> OrderLine:
    """What was paid is never guessed from the catalogue, as refunds are made from it."""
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


def _named(code: str, shop: Shop) -> Offer | None:
    """A coupon that buyers hold may have no code, and then goes by its id."""
    coupon = shop.promotions.by_id.get(code)
    return coupon if coupon and coupon.held else shop.promotions.by_code.get(code_key(code))


def _counted(before: Order | None, order: Order, shop: Shop) -> Order:
    """Notes the codes and purchase limits of ours that an order placed elsewhere touches."""
    news: dict[str, Any] = {}
    if before is None or before.codes != order.codes:
        offers = (_named(code, shop) for code in order.codes)
        used = dict.fromkeys(offer.id for offer in offers if offer)
        news["spends"] = tuple(Spend(promotion_id=each) for each in used)
    if order.placed_at and (before is None or before.lines != order.lines):
        ids = dict.fromkeys(line.product_id for line in order.lines)
        news["purchase_limits"] = tuple(
            PurchaseLimit(product_id=each, per_buyer=offer.rule.units)
            for offer in shop.promotions.offers
            if isinstance(offer.rule, PurchaseLimitRule) and offer.running(order.placed_at)
            for each in ids
            if each in shop.products and offer.admits(labels_of(shop.products[each]))
        )
    return order.model_copy(update=news)
