"""A reading in the terms of the labels in wordings/, which are model-written and model-labelled."""

import json
import re
from pathlib import Path
from unicodedata import normalize

from shop.model.catalog import Product
from shop.promotions.grammar.parser import parse_offer
from shop.promotions.names import _COUNTED, GoodsNames, gift_units

REFUSED = "refused"


def labelled(name):
    lines = (Path(__file__).parent / "wordings" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def _from(size, measure):
    return {"min_count": size} if measure == "count" else {"min_spend": size / 100}


def _discount(rule, wording):
    if rule.formula:
        amount, count = re.fullmatch(
            r"(\d+) \* count if count >= (\d+) else 0", rule.formula
        ).groups()
        each = {"amount": int(amount) / 100, "per_unit": True}
        return {"kind": "amount_off", "min_count": int(count), **each}
    if rule.kind == "bundle":
        return {"kind": "bundle", "count": rule.n, "price": rule.value / 100}
    if rule.kind == "nth":
        return {"kind": "nth_item", "buy": rule.n - 1, "get": 1, "percent": rule.value / 100}
    if reward := rule.reward:
        value = {"amount" if reward.kind == "off" else reward.kind: reward.value / 100}
        kind = "buy_x_get_y" if wording.rewarded else "nth_item"
        return {"kind": kind, "buy": rule.n, "get": reward.units, **value}
    value = "percent" if rule.kind == "percent" else "amount"
    tiers = [_from(tier.from_, rule.measure) | {value: tier.value / 100} for tier in rule.tiers]
    if len(tiers) > 1:
        return {"kind": "tiers", "tiers": [_given(tier) for tier in tiers]}
    if rule.kind == "every" and tiers[0].get("min_count") == 1:
        return {"kind": "amount_off", "amount": tiers[0]["amount"], "per_unit": True}
    return {"kind": f"{value}_off", **tiers[0], "repeat": rule.kind == "every"}


def _meaning(wording):
    rule = wording.rule
    match rule.kind:
        case "sale":
            return {"kind": "sale_price", "price": rule.price / 100}
        case "instant":
            return {"kind": "percent_off", "percent": rule.rate / 100}
        case "deposit":
            return {
                "kind": "deposit",
                "deposit": rule.deposit / 100,
                "counts_as": rule.credit / 100,
            }
        case "limit":
            return {"kind": "limit", "count": rule.units}
        case "shipping":
            return {"kind": "free_shipping", **_from(rule.threshold, rule.measure)}
        case "gift":
            name = _COUNTED.sub("", normalize("NFKC", rule.gift))
            gift = {"gift": name, "gift_count": gift_units(rule.gift, rule.quantity)}
            return {"kind": "gift", **gift, **_from(rule.threshold, rule.measure)}
    return _discount(rule, wording) | {"cap": (rule.cap or 0) / 100}


def _given(meaning):
    return {
        key: value for key, value in meaning.items() if value and (key, value) != ("gift_count", 1)
    }


def outcome(row):
    """REFUSED, "right", or else the other meaning that the wording was given."""
    try:
        wording = parse_offer(row["text"], row["currency"])
    except ValueError:
        return REFUSED
    catalogue = [Product(id=n, title=n, variants=()) for n in map(row["meaning"].get, "xy") if n]
    if not all(
        map(GoodsNames(catalogue).meanings, filter(None, (wording.bought, wording.rewarded)))
    ):
        return REFUSED
    named = {"code": wording.code, "x": wording.bought, "y": wording.rewarded}
    meaning = _given(_meaning(wording) | named)
    return "right" if meaning == _given(row["meaning"]) else meaning
