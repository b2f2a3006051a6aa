"""What an order's lines would cost today, and so what its buyer is owed."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import accumulate

from claims.claim import ClaimPolicy, Repricing
from claims.coupons import offers_used, with_coupons
from claims.wording import words
from settlement import refund
from shop.buyers import Buyer
from shop.ledger import Usage
from shop.model.cart import Cart
from shop.model.catalog import Variant
from shop.model.promotions import Offer, Promotions, PurchaseLimitRule, labels_of
from shop.model.quote import NotQuotable
from shop.model.shop import Shop
from shop.orders import Order, OrderLine
from shop.orders.payouts import has_unclear_refund, refunded_apart, still_paid
from shop.promotions.unit_prices import SelectedVariant, shelf_price
from shop.quoting import Quoting
from shop.quoting.context import Ineligibility, PricingContext
from shop.quoting.offer_index import OfferIndex
from shop.quoting.pricing import price_picks

REFUND_UNCLEAR = "refund_unclear"  # the one gap that leaves the prices known


def policy_of(shop: Shop, now: datetime) -> ClaimPolicy:
    rules, heading = shop.claims.price_protection, re.compile(words()["policy_headings"], re.I)
    return ClaimPolicy(
        as_of=now,
        days=shop.profile.price_protection_days,
        except_goods=rules.except_goods,
        except_promotions=rules.except_promotions,
        articles=tuple(a.answer for a in shop.articles if any(map(heading.search, a.questions))),
    )


def paid_on(order: Order) -> datetime | None:
    """Return when the order was paid for, which may be long before it was reported."""
    if order.source == "quote":
        return order.paid_at
    return min(filter(None, (order.paid_at, order.placed_at)), default=None)


def in_window(order: Order, policy: ClaimPolicy, now: datetime) -> bool:
    return now - (paid_on(order) or now) <= timedelta(days=policy.days)


@dataclass(frozen=True)
class Terms:
    """What a buyer brings to the repricing of one order."""

    policy: ClaimPolicy
    tags: tuple[str, ...]
    coupons: Promotions | None  # those that the order used; None if one is no longer known
    claimed: Counter[str]  # offers that the buyer's claims on other orders rest on


@dataclass(frozen=True, slots=True)
class _AsOrdered(PricingContext):
    """Today's offers, for a buyer who still has whatever this order used up."""

    used: frozenset[str]
    excepted: tuple[str, ...]

    def ineligibility(self, offer: Offer) -> Ineligibility | None:
        if offer.id in self.used and (offer.private or offer.running(self.now)):
            return None
        # A claim takes none of an offer's `total`, so one use would serve every earlier buyer.
        scarce = offer.total is not None or (offer.per_buyer is not None and not self.known)
        excepted = not {offer.id, *offer.aliases}.isdisjoint(self.excepted)
        if scarce or excepted or isinstance(offer.rule, PurchaseLimitRule):
            return "not_eligible", None
        return PricingContext.ineligibility(self, offer)

    @property
    def known(self) -> bool:
        return bool(self.buyer and self.buyer.id)


