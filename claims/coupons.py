"""The coupons that an order used, which count in its repricing whatever becomes of them."""

from shop.model.promotions import Promotions, code_key
from shop.orders import Order


def offers_used(order: Order) -> set[str]:
    """Return the ids of the offers that lowered the order's price, or that it is counted under."""
    applied = order.quote.applied if order.quote else ()
    return {spend.promotion_id for spend in order.spends} | {offer.id for offer in applied}


def coupons_of(order: Order, promotions: Promotions) -> Promotions | None:
    """Return the order's codes and held coupons as `promotions` defines them.

    Return None if it used one that is no longer there.
    """
    used = offers_used(order)
    groups = {group.id for group in promotions.groups}
    retired = (each.offer for each in promotions.retired if each.offer.group in groups)
    known = {offer.id: offer for offer in retired} | promotions.by_id
    coupons = {known[name].id: known[name] for name in used & known.keys() if known[name].private}
    by_code = promotions.by_code | {code_key(o.code): o for o in coupons.values() if o.code}
    unused = {code_key(each.id) for each in order.quote.unused} if order.quote else set()
    typed = [by_code.get(key) for key in sorted({*map(code_key, order.codes)} - unused)]
    renamed = {offer.id: offer for offer in typed if offer and offer.id not in coupons}
    if gone := used - known.keys():
        if order.quote is None:  # its spends are those of its codes that were ours
            lost = len(gone) > len(renamed)
        else:  # what has gone may be a public offer, which rightly counts no more
            lost = None in typed or any(s.held and s.promotion_id in gone for s in order.spends)
        if lost:
            return None
        coupons |= renamed
    offers = tuple(coupons[name] for name in sorted(coupons))
    return Promotions(groups=promotions.groups if offers else (), offers=offers)


def with_coupons(today: Promotions, coupons: Promotions) -> Promotions:
    """Return today's promotions with these coupons put back, each group in its old place."""
    if all(today.by_id.get(offer.id) == offer for offer in coupons.offers):
        return today
    groups, place = list(today.groups), 0
    for group in coupons.groups:
        names = [each.id for each in groups]
        if group.id in names:
            place = names.index(group.id) + 1
        elif any(offer.group == group.id for offer in coupons.offers):
            groups.insert(place, group)
            place += 1
    groups.sort(key=lambda group: group.basis == "remaining")
    others = (offer for offer in today.offers if offer.id not in coupons.by_id)
    return Promotions(groups=tuple(groups), offers=(*others, *coupons.offers))
