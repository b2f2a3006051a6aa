"""WooCommerce's coupons, shipping zones and policy pages."""

import asyncio
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from functools import partial
from html import unescape

from integrations.stores.address import State
from integrations.stores.http_client import Json
from integrations.stores.platform import PlatformDown, PlatformRefused, Storefront, minor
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
from integrations.stores.woocommerce.mapping import moment
from integrations.stores.woocommerce.rest import PAGE_SIZE, Rest
from integrations.stores.woocommerce.settings import StoreSettings
from language.normal import normal
from shop.model.catalog import Product
from shop.model.knowledge import Article
from shop.model.promotions import Offer, Scope
from shop.model.regions import Region
from shop.model.store_rules import LeftOut, StoreRules

PICKUP = ("local_pickup", "pickup_location")
_POLICY = re.compile(
    r"\b(refunds?|returns?|exchanges?|shipping|delivery|warranty|guarantee|privacy|terms|faqs?"
    r"|polic(y|ies))\b|退换|退货|退款|配送|运费|售后|保修|隐私|条款|常见问题|政策",
    re.I,
)
_MAX_POLICIES = 20
_CONDITIONS = {
    "email_restrictions": "buyers",
    "limit_usage_to_x_items": "item_limit",
    "exclude_sale_items": "sale_items",
    "free_shipping": "free_shipping",
}


async def read_rules(
    rest: Rest, settings: StoreSettings, front: Storefront, products: Mapping[str, Product]
) -> StoreRules:
    told = await settings.values("general")
    if told["calc_taxes"] == "yes":
        told |= await settings.values("tax")
    reader = _Reader(rest, settings, front, products, told)
    (offers, bad_codes, codes), zones, (articles, bad_pages) = await asyncio.gather(
        reader.coupons(), reader.zones(), reader.policies()
    )
    rates, bad_zones = rates_from(zones, front)
    return StoreRules(
        offers=tuple(offers),
        rates=tuple(rates),
        articles=tuple(articles),
        left_out=(*bad_codes, *bad_zones, *bad_pages),
        codes=tuple(codes),
        tax_included=front.tax_included,
    )


