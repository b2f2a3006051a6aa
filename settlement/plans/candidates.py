"""Filters promotions to those that a plan can use, and records why the others cannot be."""

from functools import lru_cache
from operator import attrgetter

from settlement.document import Document, Layer, Promotion
from settlement.plans.cart import IndexedCart, total
from settlement.plans.discounts import shortfall
from settlement.plans.offers import Allocation, CartOffer, Move, Rebate
from settlement.plans.step_budget import StepBudget, Steps
from settlement.result import Reason, Unused


@lru_cache(maxsize=4096)
def unused(promotion_id: str, reason: Reason, short_by: int | None = None) -> Unused:
    return Unused(id=promotion_id, reason=reason, short_by=short_by)


class CandidateOffers:
    """Each promotion on its whole scope, by layer position and then by id."""

    def __init__(self, cart: IndexedCart, step_budget: StepBudget) -> None:
        self._cart, self._step_budget = cart, step_budget
        self.allocations: dict[int, list[Allocation]] = {}
        self.limits: dict[int, int | None] = {}
        self.rebates: dict[int, list[Rebate]] = {}
        self.exclusive: list[Move] = []
        self.ruled_out: dict[str, Unused | None] = {}

    def fill(self, document: Document) -> Steps[None]:
        at, buyer_tags = document.at, set(document.buyer_tags)
        layers = {layer.id: (position, layer) for position, layer in enumerate(document.layers)}
        for promotion in sorted(document.promotions, key=attrgetter("id")):
            name, requires = promotion.id, promotion.requires
            if at and promotion.starts_at and at < promotion.starts_at:
                self.ruled_out[name] = unused(name, "not_started")
            elif at and promotion.ends_at and at >= promotion.ends_at:
                self.ruled_out[name] = unused(name, "expired")
            elif requires and not buyer_tags.issuperset(requires):
                self.ruled_out[name] = unused(name, "not_eligible")
            elif scope := self._cart.scope_of(promotion):
                self.ruled_out[name] = self._admit(promotion, scope, *layers[promotion.layer])
            else:
                self.ruled_out[name] = unused(name, "out_of_scope")
            tags = len(promotion.scope or ()) + len(promotion.except_) + len(requires)
            if self._step_budget.tick(4 + tags // 8):
                yield
        self.allocations = dict(sorted(self.allocations.items()))
        self.rebates = dict(sorted(self.rebates.items()))

    def _admit(
        self, promotion: Promotion, scope: int, position: int, layer: Layer
    ) -> Unused | None:
        """Add a promotion if it can give a discount. Return its shortfall, if it has one."""
        move: Move
        if layer.basis == "base":
            offer = CartOffer(promotion, position, scope, self._cart, self._step_budget)
            move = offer.allocate(scope, total(self._cart.bases, scope))
        else:
            move = Rebate(promotion, scope, self._cart)
        self._step_budget.spent += 4 + scope.bit_count() // 4 + len(promotion.tiers) // 2
        gives = move.discount if isinstance(move, Allocation) else move.ceiling
        if not gives and (short_by := shortfall(promotion, self._cart, scope)) > 0:
            return unused(promotion.id, "below_threshold", short_by)
        if not move.ceiling or layer.limit == 0:
            return None
        if promotion.exclusive:
            self.exclusive.append(move)
        elif isinstance(move, Allocation):
            self.allocations.setdefault(position, []).append(move)
            self.limits[position] = layer.limit
        else:
            self.rebates.setdefault(position, []).append(move)
        return None
