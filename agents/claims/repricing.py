"""What an order's lines would cost today, and so what its buyer is owed."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import accumulate

from agents.claims.claim import Policy, Repricing
from agents.claims.wording import words
from settlement import refund
from shop.buyers import Buyer
from shop.cart import Cart
from shop.orders import Order, OrderLine
from shop.orders.payouts import still_paid
from shop.promotions.offers import Offer, Ration, labels_of
from shop.quote import NotQuotable
from shop.quoting import Quoting
from shop.quoting.goods import Pick, shelf_price
from shop.quoting.occasion import Bar, Occasion
from shop.quoting.pricing import price_picks
from shop.shop import Shop


def policy_of(shop: Shop, now: datetime) -> Policy:
    rules, heading = shop.claims.price_protection, re.compile(words()["policy_headings"], re.I)
    return Policy(
        as_of=now,
        days=shop.profile.price_protection_days,
        except_goods=rules.except_goods,
        except_promotions=rules.except_promotions,
        articles=tuple(a.answer for a in shop.articles if any(map(heading.search, a.questions))),
    )


def paid_on(order: Order) -> datetime | None:
    """An order from elsewhere may be reported long after it was paid for."""
    if order.source == "quote":
        return order.paid_at
    return min(filter(None, (order.paid_at, order.placed_at)), default=None)


def in_window(order: Order, policy: Policy, now: datetime) -> bool:
    return now - (paid_on(order) or now) <= timedelta(days=policy.days)


@dataclass(frozen=True, slots=True)
class _AsOrdered(Occasion):
    """Today's offers, for a buyer who still has whatever this order used up."""

    used: frozenset[str]
    excepted: tuple[str, ...]

    def bar(self, offer: Offer) -> Bar | None:
        if offer.id in self.used and (offer.private or offer.running(self.now)):
            return None
        if offer.id in self.excepted or isinstance(offer.rule, Ration):
            return "not_eligible", None
        return Occasion.bar(self, offer)


async def reprice(
    order: Order, tags: tuple[str, ...], policy: Policy, shop: Shop, quoting: Quoting, now: datetime
) -> Repricing:
    """The whole order is priced, returned units too, since thresholds were met with them."""
    blank = Repricing(at=now, shop_version=shop.version, policy=policy)
    if gap := _gap(order, shop):
        return blank.model_copy(update={"gap": gap})
    barred = policy.except_goods.scope().labels
    excluded = [ln.id for ln in order.lines if barred & labels_of(shop.products[ln.product_id])]
    picks = {ln.id: _pick(ln, order, shop, now, ln.id in excluded) for ln in order.lines}
    units = Counter[str]()
    for pick in picks.values():
        units[pick.line_id] += pick.quantity
    merged = {pick.line_id: replace(pick, quantity=units[pick.line_id]) for pick in picks.values()}

    occasion = await _occasion(order, tags, policy, shop, quoting, now)
    if occasion.balances.paused_products:  # today's price may be a mistake
        return blank.model_copy(update={"gap": "paused"})
    try:
        quote = (await price_picks(list(merged.values()), Cart(), occasion)).quote
    except NotQuotable:
        return blank.model_copy(update={"gap": "no_price"})
    cost = {line.id: line.paid for line in quote.lines}
    prices = {id_: -(-cost[p.line_id] * p.quantity // units[p.line_id]) for id_, p in picks.items()}
    return blank.model_copy(update={"prices": prices, "excluded": tuple(excluded)})


def owed(order: Order, found: Repricing) -> tuple[str, dict[str, int]]:
    """The clause that applies, and what is owed on each line of the order as it now stands."""
    kept = [line for line in order.lines if line.returned < line.quantity]
    covered = [line for line in kept if line.id not in found.excluded]
    refusals = {
        "none": not found.policy.days,
        "unpaid": not order.is_paid,
        "window": not in_window(order, found.policy, found.at),
        "returned": bool(order.lines) and not kept,
        "excluded": bool(kept) and not covered,
    }
    if clause := next((name for name, applies in refusals.items() if applies), None):
        return clause, {}
    if found.gap:
        return "drop", {}
    drops = {line.id: still_paid(line) - _for_kept(line, found.prices[line.id]) for line in covered}
    total = sum(drops.values()) - refunded_apart(order)
    if total <= 0:
        return "no_drop", {}
    return "drop", spread(total, {name: drop for name, drop in drops.items() if drop > 0})


def refunded_apart(order: Order) -> int:
    """Refunds that no line shows. A store's or an export's sum may hold our own payouts too."""
    on_lines = sum((line.refunded or 0) + line.paid_out for line in order.lines)
    return max((order.refunded or 0) - on_lines, order.refunded_apart)


def spread(total: int, weights: Mapping[str, int]) -> dict[str, int]:
    """Shares that add up, none above its weight while the total is within their sum."""
    whole = sum(weights.values())
    marks = [0, *(total * part // whole for part in accumulate(weights.values()))]
    return {name: marks[n + 1] - marks[n] for n, name in enumerate(weights)}


def _for_kept(line: OrderLine, price: int) -> int:
    return price - refund(price, line.quantity, line.returned)


def _gap(order: Order, shop: Shop) -> str | None:
    amounts = [order.refunded, *(line.paid for line in order.lines)]
    if not order.lines or None in amounts or paid_on(order) is None:
        return "order_incomplete"
    for line in order.lines:
        product = shop.products.get(line.product_id)
        variants = product.variants if product else ()
        if not any(line.variant_id in (None, each.id) and each.price > 0 for each in variants):
            return "no_price"
    return None if order.currency == shop.profile.currency else "no_price"


def _pick(line: OrderLine, order: Order, shop: Shop, now: datetime, excluded: bool) -> Pick:
    """If the order names no variant, the dearest stands for it."""
    product = shop.products[line.product_id]
    variants = (each for each in product.variants if line.variant_id in (None, each.id))
    variant = max(variants, key=lambda each: shelf_price(each, now))
    if order.quote and (excluded or line.returned == line.quantity):
        # Its own fall in price would otherwise shift shares of a discount onto the other lines.
        then = next(each.unit_price for each in order.quote.lines if each.id == line.id)
        variant = replace(variant, price=then, sale=None)
    return Pick(product, variant, line.quantity)


async def _occasion(
    order: Order, tags: tuple[str, ...], policy: Policy, shop: Shop, quoting: Quoting, now: datetime
) -> Occasion:
    used = {spend.promotion_id for spend in order.spends}
    used |= {offer.id for offer in order.quote.applied} if order.quote else set()
    buyer = Buyer(id=order.buyer_id or "", tags=tags, coupons=tuple(sorted(used)))
    product_ids = [line.product_id for line in order.lines]
    today = await quoting.occasion(shop, Cart(), buyer, now, also=product_ids)
    balances = today.balances.model_copy(update={"agreements": ()})
    excepted = policy.except_promotions
    return _AsOrdered(shop, today.book, buyer, balances, now, frozenset(used), excepted)
