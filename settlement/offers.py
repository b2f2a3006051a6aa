"""Promotions that can give this cart something, and the reasons why the others cannot.

An `Offer` is in a base layer: what it gives depends only on the lines left to it. A `Rebate` is
in a remaining layer: its lines and tier are fixed, but what it gives depends on all before it.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter

from settlement import discounts
from settlement.cart import Cart, total
from settlement.document import AMOUNT_LIMIT, WHOLE, Document, Layer, Promotion
from settlement.meter import Meter, Steps
from settlement.result import Reason, Unused


class Offer:
    __slots__ = ("_grows", "_takes", "cap", "cart", "layer", "meter", "promotion", "scope")

    def __init__(
        self, promotion: Promotion, layer: int, scope: int, cart: Cart, meter: Meter
    ) -> None:
        self.promotion, self.layer, self.scope = promotion, layer, scope
        self.cart, self.meter = cart, meter
        self.cap = AMOUNT_LIMIT if promotion.cap is None else promotion.cap
        self._grows = discounts.grows(promotion)
        self._takes: dict[int, Take] = {}

    def take(self, lines: int) -> "Take":
        if lines in self._takes:
            return self._takes[lines]
        promotion, base = self.promotion, total(self.cart.bases, lines)
        amount = min(discounts.discount(promotion, self.cart, lines, base), self.cap, base)
        ceiling = amount if self._grows else min(self.cap, base)
        take = self._takes[lines] = Take(self, lines, amount, ceiling)
        size = lines.bit_count()
        self.meter.spent += 3 + (size if promotion.n else size // 4) + len(promotion.tiers) // 4
        self.meter.spent += len(promotion.formula) // 10 if promotion.formula else 0
        return take


@dataclass(slots=True, eq=False)
class Take:
    """An offer on a set of lines. No subset of them would give more than `ceiling`."""

    offer: Offer
    lines: int
    discount: int
    ceiling: int
    _shares: list[int] | None = None

    def shares(self) -> list[int]:
        if self._shares is None:
            self._shares = discounts.shares(self.discount, self.offer.cart.bases, self.lines)
            self.offer.meter.spent += 2 + len(self._shares) // 2
        return self._shares


class Rebate:
    __slots__ = ("lines", "most", "promotion", "rate")

    def __init__(self, promotion: Promotion, lines: int, cart: Cart) -> None:
        self.promotion, self.lines = promotion, lines
        value = discounts.tier_value(promotion, discounts.measure(promotion, cart, lines))
        base = total(cart.bases, lines)
        # A sum off is 100% off, capped at that sum.
        self.rate = value if promotion.kind == "percent" else WHOLE
        self.most = discounts.percent(base, value) if promotion.kind == "percent" else value
        self.most = min(self.most, base, base if promotion.cap is None else promotion.cap)

    def discount(self, remaining: int) -> int:
        return min(discounts.percent(remaining, self.rate), self.most)


@dataclass(slots=True)
class Menu:
    """What a plan can choose from, by layer position and then by id."""

    offers: dict[int, list[Offer]] = field(default_factory=dict)
    rebates: dict[int, list[Rebate]] = field(default_factory=dict)
    exclusive: list[Offer | Rebate] = field(default_factory=list)
    limits: dict[int, int | None] = field(default_factory=dict)
    reasons: dict[str, Unused | None] = field(default_factory=dict)


@lru_cache(maxsize=4096)
def unused(promotion_id: str, reason: Reason, short_by: int | None = None) -> Unused:
    return Unused(id=promotion_id, reason=reason, short_by=short_by)


def read_menu(document: Document, cart: Cart, meter: Meter) -> Steps[Menu]:
    menu = Menu()
    buyer_tags = set(document.buyer_tags)
    layers = {layer.id: (position, layer) for position, layer in enumerate(document.layers)}
    for promotion in sorted(document.promotions, key=attrgetter("id")):
        name, at, requires = promotion.id, document.at, promotion.requires
        if at and promotion.starts_at and at < promotion.starts_at:
            menu.reasons[name] = unused(name, "not_started")
        elif at and promotion.ends_at and at >= promotion.ends_at:
            menu.reasons[name] = unused(name, "expired")
        elif requires and not buyer_tags.issuperset(requires):
            menu.reasons[name] = unused(name, "not_eligible")
        elif scope := cart.scope_of(promotion):
            menu.reasons[name] = _admit(
                menu, promotion, *layers[promotion.layer], scope, cart, meter
            )
        else:
            menu.reasons[name] = unused(name, "out_of_scope")
        tags = len(promotion.scope or ()) + len(promotion.except_) + len(requires)
        if meter.tick(4 + tags // 8):
            yield
    menu.offers = dict(sorted(menu.offers.items()))
    menu.rebates = dict(sorted(menu.rebates.items()))
    return menu


def _admit(
    menu: Menu,
    promotion: Promotion,
    position: int,
    layer: Layer,
    scope: int,
    cart: Cart,
    meter: Meter,
) -> Unused | None:
    """Puts a promotion on the menu if it can give anything. Returns its shortfall, if any."""
    choice: Offer | Rebate
    if layer.basis == "base":
        choice = Offer(promotion, position, scope, cart, meter)
        take = choice.take(scope)
        gives, could_give = take.discount, take.ceiling
    else:
        choice = Rebate(promotion, scope, cart)
        gives = could_give = choice.most
    meter.spent += 4 + scope.bit_count() // 8 + len(promotion.tiers) // 2
    if not gives and (short_by := discounts.shortfall(promotion, cart, scope)) > 0:
        return unused(promotion.id, "below_threshold", short_by)
    if not could_give or layer.limit == 0:
        return None
    if promotion.exclusive:
        menu.exclusive.append(choice)
    elif isinstance(choice, Rebate):
        menu.rebates.setdefault(position, []).append(choice)
    else:
        menu.offers.setdefault(position, []).append(choice)
        menu.limits[position] = layer.limit
    return None