async def reprice(
    order: Order, terms: Terms, shop: Shop, quoting: Quoting, now: datetime, *, unsold: bool = False
) -> Repricing:
    """Price the whole order, returned units too, since thresholds were met with them.

    With `unsold`, stock and the buyer's other orders are left out of account.
    """
    policy = terms.policy
    blank = Repricing(at=now, shop_version=shop.version, policy=policy)
    if gap := _gap(order, shop):
        return blank.model_copy(update={"gap": gap})
    if terms.coupons is None:
        return blank.model_copy(update={"gap": "coupon_gone"})
    context = await _pricing_context(order, terms, terms.coupons, shop, quoting, now, unsold)
    if context.balances.paused_products:  # today's price may be a mistake
        return blank.model_copy(update={"gap": "paused"})

    barred = policy.except_goods.scope().labels
    excluded = [ln.id for ln in order.lines if barred & labels_of(shop.products[ln.product_id])]
    picks = {line.id: _pick(line, context) for line in order.lines}
    available = {} if unsold else _available(order, picks, context)
    for line in order.lines:
        if line.id in excluded or line.returned == line.quantity or available.get(line.id) == 0:
            picks[line.id] = _at_old_price(picks[line.id], line, order)
    units = Counter[str]()
    for pick in picks.values():
        units[pick.line_id] += pick.quantity
    merged = {pick.line_id: replace(pick, quantity=units[pick.line_id]) for pick in picks.values()}
    try:
        priced = await price_picks(list(merged.values()), Cart(), context)
    except NotQuotable:
        return blank.model_copy(update={"gap": "no_price"})
    cost = {line.id: line.paid for line in priced.quote.lines}
    prices = {id_: -(-cost[p.line_id] * p.quantity // units[p.line_id]) for id_, p in picks.items()}
    offers = {*priced.shaped_by, *(offer.id for offer in priced.quote.applied)} - context.used
    found = {"prices": prices, "excluded": tuple(excluded), "available": available}
    repricing = blank.model_copy(update=found | {"offers": tuple(sorted(offers))})
    if has_unclear_refund(order) and sum(_drops(order, repricing).values()) > refunded_apart(order):
        return repricing.model_copy(update={"gap": REFUND_UNCLEAR})
    return repricing


def owed(order: Order, found: Repricing) -> tuple[str, dict[str, int]]:
    """Return the clause that applies, and what is owed on each line of the order."""
    kept = [line for line in order.lines if line.returned < line.quantity]
    covered = [line for line in kept if line.id not in found.excluded]
    on_sale = [line for line in covered if found.available.get(line.id) != 0]
    refusals = {
        "none": not found.policy.days,
        "unpaid": not order.is_paid,
        "window": not in_window(order, found.policy, found.asked_at or found.at),
        "returned": bool(order.lines) and not kept,
        "excluded": bool(kept) and not covered,
        "unavailable": bool(covered) and not on_sale,
    }
    if clause := next((name for name, applies in refusals.items() if applies), None):
        return clause, {}
    if found.gap:
        return "drop", {}
    drops = _drops(order, found)
    total = sum(drops.values()) - refunded_apart(order)
    if total <= 0:
        return "no_drop", {}
    return "drop", spread(total, {name: drop for name, drop in drops.items() if drop > 0})


def spread(total: int, weights: Mapping[str, int]) -> dict[str, int]:
    """Split `total` in proportion to the weights, into shares that add up exactly."""
    whole = sum(weights.values())
    marks = [0, *(total * part // whole for part in accumulate(weights.values()))]
    return {name: marks[n + 1] - marks[n] for n, name in enumerate(weights)}


def _drops(order: Order, found: Repricing) -> dict[str, int]:
    """Return the fall on each line that is kept, covered and on sale."""
    return {
        line.id: _drop(line, found)
        for line in order.lines
        if line.returned < line.quantity
        and line.id not in found.excluded
        and found.available.get(line.id) != 0
    }


def _drop(line: OrderLine, found: Repricing) -> int:
    """Return the fall on the line's kept units, or on as many of them as could be bought today."""
    price, kept = found.prices[line.id], line.quantity - line.returned
    drop = still_paid(line) - price + refund(price, line.quantity, line.returned)
    units = found.available.get(line.id, kept)
    if drop <= 0 or units >= kept:
        return drop
    return max(0, (drop + line.paid_out) * units // kept - line.paid_out)


def _gap(order: Order, shop: Shop) -> str | None:
    amounts = [order.refunded, *(line.paid for line in order.lines)]
    if not order.lines or None in amounts or paid_on(order) is None:
        return "order_incomplete"
    for line in order.lines:
        product = shop.products.get(line.product_id)
        variants = product.variants if product and product.listed else ()
        if not any(line.variant_id in (None, each.id) and each.price > 0 for each in variants):
            return "no_price"
    return None if order.currency == shop.profile.currency else "no_price"


def _pick(line: OrderLine, context: PricingContext) -> SelectedVariant:
    """Return the line's variant, or if it names none the dearest, preferring one in stock."""
    product = context.shop.products[line.product_id]

    def rank(variant: Variant) -> tuple[int, float]:
        stock = context.balances.stock(product.id, variant.id)
        return shelf_price(variant, context.now), float("inf") if stock is None else stock

    variants = (each for each in product.variants if line.variant_id in (None, each.id))
    return SelectedVariant(product, max(variants, key=rank), line.quantity)


def _at_old_price(pick: SelectedVariant, line: OrderLine, order: Order) -> SelectedVariant:
    """Return the line at its ordered price, so that it shifts no discount onto others."""
    if order.quote is None:
        return pick
    then = next(each.unit_price for each in order.quote.lines if each.id == line.id)
    return replace(pick, variant=replace(pick.variant, price=then, sale=None))


def _available(
    order: Order, picks: Mapping[str, SelectedVariant], context: PricingContext
) -> dict[str, int]:
    """Return how many units the buyer could buy today, for each line that has kept more."""
    taken, short = Counter[tuple[str, str | None]](), {}
    for line in order.lines:
        product_id, variant_id = line.product_id, picks[line.id].variant.id
        caps = {
            (product_id, variant_id): context.balances.stock(product_id, variant_id),
            (product_id, None): _purchase_allowance(order, product_id, context),
        }
        kept = line.quantity - line.returned
        left = [cap - taken[name] for name, cap in caps.items() if cap is not None]
        units = max(0, min([kept, *left]))
        taken.update(dict.fromkeys(caps, units))
        if units < kept:
            short[line.id] = units
    return short


def _purchase_allowance(order: Order, product_id: str, context: PricingContext) -> int | None:
    """Return what a purchase limit leaves the buyer, not counting this order against it."""
    limits = [
        offer.rule.units
        for offer in context.offer_index.public(context.shop.products[product_id])
        if isinstance(offer.rule, PurchaseLimitRule)
        and PricingContext.ineligibility(context, offer) is None
    ]
    if not limits:
        return None
    counted = any(limit.product_id == product_id for limit in order.purchase_limits)
    own = sum(line.quantity for line in order.lines if line.product_id == product_id)
    return min(limits) - max(0, context.balances.bought(product_id) - (own if counted else 0))


async def _pricing_context(
    order: Order,
    terms: Terms,
    coupons: Promotions,
    shop: Shop,
    quoting: Quoting,
    now: datetime,
    unsold: bool,
) -> _AsOrdered:
    used = frozenset(offers_used(order) | coupons.by_id.keys())
    held = tuple(offer.id for offer in coupons.offers)
    buyer = Buyer(id=order.buyer_id or "", tags=terms.tags, coupons=held)
    product_ids = [line.product_id for line in order.lines]
    today = await quoting.context(shop, Cart(), buyer, now, also=product_ids)
    usage = Usage() if unsold else today.balances.usage
    usage = usage.model_copy(update={"promotions": Counter(usage.promotions) + terms.claimed})
    balances = today.balances.model_copy(update={"agreements": (), "usage": usage})
    promotions = with_coupons(shop.promotions, coupons)
    book = today.offer_index if promotions is shop.promotions else OfferIndex(promotions)
    return _AsOrdered(shop, book, buyer, balances, now, used, terms.policy.except_promotions)
