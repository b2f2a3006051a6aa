"""Judges a request against an order and the shop's policy, without I/O or a clock."""

from datetime import date, datetime, timedelta
from typing import Literal

from shop.after_sales.requests import ChangeRequest
from shop.frozen import Frozen
from shop.model.after_sales import Cutoff, Payer, ReturnPolicy
from shop.model.promotions import SalePrice, labels_of
from shop.model.shop import Shop
from shop.orders import Order, OrderLine
from shop.promotions.unit_prices import shelf_price

Decision = Literal["automatic", "staff", "refused"]
Reason = Literal[
    "cancelled", "shipped", "too_late", "not_shipped", "returned", "past_window", "not_returnable"
]


class Verdict(Frozen):
    """A `reason` is what speaks against the request. Staff may get it all the same."""

    decision: Decision
    reason: Reason | None = None
    within: bool = False  # the policy is known to allow it
    titles: tuple[str, ...] = ()  # of the lines that it is about, or of those that are refused
    days: int | None = None  # the return window that applies
    last_day: date | None = None  # of that window, once the day of delivery is known
    refund: int | None = None
    postage: Payer | None = None


def judge(
    request: ChangeRequest, order: Order, shop: Shop, now: datetime, *, guest: bool = False
) -> Verdict:
    """Return who decides. Only a request that is known to be within the policy is automatic."""
    policy = shop.profile.after_sales
    if order.status == "cancelled":
        return Verdict(decision="refused", reason="cancelled")
    if request.sends_back:
        verdict = _judge_return(request, order, shop, now)
    else:
        verdict = _judge_change(order, getattr(policy, request.kind), now)
    if request.kind == "address" and not _ships_alike(request.address, order, shop):
        return verdict.model_copy(update={"within": False})
    needs_staff = request.faulty or (request.kind == "address" and guest)
    if verdict.within and request.kind in policy.automatic and not needs_staff:
        return verdict.model_copy(update={"decision": "automatic"})
    return verdict


def _judge_change(order: Order, cutoff: Cutoff | None, now: datetime) -> Verdict:
    if order.status in ("shipped", "delivered"):
        return Verdict(decision="refused" if cutoff else "staff", reason="shipped")
    if cutoff is None:
        return Verdict(decision="staff")
    if cutoff.until == "paid" and order.is_paid:
        return Verdict(decision="refused", reason="too_late")
    if cutoff.minutes is not None:
        if order.placed_at is None:
            return Verdict(decision="staff")
        if now > order.placed_at + timedelta(minutes=cutoff.minutes):
            return Verdict(decision="refused", reason="too_late")
    return Verdict(decision="staff", within=True)


def _ships_alike(address: str, order: Order, shop: Shop) -> bool:
    """Return whether the shop delivers to the address, for no more than the order paid."""
    table = shop.shipping
    destination = table.destination_in(address)
    if destination and not table.covers(destination):
        return False
    goods = (order.total or 0) - order.shipping
    fees = [rate.fee_for(goods) for rate in table.rates_for(destination)]
    if destination is None and not all(rate.served for rate in table.rates):
        return False
    usual = min((rate.fee_for(goods) or 0 for rate in table.rates if rate.served), default=0)
    return all((fee or 0) <= max(order.shipping, usual) for fee in fees)


def _judge_return(request: ChangeRequest, order: Order, shop: Shop, now: datetime) -> Verdict:
    policy, lines = shop.profile.after_sales.returns, [line for line, _ in request.units(order)]
    if (order.lines and not lines) or (order.total and (order.refunded or 0) >= order.total):
        return Verdict(decision="refused", reason="returned")
    if order.status in ("pending", "paid"):
        return Verdict(decision="refused" if policy else "staff", reason="not_shipped")
    verdict = Verdict(decision="staff", titles=_titles(lines), refund=request.refund(order))
    if policy is None:
        return verdict
    windows = {line.id: _window(line, order, shop, policy) for line in lines}
    days = min(windows.values(), default=policy.days)

    def last_day(start: datetime | None) -> date | None:
        return start and start.astimezone(shop.profile.timezone).date() + timedelta(days)

    today, last = now.astimezone(shop.profile.timezone).date(), last_day(order.delivered_at)
    facts = {"days": days, "last_day": last if days else None, "postage": _payer(request, policy)}
    if days == 0 or (last and today > last):
        refusal = {
            "decision": "staff" if request.faulty else "refused",
            "reason": "past_window" if days else "not_returnable",
            "titles": _titles([line for line in lines if windows[line.id] == days]),
        }
        return verdict.model_copy(update=facts | refusal)
    # With no day of delivery, the window is surely open only if it would be from an earlier step.
    earliest = last or last_day(order.shipped_at or order.placed_at)
    known = not policy.exceptions or all(line.product_id in shop.products for line in lines)
    within = bool(lines and known and earliest and today <= earliest)
    return verdict.model_copy(update=facts | {"within": within})


def _payer(request: ChangeRequest, policy: ReturnPolicy) -> Payer | None:
    if request.faulty:
        return policy.faulty_postage or ("shop" if policy.postage == "shop" else None)
    return policy.postage


def _titles(lines: list[OrderLine]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(line.title or line.product_id for line in lines))


def _window(line: OrderLine, order: Order, shop: Shop, policy: ReturnPolicy) -> int:
    product = shop.products.get(line.product_id)
    labels = labels_of(product) if product else frozenset()
    fitting = (
        each.days
        for each in policy.exceptions
        if each.scope.admits(labels) and (not each.sale or _was_on_sale(line, order, shop))
    )
    return min(fitting, default=policy.days)


def _was_on_sale(line: OrderLine, order: Order, shop: Shop) -> bool:
    """Return whether the quote had a sale price or, with no quote, a sale ran when it was sold."""
    if order.quote:
        return any(each.id == line.id and each.regular_price for each in order.quote.lines)
    product, at = shop.products.get(line.product_id), order.placed_at
    if product is None or at is None:
        return False
    variants = [each for each in product.variants if line.variant_id in (None, each.id)]
    if line.paid is not None:  # what cost its full price was not on sale
        paid = line.paid + line.paid_out
        variants = [each for each in variants if paid < each.price * line.quantity]
    reduced = any(
        isinstance(offer.rule, SalePrice) and offer.running(at) and offer.admits(labels_of(product))
        for offer in shop.promotions.offers
    )
    return any(reduced or shelf_price(each, at) < each.price for each in variants)
