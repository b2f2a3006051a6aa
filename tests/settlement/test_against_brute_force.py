"""Seeded random carts, made to collide: few tags, deep discounts, floors and odd fen."""

import random

import pytest

from settlement import settle
from tests.settlement import brute_force

TAGS = "abcd"
FORMULAS = (
    "min(amount // 10, 50 * count) if count >= 3 else 0",
    "amount // 3 if count == 1 else 0",
    "amount % 97 - 20",
    "amount // (count - 2)",
)


def random_line(rng, name, scale):
    price = rng.choice([rng.randint(0, scale), scale // 2])
    deposit = rng.choice([0, 0, 0, rng.randint(0, price)])
    return {
        "id": name,
        "unit_price": price,
        "quantity": rng.choice([1, 1, 2, 3]),
        "tags": rng.sample(TAGS, rng.randint(1, 2)),
        "instant_off_bp": 0 if deposit else rng.choice([0, 0, 0, 1200]),
        "deposit": deposit,
        "deposit_credit": min(price, deposit + rng.randint(0, deposit // 2)),
    }


def random_reward(rng, scale):
    kind = rng.choice(["percent", "off", "price"])
    value = rng.randint(0, 10000 if kind == "percent" else scale // 2)
    sides = {side: rng.sample(TAGS, 2) for side in ("scope", "earned_by") if rng.random() < 0.8}
    return {"kind": kind, "value": value, "units": rng.choice([1, 1, 2]), **sides}


def random_terms(rng, kind, scale):
    if kind == "buy_get":
        return {"n": rng.randint(1, 3), "reward": random_reward(rng, scale)}
    if kind == "formula":
        return {"formula": rng.choice(FORMULAS)}
    if kind in ("nth", "bundle"):
        return {"n": rng.randint(1, 3), "value": rng.randint(0, 10000 if kind == "nth" else scale)}
    measure = rng.choice(["amount", "amount", "count"])
    starts = range(kind == "every", 4 if measure == "count" else scale)
    most = rng.choice([1500, 10000] if kind == "percent" else [scale // 5, scale])
    tiers = [
        {"from": start, "value": rng.randint(0, most)}
        for start in rng.sample(starts, 1 if kind == "every" else rng.randint(1, 2))
    ]
    return {"measure": measure, "tiers": tiers}


def random_promotion(rng, name, layer, scale):
    kinds = ["off", "percent"]
    if layer["basis"] == "base":
        kinds += ["off", "every", "nth", "bundle", "buy_get", "formula"]
    kind = rng.choice(kinds)
    options = [
        (0.7, "scope", rng.sample(TAGS, rng.randint(1, 2))),
        (0.1, "except", rng.sample(TAGS, 1)),
        (0.2, "cap", rng.randint(0, scale // 2)),
        (0.1, "requires", [rng.choice(["vip", "staff"])]),
        (0.05, "exclusive", True),
    ]
    chosen = {field: value for chance, field, value in options if rng.random() < chance}
    return (
        {"id": name, "layer": layer["id"], "kind": kind} | chosen | random_terms(rng, kind, scale)
    )


def random_document(rng):
    scale = rng.choice([12, 300, 50000])
    limits = [{}, {}, {"limit": 1}, {"limit": 2}]
    layers = [
        {"id": f"b{i}", "basis": "base"} | rng.choice(limits) for i in range(rng.randint(1, 3))
    ]
    layers += [{"id": f"r{i}", "basis": "remaining"} for i in range(rng.randint(0, 3))]
    promotions = [
        random_promotion(rng, f"p{i}", rng.choice(layers), scale)
        for i in range(rng.randint(2, min(7, 4 + len(layers))))
    ]
    return {
        "currency": "CNY",
        "buyer_tags": ["vip"],
        "lines": [
            random_line(rng, name, scale) for name in rng.sample("AaBb甲", rng.randint(1, 5))
        ],
        "layers": layers,
        "promotions": promotions,
    }


def check_is_legal_and_thrifty(document, result):
    by_id = {promotion["id"]: promotion for promotion in document["promotions"]}
    plan = [by_id[applied.id] for applied in result.applied]
    assert plan in brute_force.plans(document)
    paid, taken = brute_force.play(document, plan)
    assert {line.id: line.paid for line in result.lines} == paid
    assert {applied.id: applied.shares for applied in result.applied} == taken
    assert sorted(entry.id for entry in result.applied + result.unused) == sorted(by_id)
    for spent in plan:
        without = brute_force.play(document, [other for other in plan if other is not spent])
        assert without is None or sum(without[0].values()) > result.total


def check_adds_up(result):
    assert result.total == sum(line.paid for line in result.lines)
    for applied in result.applied:
        assert applied.discount == sum(applied.shares.values())
        assert min(applied.shares.values()) >= 0
    for line in result.lines:
        assert 0 <= line.paid == line.base - sum(a.shares.get(line.id, 0) for a in result.applied)


@pytest.mark.parametrize("seed", range(8))
def test_the_engine_agrees_with_trying_every_plan(seed):
    rng = random.Random(seed)
    for _ in range(100):
        document = random_document(rng)
        result = settle(document)
        assert (result.total, result.status) == (brute_force.lowest_total(document), "optimal")
        check_is_legal_and_thrifty(document, result)
        check_adds_up(result)
        rng.shuffle(document["lines"])
        rng.shuffle(document["promotions"])
        assert settle(document) == result


@pytest.mark.parametrize("budget", [0, 100, 200])
def test_a_search_cut_short_is_still_legal_and_never_claims_too_much(budget):
    rng = random.Random(budget)
    statuses = set()
    for _ in range(150):
        document = random_document(rng)
        result = settle(document, budget=budget)
        check_is_legal_and_thrifty(document, result)
        check_adds_up(result)
        assert result.status == "best_found" or result.total == settle(document).total
        statuses.add(result.status)
    assert statuses == {"optimal", "best_found"}
