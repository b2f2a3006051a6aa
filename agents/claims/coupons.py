"""The coupons that an order used, which count in its repricing whatever becomes of them."""

from shop.orders import Order
from shop.promotions.offers import Promotions, code_key


def offers_used(order: Order) -> set[str]:
    """Return the ids of the offers that lowered the order's price, or that it is counted under."""
    applied = order.quote.applied if order.quote else ()
    return {spend.promotion_id for spend in order.spends} | {offer.id for offer in applied}


def coupons_of(order: Order, promotions: Promotions) -> Promotions | None:
    """Return the order's codes and held coupons as `promotions` defines them.

    Return None if it used one that is no longer there.
    """
    unused = {code_key(each.id) for each in order.quote.unused} if order.quote else set()
    typed = [promotions.by_code.get(key) for key in {*map(code_key, order.codes)} - unused]
    gone = offers_used(order) - promotions.by_id.keys()
    if order.quote is None:  # its spends are those of its codes that were ours
        lost = len(gone) > sum(1 for each in typed if each and each.id not in offers_used(order))
    else:
        held = any(spend.held and spend.promotion_id in gone for spend in order.spends)
        lost = held or (bool(gone) and None in typed)
    if lost:
        return None
    ids = offers_used(order) | {offer.id for offer in typed if offer}
    offers = tuple(offer for offer in promotions.offers if offer.private and offer.id in ids)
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
    offers = (today.by_id | coupons.by_id).values()
    return Promotions(groups=tuple(groups), offers=tuple(offers))
