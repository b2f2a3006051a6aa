"""A quote's lines, shipping, free shipping, gifts and presale, from the engine's result."""

from collections.abc import Iterator, Sequence

from settlement import Result
from shop.model.cart import Destination
from shop.model.promotions import Discount, FreeShipping, GiftRule, Measure, Offer, labels_of
from shop.model.quote import (
    Gift,
    Presale,
    QuoteLine,
    ShippingOffer,
    ShippingStatus,
    UnservedRegion,
    UnusedOffer,
)
from shop.model.shipping import ShippingTable
from shop.promotions.unit_prices import PricedItem
from shop.quoting.context import EligibleOffers


def quote_lines(items: Sequence[PricedItem], result: Result) -> tuple[QuoteLine, ...]:
    settled = {line.id: line for line in result.lines}
    lines = []
    for item in items:
        product, variant, line = item.pick.product, item.pick.variant, item.line
        base = settled[line.id].base
        bonus = 0 if line.deposit_credit is None else line.deposit_credit - line.deposit
        lines.append(
            QuoteLine(
                id=line.id,
                product_id=product.id,
                variant_id=variant.id,
                sku=variant.sku,
                title=product.title,
                variant=variant.name,
                quantity=line.quantity,
                unit_price=line.unit_price,
                regular_price=variant.price if line.unit_price < variant.price else None,
                instant_off=(line.unit_price - bonus) * line.quantity - base,
                deposit=line.deposit * line.quantity,
                deposit_bonus=bonus * line.quantity,
                base=base,
                paid=settled[line.id].paid,
            )
        )
    return tuple(lines)


def shipping_of(
    table: ShippingTable, destination: Destination | None, lines: Sequence[QuoteLine]
) -> tuple[int, ShippingStatus]:
    """A fee joins the total only when it is the same wherever the parcel could be going."""
    goods = sum(line.base for line in lines)
    paid = sum(line.paid for line in lines)
    fees = {rate.fee_for(goods, paid) for rate in table.rates_for(destination)}
    if not fees:
        place = destination or Destination()
        raise UnservedRegion(place.city or place.province or place.country or "")
    if len(fees) > 1 or table.has_unknown_province(destination, goods):
        return 0, "needs_destination"
    [fee] = fees
    return (0, "at_checkout") if fee is None else (fee, "included")


def free_shipping_of(
    items: Sequence[PricedItem],
    lines: Sequence[QuoteLine],
    open_offers: dict[str, Offer],
    due: int | None,
) -> tuple[ShippingOffer | None, list[UnusedOffer]]:
    """The offer that waives the fee `due`, and the others. None is a fee not yet known.

    A buyer spends no limited offer where shipping is free without it.
    """
    used, unused = None, []
    rules = [(o, o.rule) for o in open_offers.values() if isinstance(o.rule, FreeShipping)]
    for offer, rule in sorted(rules, key=lambda pair: _scarcity(pair[0])):
        short_by = rule.threshold - covered(offer, items, lines, rule.measure)
        if used or due == 0:
            unused.append(UnusedOffer(id=offer.id, name=offer.name, reason="beaten"))
        elif any(offer.excluded.labels & labels_of(item.pick.product) for item in items):
            unused.append(UnusedOffer(id=offer.id, name=offer.name, reason="out_of_scope"))
        elif short_by > 0:
            unused.append(_short(offer, short_by, rule.measure))
        else:
            used = ShippingOffer(id=offer.id, name=offer.name, waived=due)
    if used:
        unused = [UnusedOffer(id=each.id, name=each.name, reason="beaten") for each in unused]
    return used, unused


def _scarcity(offer: Offer) -> tuple[bool, bool, bool]:
    return offer.held or offer.per_buyer is not None, offer.total is not None, offer.private


def presale_of(
    items: Sequence[PricedItem], lines: Sequence[QuoteLine], total: int
) -> Presale | None:
    """With several presales in one cart, the window is the part that they share."""
    presales = [(i.presale, line) for i, line in zip(items, lines, strict=True) if i.presale]
    if not presales:
        return None
    balance = sum(line.paid - line.deposit for _, line in presales)
    return Presale(
        deposit=sum(line.deposit for _, line in presales),
        due_now=total - balance,
        balance=balance,
        balance_from=max((p.balance_from for p, _ in presales if p.balance_from), default=None),
        balance_until=min((p.balance_until for p, _ in presales if p.balance_until), default=None),
    )


def covered(
    offer: Offer, items: Sequence[PricedItem], lines: Sequence[QuoteLine], by: Measure
) -> int:
    """The base sum, or the number of units, that an open offer covers."""
    inside = [line for i, line in zip(items, lines, strict=True) if offer.id in i.line.tags]
    return sum(line.base if by == "amount" else line.quantity for line in inside)


def gifts_of(
    items: Sequence[PricedItem], lines: Sequence[QuoteLine], open_offers: dict[str, Offer]
) -> tuple[tuple[Gift, ...], list[UnusedOffer]]:
    """Those earned, and those still short of their threshold."""
    earned, unearned = [], []
    for offer in open_offers.values():
        if not isinstance(rule := offer.rule, GiftRule):
            continue
        if (short_by := rule.threshold - covered(offer, items, lines, rule.measure)) > 0:
            unearned.append(_short(offer, short_by, rule.measure))
        else:
            gift = Gift(
                promotion_id=offer.id, name=rule.gift, quantity=rule.quantity, until=offer.ends_at
            )
            earned.append(gift)
    return tuple(earned), unearned


def unused_of(result: Result, eligible: EligibleOffers) -> Iterator[UnusedOffer]:
    for unused in result.unused:
        if (offer := eligible.open.get(unused.id)) is None:
            continue  # a bargain that an exclusive promotion has beaten
        if unused.short_by is not None and isinstance(offer.rule, Discount):
            yield _short(offer, unused.short_by, "count" if offer.rule.n else offer.rule.measure)
        else:
            yield UnusedOffer(id=offer.id, name=offer.name, reason=unused.reason)
    for ineligible in eligible.ineligible:
        yield UnusedOffer(**ineligible._asdict())


def _short(offer: Offer, short_by: int, measure: Measure) -> UnusedOffer:
    return UnusedOffer(
        id=offer.id, name=offer.name, reason="below_threshold", short_by=short_by, measure=measure
    )
