"""The arithmetic of each kind of promotion, and of sharing a discount among lines."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from settlement.document import WHOLE, Promotion, Reward
from settlement.formula import compile_formula
from settlement.plans.cart import IndexedCart, members, total


def percent(amount: int, basis_points: int, half_down: bool = False) -> int:
    return (amount * basis_points + WHOLE // 2 - half_down) // WHOLE


def discount(promotion: Promotion, cart: IndexedCart, lines: int, base: int) -> int:
    """Return what a promotion takes off lines whose bases sum to `base`, before its cap."""
    if promotion.formula is not None:
        return compile_formula(promotion.formula)(base, total(cart.quantities, lines))
    if promotion.n is not None and promotion.reward is not None:
        return _reward(promotion.reward, promotion.n, cart, lines)
    if promotion.n is not None and promotion.value is not None:
        runs = _runs(cart, lines, promotion.n)
        if promotion.kind == "nth":
            return percent(sum(last * times for _, last, times in runs), promotion.value)
        return sum(max(0, price - promotion.value) * times for price, _, times in runs)
    reached = total(cart.quantities, lines) if promotion.measure == "count" else base
    if promotion.kind == "every":
        return reached // promotion.tiers[0].from_ * promotion.tiers[0].value
    value = tier_value(promotion, reached)
    return value if promotion.kind == "off" else percent(base, value, promotion.half_down)


def measure(promotion: Promotion, cart: IndexedCart, lines: int) -> int:
    return total(cart.quantities if promotion.measure == "count" else cart.bases, lines)


def tier_value(promotion: Promotion, reached: int) -> int:
    """Return the value of the highest tier met, or 0."""
    highest, value = -1, 0
    for tier in promotion.tiers:
        if highest < tier.from_ <= reached:
            highest, value = tier.from_, tier.value
    return value


def grows(promotion: Promotion) -> bool:
    """Return whether adding lines never lowers the discount."""
    if len(promotion.tiers) < 2:
        return promotion.formula is None and promotion.reward is None
    values = [tier.value for tier in sorted(promotion.tiers, key=lambda tier: tier.from_)]
    return values == sorted(values)


def shortfall(promotion: Promotion, cart: IndexedCart, lines: int) -> int:
    """Return how far the lines are from the first useful threshold; 0 or less if met."""
    if promotion.n is not None and (reward := promotion.reward):
        earning, open_ = lines & cart.tagged(reward.earned_by), lines & cart.tagged(reward.scope)
        spare = total(cart.quantities, earning) - bool(open_ and not open_ & ~earning)
        return max(promotion.n - spare, 0) + (not open_)
    if promotion.n is not None:
        return promotion.n - total(cart.quantities, lines)
    lowest = min((tier.from_ for tier in promotion.tiers if tier.value), default=0)
    return lowest - measure(promotion, cart, lines)


def shares(amount: int, column: Sequence[int], lines: int) -> list[int]:
    """Split an amount in proportion to `column`, by largest remainder. Earlier lines win ties."""
    if lines.bit_count() == 1:
        return [amount]
    weights = [column[line] for line in members(lines)]
    whole = sum(weights)
    parts = [amount * weight // whole for weight in weights]
    remainders = [amount * weight % whole for weight in weights]
    ranked = sorted(range(len(weights)), key=remainders.__getitem__, reverse=True)
    for index in ranked[: amount - sum(parts)]:
        parts[index] += 1
    return parts


def _reward(reward: Reward, n: int, cart: IndexedCart, lines: int) -> int:
    rewarded = list(_rewarded(reward, n, cart, lines))
    if reward.kind == "percent":
        return percent(sum(price * units for price, units in rewarded), reward.value)
    if reward.kind == "off":
        return sum(min(price, reward.value) * units for price, units in rewarded)
    return sum(max(0, price - reward.value) * units for price, units in rewarded)


def _rewarded(reward: Reward, n: int, cart: IndexedCart, lines: int) -> Iterator[tuple[int, int]]:
    """Yield (unit base, count) of the rewarded units, cheapest first. They earn no reward."""
    earning = lines & cart.tagged(reward.earned_by)
    bought, given = total(cart.quantities, earning), 0
    for line in sorted(members(lines & cart.tagged(reward.scope)), key=cart.unit_bases.__getitem__):
        earns = earning >> line & 1
        units = _most_rewarded(cart.quantities[line], earns, bought, given, n, reward.units)
        yield cart.unit_bases[line], units
        bought, given = bought - units * earns, given + units


def _most_rewarded(quantity: int, earns: int, bought: int, given: int, n: int, per_run: int) -> int:
    def too_many(units: int) -> bool:
        return (bought - units * earns) // n * per_run < given + units

    return bisect_left(range(1, quantity + 1), True, key=too_many)


def _runs(cart: IndexedCart, lines: int, n: int) -> Iterator[tuple[int, int, int]]:
    """Yield runs of n units, dearest first, as (sum, last unit's price, number of such runs)."""
    held = held_sum = 0
    for line in sorted(members(lines), key=cart.unit_bases.__getitem__, reverse=True):
        price, units = cart.unit_bases[line], cart.quantities[line]
        if held + units >= n:
            yield held_sum + (n - held) * price, price, 1
            whole_runs, units = divmod(held + units - n, n)
            yield n * price, price, whole_runs
            held = held_sum = 0
        held += units
        held_sum += units * price
