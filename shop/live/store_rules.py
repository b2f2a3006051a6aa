"""Lays a connected store's rules over the shop's own. Wherever both speak, the shop's own win."""

from language.normal import normal
from settlement import Layer
from shop.model.promotions import Offer, Promotions, code_key
from shop.model.shipping import ShippingTable
from shop.model.shop import Shop
from shop.model.store_rules import LeftOut, StoreRules
from shop.promotions.identity import all_offers

_DECISION = ("imported", "decided_at")


def latest(filed: StoreRules, synced: StoreRules | None) -> StoreRules:
    """Return the rules last read from the store, with the merchant's later decision on them."""
    if synced is None:
        return filed
    kept = {"catalog_read_at": filed.catalog_read_at}
    if filed.decided_at and (synced.decided_at is None or synced.decided_at < filed.decided_at):
        return synced.model_copy(update=kept | {name: getattr(filed, name) for name in _DECISION})
    return synced.model_copy(update=kept)


def carried_over(shop: Shop, rules: StoreRules) -> StoreRules:
    """Return the rules without those for which the shop has its own, which are left out."""
    own = all_offers(shop.promotions)
    codes = {code_key(offer.code) for offer in own if offer.code}
    ids = {name for offer in own for name in (offer.id, *offer.aliases)}
    regions = {rate.path for rate in shop.shipping.rates if shop.shipping != ShippingTable()}
    headings = {normal(article.questions[0]) for article in shop.articles if article.questions}
    offers, rates, articles, beaten = [], [], [], []
    for offer in rules.offers:
        if code_key(offer.code or "") in codes:
            beaten.append(LeftOut(kind="code", name=offer.code or "", reason="in_folder"))
        else:
            offers.append(_as_coupon(offer, shop.promotions, offer.id in ids))
    for rate in rules.rates:
        if not any(rate.path[:n] in regions for n in range(len(rate.path) + 1)):
            rates.append(rate)
        elif rate.fee is not None:
            beaten.append(LeftOut(kind="zone", name=rate.zone, reason="in_folder"))
    for article in rules.articles:
        if normal(article.questions[0]) in headings:
            beaten.append(LeftOut(kind="policy", name=article.questions[0], reason="in_folder"))
        else:
            articles.append(article)
    kept = {"offers": tuple(offers), "rates": tuple(rates), "articles": tuple(articles)}
    left_out = tuple(dict.fromkeys((*rules.left_out, *beaten)))
    return rules.model_copy(update=kept | {"left_out": left_out})


def with_store_rules(shop: Shop, synced: StoreRules | None) -> Shop:
    """Return the shop as it is served."""
    if (rules := latest(shop.store, synced)) == StoreRules():
        return shop
    rules = carried_over(shop, rules)
    updates: dict[str, object] = {"store": rules}
    if synced and synced.tax_included is not None:
        updates["profile"] = shop.profile.model_copy(update={"tax_included": synced.tax_included})
    if rules.imported:
        own = () if shop.shipping == ShippingTable() else shop.shipping.rates
        if rules.rates:
            updates["shipping"] = ShippingTable(rates=(*own, *rules.rates))
        updates["promotions"] = _with_coupons(shop.promotions, rules.offers)
        updates["articles"] = (*shop.articles, *rules.articles)
    return shop.model_copy(update=updates)


def _as_coupon(offer: Offer, own: Promotions, id_is_taken: bool) -> Offer:
    """Return the offer in the shop's group for codes, unless that works on what remains."""
    apart = any(each.id == "coupon" and each.basis == "remaining" for each in own.groups)
    offer_id = f"store:{offer.id}" if id_is_taken else offer.id
    return offer.model_copy(update={"id": offer_id, "group": "store" if apart else "coupon"})


def _with_coupons(own: Promotions, coupons: tuple[Offer, ...]) -> Promotions:
    lacking = {offer.group for offer in coupons} - {each.id for each in own.groups}
    groups = (*own.groups, *(Layer(id=name, limit=1) for name in lacking))
    return Promotions(
        groups=tuple(sorted(groups, key=lambda layer: layer.basis == "remaining")),
        offers=(*own.offers, *coupons),
        paused=own.paused,
        retired=own.retired,
    )
