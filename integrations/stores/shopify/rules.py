"""Shopify's discount codes, shipping zones and policies. Each needs a scope of its own."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from functools import partial

from integrations.stores.address import State
from integrations.stores.http_client import Json
from integrations.stores.platform import Storefront, minor
from integrations.stores.rules import coupons
from integrations.stores.rules.policies import articles_from
from integrations.stores.rules.zones import (
    UNSERVED,
    Inexact,
    Zone,
    ZoneTerms,
    rates_from,
    region_of,
)
from integrations.stores.shopify.admin import Admin, next_cursor, number
from language.places.subdivisions import subdivisions
from shop.model.catalog import Product
from shop.model.promotions import Offer, Scope
from shop.model.regions import Region, path_of
from shop.model.store_rules import LeftOut, StoreRules

_MAX_DISCOUNTS = 200  # ten pages
_UNINHABITED = ("US", "UM")
_AT_LEAST = "GREATER_THAN_OR_EQUAL_TO"


async def read_rules(
    admin: Admin, scopes: set[str], front: Storefront, products: Mapping[str, Product]
) -> StoreRules:
    parts = [
        await _discounts(admin, front, products)
        if "read_discounts" in scopes
        else _unread(LeftOut(kind="code", name="", reason="read_discounts")),
        await _zones(admin, front)
        if "read_shipping" in scopes
        else _unread(LeftOut(kind="zone", name="", reason="read_shipping")),
        await _policies(admin)
        if "read_legal_policies" in scopes
        else _unread(LeftOut(kind="policy", name="", reason="read_legal_policies")),
    ]
    return StoreRules(
        offers=parts[0].offers,
        codes=parts[0].codes,
        rates=parts[1].rates,
        articles=parts[2].articles,
        left_out=tuple(each for part in parts for each in part.left_out),
        tax_included=front.tax_included,
    )


def _unread(why: LeftOut) -> StoreRules:
    return StoreRules(left_out=(why,))


async def _policies(admin: Admin) -> StoreRules:
    pages = (await admin.run("Policies"))["shop"]["shopPolicies"]
    read = (articles_from(each["title"], each["body"], each["url"]) for each in pages)
    return StoreRules(articles=tuple(article for page in read for article in page))


async def _discounts(
    admin: Admin, front: Storefront, products: Mapping[str, Product]
) -> StoreRules:
    nodes: list[Json] = []
    cursor = None
    while len(nodes) < _MAX_DISCOUNTS:
        page = (await admin.run("Discounts", after=cursor))["discountNodes"]
        nodes += (each["discount"] for each in page["nodes"])
        if (cursor := next_cursor(page)) is None:
            break
    left_out = [LeftOut(kind="code", name="", reason="too_many")] if cursor else []
    readers = []
    for node in nodes:
        if len(codes := node.get("codes", {}).get("nodes", ())) == 1:
            readers.append((codes[0]["code"], partial(_offer, node, front.currency)))
        else:
            automatic = "Automatic" in node["__typename"]
            reason = "automatic" if automatic else "many_codes" if codes else "kind"
            left_out.append(LeftOut(kind="code", name=node.get("title", ""), reason=reason))
    offers, inexact = coupons.offers_from(readers, products)
    known = tuple(code for code, _ in readers)
    return StoreRules(offers=tuple(offers), codes=known, left_out=(*inexact, *left_out))


def _offer(node: Json, currency: str) -> Offer:
    gets, minimum = node["customerGets"], node["minimumRequirement"] or {}
    if node["context"]["__typename"] != "DiscountBuyerSelectionAll":
        raise Inexact("buyers")
    if not gets["appliesOnOneTimePurchase"]:
        raise Inexact("kind")
    value, units = gets["value"], int(minimum.get("greaterThanOrEqualToQuantity", 0))
    spend = minor(minimum.get("greaterThanOrEqualToSubtotal", {}).get("amount"), currency)
    least, measure = (units, "count") if units else (spend, "amount")
    if "percentage" in value:
        rule = coupons.percent_off(Decimal(value["percentage"]) * 100, least, measure=measure)
    elif "amount" not in value or (value["appliesOnEachItem"] and least):
        raise Inexact("kind")
    elif value["appliesOnEachItem"]:
        rule = coupons.off_each_item(minor(value["amount"]["amount"], currency))
    else:
        rule = coupons.amount_off(
            minor(value["amount"]["amount"], currency), least, measure=measure
        )
    limited = node["usageLimit"] or node["appliesOncePerCustomer"]
    return coupons.coupon(
        node["codes"]["nodes"][0]["code"],
        rule,
        node["usageLimit"],
        node["asyncUsageCount"],
        scope=_scope(gets["items"]),
        starts_at=datetime.fromisoformat(node["startsAt"]),
        ends_at=node["endsAt"] and datetime.fromisoformat(node["endsAt"]),
        per_buyer=1 if node["appliesOncePerCustomer"] else None,
        # Shopify applies a limited code itself, and would take it off what our offers leave.
        exclusive=bool(limited) or not all(node["combinesWith"].values()),
    )


def _scope(items: Json) -> Scope:
    if items["__typename"] == "AllDiscountItems":
        return Scope()
    if items["__typename"] != "DiscountProducts":
        raise Inexact("collections")
    if items["productVariants"]["nodes"] or not items["products"]["nodes"]:
        raise Inexact("variations")
    if next_cursor(items["products"]):
        raise Inexact("many_products")
    return Scope(products=tuple(map(number, items["products"]["nodes"])))


async def _zones(admin: Admin, front: Storefront) -> StoreRules:
    data = await admin.run("Profiles")
    profiles = data["deliveryProfiles"]["nodes"]
    groups = [group for each in profiles for group in each["profileLocationGroups"]]
    if len(profiles) > 1 or len(groups) > 1 or data["shop"]["features"]["marketDrivenShipping"]:
        return _unread(LeftOut(kind="zone", name="", reason="profiles"))
    zones: list[Zone] = []
    cursor = None
    while groups:
        profile = (await admin.run("Zones", id=profiles[0]["id"], after=cursor))["deliveryProfile"]
        page = profile["profileLocationGroups"][0]["locationGroupZones"]
        zones += (_zone(each, front.currency) for each in page["nodes"])
        if (cursor := next_cursor(page)) is None:
            break
    # The rest of the world comes last, and a zone whose places are in doubt first.
    zones.sort(key=lambda zone: (() in zone.regions, not isinstance(zone.terms, Inexact)))
    rates, left_out = rates_from(zones, front)
    return StoreRules(rates=tuple(rates), left_out=tuple(left_out))


def _zone(node: Json, currency: str) -> Zone:
    name, countries = node["zone"]["name"], node["zone"]["countries"]
    try:
        regions = [region for each in countries for region in _regions(each)]
        return Zone(name, regions, _terms(node["methodDefinitions"], currency))
    except Inexact as cause:
        codes = (each["code"]["countryCode"] for each in countries)
        return Zone(name, [(code,) if code else () for code in codes], cause)


def _regions(country: Json) -> list[Region]:
    """Shopify lists a whole country's provinces one by one, and some that ISO does not know."""
    if not (code := country["code"]["countryCode"]):
        return [()]
    regions = []
    for each in country["provinces"]:
        with suppress(Inexact):
            regions.append(region_of(code, State(each["code"], each["name"])))
    listed = {path_of(*region) for region in regions}
    every = {path_of(code, each.code) for each in subdivisions(code)}
    widest = (path for path in every if path[:-1] == path_of(code) and path != _UNINHABITED)
    if not country["provinces"] or all(path in listed for path in widest):
        return [(code,)]
    if code != "US" and len(regions) < len(country["provinces"]):  # there, forces' addresses
        raise Inexact("unknown_state")
    return regions


