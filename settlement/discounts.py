"""What one promotion takes off a set of lines, and how that is shared among them."""

from collections.abc import Iterator, Sequence

from settlement.cart import Cart, members, total
from settlement.document import WHOLE, Promotion
from settlement.formula import compile_formula


def percent(amount: int, basis_points: int) -> int:
    return (amount * basis_points + WHOLE // 2) // WHOLE


def discount(promotion: Promotion, cart: Cart, lines: int, subtotal: int) -> int:
    """`subtotal` is the lines' base sum or, in a remaining layer, what is left of it."""
    amount = min(_uncapped(promotion, cart, lines, subtotal), subtotal)
    return amount if promotion.cap is None else min(amount, promotion.cap)


def shortfall(promotion: Promotion, cart: Cart, lines: int) -> int:
    """How far the lines are from the first threshold that gives something; 0 or less if met."""
    if promotion.n is not None:
        return promotion.n - total(cart.quantities, lines)
    lowest = min((tier.from_ for tier in promotion.tiers if tier.value), default=0)
    return lowest - _measure(promotion, cart, lines)


def shares(amount: int, weights: Sequence[int]) -> list[int]:
    """In proportion to the weights, by largest remainder; ties go to the earlier one."""
    if len(weights) == 1:
        return [amount]
    whole = sum(weights)
    parts = [amount * weight // whole for weight in weights]
    remainders = [amount * weight % whole for weight in weights]
    ranked = sorted(range(len(weights)), key=remainders.__getitem__, reverse=True)
    for index in ranked[: amount - sum(parts)]:
        parts[index] += 1
    return parts


def _uncapped(promotion: Promotion, cart: Cart, lines: int, subtotal: int) -> int:
    if promotion.formula is not None:
        return compile_formula(promotion.formula)(subtotal, total(cart.quantities, lines))
    if promotion.n is not None and promotion.value is not None:
        runs = _runs(cart, lines, promotion.n)
        if promotion.kind == "nth":
            return percent(sum(last * times for _, last, times in runs), promotion.value)
        return sum(max(0, price - promotion.value) * times for price, _, times in runs)
    measure = _measure(promotion, cart, lines)
    if promotion.kind == "every":
        return measure // promotion.tiers[0].from_ * promotion.tiers[0].value
    met = [(tier.from_, tier.value) for tier in promotion.tiers if tier.from_ <= measure]
    value = max(met)[1] if met else 0
    return value if promotion.kind == "off" else percent(subtotal, value)


def _measure(promotion: Promotion, cart: Cart, lines: int) -> int:
    return total(cart.quantities if promotion.measure == "count" else cart.bases, lines)


def _runs(cart: Cart, lines: int, n: int) -> Iterator[tuple[int, int, int]]:
    """Runs of n units, dearest first, as (the run's sum, its last unit, how many such runs)."""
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
