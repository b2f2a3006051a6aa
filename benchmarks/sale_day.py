"""Synthetic sale-day carts, as settlement documents."""

import random
from typing import Any

Json = dict[str, Any]
YUAN = 100


def sale_day_cart(seed: int, lines: int, promotions: int, *, tangled: bool = False) -> Json:
    """A seller per four lines, each with an activity layer and a coupon layer; a cross-shop
    offer; overlapping category coupons; a member rate; a red packet.

    In a `tangled` cart the member rate covers only some sellers and a fifth of the lines are
    presales with a deposit of up to 70%, so that no layer can be decided alone.
    """
    rng = random.Random(seed)
    sellers = [f"seller-{number}" for number in range(lines // 4)]
    categories = [f"category-{number}" for number in range(4 + lines // 12)]
    shared = [
        _tiered("cross-shop", "cross-shop", "every", [(300, 50 * YUAN)], _most(rng, sellers)),
        _tiered(
            "member", "member", "percent", [(0, 500)], _most(rng, sellers) if tangled else None
        ),
        _tiered("red-packet", "red-packet", "off", [(0, rng.randint(5, 30) * YUAN)], None),
    ]
    shared += [_category_coupon(rng, number, categories) for number in range(promotions // 5)]
    own = [
        (_activity, _shop_coupon)[number // len(sellers) % 2](
            rng, number, sellers[number % len(sellers)]
        )
        for number in range(promotions - len(shared))
    ]
    return {
        "currency": "CNY",
        "lines": [
            _line(rng, number, [sellers[number // 4], rng.choice(categories)], tangled)
            for number in range(lines)
        ],
        "layers": [
            *({"id": f"{seller}-activity"} for seller in sellers),
            *({"id": f"{seller}-coupon", "limit": 1} for seller in sellers),
            {"id": "cross-shop"},
            {"id": "category"},
            {"id": "member", "basis": "remaining"},
            {"id": "red-packet", "basis": "remaining"},
        ],
        "promotions": shared + own,
    }


def _line(rng: random.Random, number: int, tags: list[str], tangled: bool) -> Json:
    price = rng.randint(19 * YUAN, 499 * YUAN)
    deposit = price * rng.randint(10, 70) // 100 if tangled and rng.random() < 0.2 else 0
    return {
        "id": f"line-{number:03}",
        "unit_price": price,
        "quantity": rng.choice([1, 1, 1, 2, 3]),
        "tags": [*tags, f"{tags[0]}-item-{number % 4}"],
        "deposit": deposit,
    }


def _most(rng: random.Random, sellers: list[str]) -> list[str]:
    return rng.sample(sellers, len(sellers) * 4 // 5)


def _tiered(
    name: str, layer: str, kind: str, tiers: list[tuple[int, int]], scope: list[str] | None
) -> Json:
    steps = [{"from": yuan * YUAN, "value": value} for yuan, value in tiers]
    return {"id": name, "layer": layer, "kind": kind, "tiers": steps, "scope": scope}


def _activity(rng: random.Random, number: int, seller: str) -> Json:
    scope = [f"{seller}-item-{item}" for item in rng.sample(range(4), rng.randint(2, 4))]
    start = rng.choice([100, 200, 300, 500])
    kind, tiers = rng.choice(
        [
            ("off", [(start, start * 10), (2 * start, start * 25)]),
            ("every", [(start, start * rng.choice([8, 10, 15]))]),
            ("percent", [(start, rng.choice([500, 1000, 1500]))]),
        ]
    )
    return _tiered(f"activity-{number}", f"{seller}-activity", kind, tiers, scope)


def _shop_coupon(rng: random.Random, number: int, seller: str) -> Json:
    start = rng.choice([99, 199, 399, 699])
    tiers = [(start, start * rng.randint(5, 12) // 100 * YUAN)]
    return _tiered(f"coupon-{number}", f"{seller}-coupon", "off", tiers, [seller])


def _category_coupon(rng: random.Random, number: int, categories: list[str]) -> Json:
    start = rng.choice([300, 500, 1000, 2000, 3000])
    tiers = [(start, start * rng.randint(5, 12))]
    scope = rng.sample(categories, rng.randint(1, 3))
    return _tiered(f"category-{number}", "category", "off", tiers, scope)
