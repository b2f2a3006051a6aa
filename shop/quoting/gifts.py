"""Takes a quote's gifts from the catalogue's stock, so that an order can reserve them."""

from collections import Counter
from collections.abc import Iterable, Mapping

from shop.ledger import LedgerSnapshot
from shop.model.catalog import Product
from shop.model.promotions import Offer
from shop.model.quote import Gift, GiftItem, Quote, UnusedOffer
from shop.promotions.names import gift_units
from shop.promotions.unit_prices import SelectedVariant
from shop.quoting.offer_index import OfferIndex


class GiftStock:
    """The stock that is left for gifts once a cart's own lines are taken."""

    def __init__(
        self,
        products: Mapping[str, Product],
        offer_index: OfferIndex,
        balances: LedgerSnapshot,
        picks: Iterable[SelectedVariant],
    ) -> None:
        self._products = products
        self._offer_index = offer_index
        self._stocks = balances.stocks
        self._taken = Counter[tuple[str, str]]()
        for pick in picks:
            self._taken[self._pool(pick.product.id, pick.variant.id)] += pick.quantity

    def has(self, name: str, quantity: int) -> bool:
        """Return whether a gift can be given. One that is no catalogue product always can."""
        listed = self._offer_index.gift_sources(name, self._products)
        return not listed or self._find(name, quantity) is not None

    def supply(self, quote: Quote, offers: Mapping[str, Offer]) -> Quote:
        """Return the quote with each gift's `item`, and without the gifts that have run out."""
        gifts, gone = [], []
        for gift in quote.gifts:
            if self.has(gift.name, gift.quantity):
                gifts.append(self._take(gift))
            else:
                gone.append(gift)
        used_up = (
            UnusedOffer(id=offer.id, name=offer.name, reason="not_eligible", obstacle="used_up")
            for offer in filter(None, (offers.get(gift.promotion_id) for gift in gone))
        )
        unkept = {gift.name for gift in gone} - {gift.name for gift in gifts}
        agreements = tuple(
            each.model_copy(update={"terms": each.terms.model_copy(update={"gift": None})})
            if each.terms.gift in unkept
            else each
            for each in quote.agreements
        )
        parts = {"gifts": tuple(gifts), "unused": (*quote.unused, *used_up)}
        return quote.model_copy(update=parts | {"agreements": agreements})

    def _take(self, gift: Gift) -> Gift:
        if item := self._find(gift.name, gift.quantity):
            self._taken[self._pool(item.product_id, item.variant_id)] += item.quantity
        return gift.model_copy(update={"item": item})

    def _find(self, name: str, quantity: int) -> GiftItem | None:
        units = gift_units(name, quantity)
        for product_id, variant_ids in self._offer_index.gift_sources(name, self._products).items():
            for variant_id in variant_ids:
                left = self._stocks.get(product_id, {}).get(variant_id)
                if left is None or left - self._taken[self._pool(product_id, variant_id)] >= units:
                    return GiftItem(product_id=product_id, variant_id=variant_id, quantity=units)
        return None

    def _pool(self, product_id: str, variant_id: str) -> tuple[str, str]:
        product = self._products.get(product_id)
        variant = product and product.variant(variant_id)
        return product_id, (variant and variant.stock_pool) or variant_id
