"""Prices one product under the offers that a buyer can use together."""

from datetime import UTC, datetime
from functools import cache, cached_property
from typing import NamedTuple

from pydantic import ValidationError

from language.numbers.money import decimals
from settlement import Document, Layer, Line, Promotion, settle
from shop.model.catalog import Product, Variant
from shop.model.promotions import (
    Discount,
    GiftRule,
    Offer,
    PurchaseLimitRule,
    engine_promotion,
)
from shop.promotions.max_discount import max_discount, threshold_quantities
from shop.promotions.unit_prices import PricedItem, SelectedVariant, item_of

_ANY = Product("any", "", ())
_ANY_TIME = datetime.fromtimestamp(0, UTC)  # dates are judged before a stack is made


class CostedGift(NamedTuple):
    """A gift from the catalogue, at the cost of the dearest variant that could be given."""

    rule: GiftRule
    cost: int
    products: tuple[str, ...]


class StackPrice(NamedTuple):
    total: int
    offers: tuple[Offer, ...] = ()
    gifts: tuple[CostedGift, ...] = ()

    def cost(self, variant: Variant, units: int) -> int:
        return (variant.cost or 0) * units + sum(gift.cost for gift in self.gifts)


class Pairing(NamedTuple):
    """A product's side of a "buy X, get Y" offer, and a line that completes the other side."""

    side: str
    partner: Line


class OfferStack:
    """The offers that one buyer can use together on a product at one moment."""

    def __init__(
        self,
        offers: tuple[Offer, ...],
        layers: tuple[Layer, ...],
        currency: str,
        pairings: tuple[Pairing, ...],
        gifts: tuple[CostedGift, ...],
    ) -> None:
        self.offers = offers
        self.gifts = gifts
        self.gift_cost = sum(gift.cost for gift in gifts)
        self._pairings = pairings
        self._layers = layers
        self._currency = currency
        limits = (offer.rule.units for offer in offers if isinstance(offer.rule, PurchaseLimitRule))
        self._most = min(limits, default=None)
        self.price = cache(self._price)
        self.least = cache(self._least)
        self.quantities = cache(self._quantities)

    @cached_property
    def _discounts(self) -> tuple[Promotion, ...]:
        offers = self.offers
        return tuple(engine_promotion(o, o.rule) for o in offers if isinstance(o.rule, Discount))

    def _least(self, shelf: int) -> int:
        """Return a lower bound on the price of one unit."""
        return shelf - max_discount(self.offers, shelf, 10 ** decimals(self._currency))

    def _quantities(self, shelf: int) -> list[int]:
        base = self._item(shelf, 1).line.unit_base(self._currency)
        return threshold_quantities(self.offers, max(base, 1))

    def _item(self, shelf: int, quantity: int) -> PricedItem:
        pick = SelectedVariant(_ANY, Variant("any", shelf), quantity)
        return item_of(pick, self.offers, self._currency, _ANY_TIME)

    def _price(self, shelf: int, quantity: int) -> StackPrice | None:
        """Return the settled price, or None if that quantity cannot be bought."""
        if self._most is not None and quantity > self._most:
            return None
        if not self.offers:
            return StackPrice(shelf * quantity)
        try:
            item = self._item(shelf, quantity)
            sides = tuple(pairing.side for pairing in self._pairings)
            line = item.line.model_copy(update={"tags": (*(o.id for o in self.offers), *sides)})
            document = Document(
                currency=self._currency,
                lines=(line, *(pairing.partner for pairing in self._pairings)),
                layers=self._layers,
                promotions=self._discounts,
            )
        except ValidationError:
            return None
        result = settle(document)
        settled = next(each for each in result.lines if each.id == line.id)
        bought = {"amount": settled.base, "count": quantity}
        earned = tuple(g for g in self.gifts if bought[g.rule.measure] >= g.rule.threshold)
        applied = {each.id for each in result.applied}
        used = (o for o in self.offers if o.id in applied or any(g.rule == o.rule for g in earned))
        return StackPrice(settled.paid, (*item.used, *used), earned)