@dataclass
class _Reader:
    rest: Rest
    settings: StoreSettings
    front: Storefront
    products: Mapping[str, Product]
    told: Json

    async def coupons(self) -> tuple[list[Offer], list[LeftOut], list[str]]:
        if self.told.get("enable_coupons") == "no":
            return [], [], []
        pages = coupons.MAX_COUPONS // PAGE_SIZE
        nodes = await self.rest.all("coupons", pages, orderby="id", order="desc")
        live = [each for each in nodes if each["status"] == "publish"]
        named = ("product_categories", "excluded_product_categories")
        scoped = any(each[name] for each in live for name in named)
        paths = await self.settings.categories() if scoped else {}
        now = datetime.now(UTC)
        running = (each for each in live if (moment(each["date_expires_gmt"]) or now) >= now)
        readers = ((unescape(each["code"]), partial(self._offer, each, paths)) for each in running)
        offers, left_out = coupons.offers_from(readers, self.products)
        if len(nodes) >= coupons.MAX_COUPONS:
            left_out.append(LeftOut(kind="code", name="", reason="too_many"))
        return offers, left_out, [unescape(each["code"]) for each in live]

    def _offer(self, node: Json, paths: dict[int, str]) -> Offer:
        if reason := next((why for name, why in _CONDITIONS.items() if node[name]), None):
            raise Inexact(reason)
        if self._amount(node["maximum_amount"]):
            raise Inexact("maximum")
        kind, least = node["discount_type"], self._threshold(node["minimum_amount"])
        scope = self._scope(node["product_ids"], node["product_categories"], paths)
        excluded = self._scope(
            node["excluded_product_ids"], node["excluded_product_categories"], paths
        )
        # Its minimum, and a fixed_cart's goods, are conditions on the whole cart.
        on_whole_cart = (least or kind == "fixed_cart") and (scope.labels or excluded.labels)
        if on_whole_cart or (scope.products and scope.categories):
            raise Inexact("whole_cart")
        if kind == "percent" and self.front.unit > 1:
            raise Inexact("rounding")
        if kind == "percent":
            rule = coupons.percent_off(Decimal(node["amount"]), least, half_down=True)
        elif kind == "fixed_cart":
            rule = coupons.amount_off(self._amount(node["amount"]), least)
        elif kind == "fixed_product" and not least:
            rule = coupons.off_each_item(self._amount(node["amount"]))
        else:
            raise Inexact("whole_cart" if kind == "fixed_product" else "kind")
        return coupons.coupon(
            unescape(node["code"]),
            rule,
            node["usage_limit"],
            node["usage_count"],
            scope=scope,
            excluded=excluded,
            ends_at=moment(node["date_expires_gmt"]),
            per_buyer=node["usage_limit_per_user"] or None,
        )

    def _scope(self, ids: list[int], terms: list[int], paths: dict[int, str]) -> Scope:
        """An offer names a category, so that name must be no other category's."""
        if any(str(each) not in self.products for each in ids):
            raise Inexact("variations")
        names = {term: path.rpartition(">")[2].strip() for term, path in paths.items()}
        times = Counter(map(normal, names.values()))
        if any(each not in names or times[normal(names[each])] > 1 for each in terms):
            raise Inexact("categories")
        return Scope(products=tuple(map(str, ids)), categories=tuple(names[t] for t in terms))

    def _amount(self, written: str) -> int:
        return minor(written, self.front.currency)

    def _threshold(self, written: str) -> int:
        """A threshold is tested on the cart as it is displayed, which must be as prices are."""
        shown_with_tax = self.told.get("tax_display_cart", "incl") == "incl"
        if (least := self._amount(written)) and shown_with_tax != self.front.tax_included:
            raise Inexact("tax_threshold")
        return least

    async def zones(self) -> list[Zone]:
        if self.told.get("ship_to_countries") == "disabled":
            return []
        nodes = await self.rest.all("shipping/zones")
        nodes.sort(key=lambda each: (each["id"] == 0, each["order"], each["id"]))
        read = await asyncio.gather(*map(self._zone, nodes))
        return [zone for zone, _ in read] if any(has_methods for _, has_methods in read) else []

    async def _zone(self, node: Json) -> tuple[Zone, bool]:
        path, name = f"shipping/zones/{node['id']}", unescape(node["name"])
        places = await self.rest.all(f"{path}/locations") if node["id"] else []
        methods = [each for each in await self.rest.all(f"{path}/methods") if each["enabled"]]
        regions: list[Region] = []
        terms: ZoneTerms | Inexact
        try:
            terms = self._terms([each for each in methods if each["method_id"] not in PICKUP])
        except Inexact as cause:
            terms = cause
        for place in places:
            country = place["code"].partition(":")[0]
            try:
                regions += await self._regions(place)
            except Inexact as cause:
                regions += [(country,)] if place["type"] == "state" else []
                terms = cause
        return Zone(name, regions or [()], terms), bool(methods)

    async def _regions(self, place: Json) -> list[Region]:
        code = place["code"]
        if place["type"] == "country":
            return [(code,)]
        if place["type"] == "continent":
            continent = await self.rest.get(f"data/continents/{code}") or {"countries": []}
            return [(each["code"],) for each in continent["countries"]]
        if place["type"] != "state":
            raise Inexact("postcodes")
        country, _, state = code.partition(":")
        known = {each.code: each for each in await self.settings.states(country)}
        return [region_of(country, known.get(state, State(state, state)))]

    def _terms(self, methods: list[Json]) -> ZoneTerms:
        """Return the terms of a zone's cheapest delivery."""
        fees, thresholds = [], []
        for method in methods:
            if method["method_id"] not in ("flat_rate", "free_shipping"):
                raise Inexact("not_flat")
            told = {name: each["value"] for name, each in method["settings"].items()}
            if method["method_id"] == "flat_rate":
                fees.append(self._flat_fee(told))
            elif told["requires"] in ("min_amount", "either"):
                after_discounts = told.get("ignore_discounts") != "yes"
                thresholds.append((self._threshold(_number(told["min_amount"])), after_discounts))
            elif not told["requires"]:
                return ZoneTerms(0)
        if not thresholds:
            return ZoneTerms(min(fees)) if fees else UNSERVED
        if not fees or len({after_discounts for _, after_discounts in thresholds}) > 1:
            raise Inexact("not_flat")
        return ZoneTerms(min(fees), *min(thresholds))

    def _flat_fee(self, told: Json) -> int:
        if any(value for name, value in told.items() if "class_cost" in name):
            raise Inexact("not_flat")
        fee = self._amount(_number(told["cost"]))
        taxed = self.told["calc_taxes"] == "yes" and told.get("tax_status") != "none"
        if fee and taxed and self.front.tax_included:
            raise Inexact("tax_on_top")
        return fee

    async def policies(self) -> tuple[list[Article], list[LeftOut]]:
        """Read the public pages that are named as policies are. No setting says which they are."""
        try:
            pages = await self.rest.public("pages", _fields="id,slug,title")
            named = (p for p in pages if _POLICY.search(f"{p['slug']} {p['title']['rendered']}"))
            ids = ",".join([str(each["id"]) for each in named][:_MAX_POLICIES])
            fields = "link,title,content"
            pages = await self.rest.public("pages", include=ids, _fields=fields) if ids else []
        except (PlatformDown, PlatformRefused) as error:
            if isinstance(error, PlatformDown) and error.unsure:
                raise
            return [], [LeftOut(kind="policy", name="", reason="pages_closed")]
        return [
            article
            for each in pages
            for article in articles_from(
                each["title"]["rendered"], each["content"]["rendered"], each["link"]
            )
        ], []


def _number(written: str) -> str:
    """Return a plain amount, which may have a decimal comma. Refuse a formula."""
    if not re.fullmatch(r"(\d+([.,]\d{1,2})?)?", written := str(written).strip()):
        raise Inexact("not_flat")
    return written.replace(",", ".")
