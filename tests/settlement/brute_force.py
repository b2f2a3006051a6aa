"""The rules as written, tried on every plan. Slow, plain, and sharing no code with the engine."""

from fractions import Fraction
from itertools import permutations, product
from math import ceil, floor


def pct(amount, basis_points):
    return floor(Fraction(amount * basis_points, 10000) + Fraction(1, 2))


def unit_base(line):
    price = line["unit_price"]
    instant = min(price, 100 * ceil(Fraction(price * line["instant_off_bp"], 10000 * 100)))
    return price - instant - (line["deposit_credit"] - line["deposit"])


def admits(promotion, line):
    tags = set(line["tags"])
    in_scope = "scope" not in promotion or tags & set(promotion["scope"])
    return in_scope and not tags & set(promotion.get("except", []))


def reward_of(promotion, lines):
    """Each unit in turn, cheapest first, is rewarded if the unrewarded ones still earn it."""
    reward = promotion["reward"]

    def has(line, field):
        return field not in reward or set(reward[field]) & set(line["tags"])

    ranked = sorted(lines, key=lambda line: (unit_base(line), line["id"]))
    units = [line for line in ranked for _ in range(line["quantity"])]
    chosen = []
    for index in (index for index, line in enumerate(units) if has(line, "scope")):
        others = [line for at, line in enumerate(units) if at not in [*chosen, index]]
        runs = sum(1 for line in others if has(line, "earned_by")) // promotion["n"]
        if len(chosen) < runs * reward["units"]:
            chosen.append(index)
    prices, value = [unit_base(units[index]) for index in chosen], reward["value"]
    if reward["kind"] == "percent":
        return pct(sum(prices), value)
    return sum(
        p - (max(0, p - value) if reward["kind"] == "off" else min(p, value)) for p in prices
    )


def discount(promotion, lines, subtotal):
    units = sorted((unit_base(x) for x in lines for _ in range(x["quantity"])), reverse=True)
    kind = promotion["kind"]
    if kind == "formula":
        try:
            return max(0, eval(promotion["formula"], {"amount": sum(units), "count": len(units)}))
        except ZeroDivisionError:
            return 0
    if kind == "buy_get":
        return reward_of(promotion, lines)
    if kind in ("nth", "bundle"):
        n, value = promotion["n"], promotion["value"]
        runs = [units[start : start + n] for start in range(0, len(units) - n + 1, n)]
        if kind == "nth":
            return pct(sum(run[-1] for run in runs), value)
        return sum(max(0, sum(run) - value) for run in runs)
    measure = len(units) if promotion["measure"] == "count" else sum(units)
    met = [tier for tier in promotion["tiers"] if measure >= tier["from"]]
    if not met:
        return 0
    tier = max(met, key=lambda tier: tier["from"])
    if kind == "every":
        return measure // tier["from"] * tier["value"]
    return tier["value"] if kind == "off" else pct(subtotal, tier["value"])


def split(amount, parts):
    exact = {name: Fraction(amount * part, sum(parts.values())) for name, part in parts.items()}
    odd = amount - sum(floor(share) for share in exact.values())
    lucky = sorted(exact, key=lambda name: (-(exact[name] % 1), name))[:odd]
    return {name: floor(share) + (name in lucky) for name, share in exact.items()}


def play(document, plan):
    """What each line pays and each promotion takes, or None if the plan is not legal."""
    if len(plan) > 1 and any(promotion.get("exclusive") for promotion in plan):
        return None
    base = {line["id"]: unit_base(line) * line["quantity"] for line in document["lines"]}
    floors = {line["id"]: line["deposit"] * line["quantity"] for line in document["lines"]}
    paid, taken = dict(base), {}
    for layer in document["layers"]:
        free = document["lines"]
        for promotion in (p for p in plan if p["layer"] == layer["id"]):
            lines = [line for line in free if admits(promotion, line)]
            free = [line for line in free if line not in lines]
            basis = paid if layer["basis"] == "remaining" else base
            parts = {line["id"]: basis[line["id"]] for line in lines}
            subtotal = sum(parts.values())
            cap = promotion.get("cap", subtotal)
            amount = min(discount(promotion, lines, subtotal), cap, subtotal)
            if amount == 0:
                return None
            shares = {n: min(s, paid[n] - floors[n]) for n, s in split(amount, parts).items()}
            paid = {name: due - shares.get(name, 0) for name, due in paid.items()}
            taken[promotion["id"]] = shares
    return paid, taken


def plans(document):
    choices = []
    for layer in document["layers"]:
        eligible = [
            promotion
            for promotion in document["promotions"]
            if promotion["layer"] == layer["id"]
            and set(promotion.get("requires", [])) <= set(document["buyer_tags"])
        ]
        limit = 1 if layer["basis"] == "remaining" else layer.get("limit", len(eligible))
        choices.append([order for k in range(limit + 1) for order in permutations(eligible, k)])
    return [[promotion for order in plan for promotion in order] for plan in product(*choices)]


def lowest_total(document):
    played = (play(document, plan) for plan in plans(document))
    return min(sum(outcome[0].values()) for outcome in played if outcome)