def _terms(methods: Json, currency: str) -> ZoneTerms:
    """Return the terms of a zone's cheapest delivery, if that is flat, or free from some total."""
    bands = [_band(each, currency) for each in methods["nodes"] if each["active"]]
    if next_cursor(methods):
        raise Inexact("not_flat")
    if not bands:
        return UNSERVED
    edges = {
        0,
        *(low for low, _, _ in bands),
        *(high + 1 for _, high, _ in bands if high is not None),
    }
    steps: list[tuple[int, int | None]] = []
    for total in sorted(edges):
        fees = (fee for low, high, fee in bands if low <= total and (high is None or total <= high))
        if (fee := min(fees, default=None)) is None or not steps or steps[-1][1] != fee:
            steps.append((total, fee))
    match steps:
        case [(_, int(fee))]:
            return ZoneTerms(fee)
        case [(_, int(fee)), (free_from, 0)]:
            return ZoneTerms(fee, free_from, after_discounts=True)
    raise Inexact("not_flat")


def _band(method: Json, currency: str) -> tuple[int, int | None, int]:
    """Return the least and greatest total of an order that a rate is for, and its fee."""
    price, conditions = method["rateProvider"].get("price"), method["methodConditions"]
    by_price = all(each["field"] == "TOTAL_PRICE" for each in conditions)
    if price is None or price["currencyCode"] != currency or not by_price:
        raise Inexact("not_flat")
    bounds = {
        each["operator"] == _AT_LEAST: minor(each["conditionCriteria"]["amount"], currency)
        for each in conditions
    }
    return bounds.get(True, 0), bounds.get(False), minor(price["amount"], currency)
