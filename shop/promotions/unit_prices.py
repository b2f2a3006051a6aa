"""A variant's own price, after sales, instant discounts and deposits, as a settlement line."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from settlement import Line
from shop.model.catalog import Product, Variant
from shop.model.promotions import Deposit, InstantOff, Offer, SalePrice, within


@dataclass(frozen=True, slots=True)
class SelectedVariant:
    product: Product
    variant: Variant
    quantity: int

    @property
    def line_id(self) -> str:
        """A unique id for the line. Slashes in the product id are escaped."""
        product = self.product.id.replace("%", "%25").replace("/", "%2F")
        return f"{product}/{self.variant.id}"


@dataclass(frozen=True, slots=True)
class PricedItem:
    """A selected variant, and its line for the settlement engine."""

    pick: SelectedVariant
    line: Line
    used: tuple[Offer, ...]  # the sale, instant discount and deposit that shaped its line
    presale: Deposit | None


def shelf_price(variant: Variant, now: datetime) -> int:
    sale = variant.sale
    on_sale = sale and 0 < sale.price < variant.price and within(now, sale.starts_at, sale.ends_at)
    return sale.price if sale and on_sale else variant.price


def item_of(
    pick: SelectedVariant, offers: Sequence[Offer], currency: str, now: datetime
) -> PricedItem:
    """Return the priced item, using the best sale, instant discount and deposit on offer."""
    price, rate = shelf_price(pick.variant, now), 0
    presale: Deposit | None = None
    used: dict[str, Offer] = {}
    for offer in offers:
        match offer.rule:
            case SalePrice() as sale if sale.price < price:
                price = sale.price
            case InstantOff() as instant if instant.rate > rate:
                rate = instant.rate
            case Deposit() as deposit if not presale or _bonus(deposit) > _bonus(presale):
                presale = deposit
            case _:
                continue
        used[offer.rule.kind] = offer
    line = Line(
        id=pick.line_id,
        unit_price=price,
        quantity=pick.quantity,
        tags=tuple(tag for offer in offers for tag in offer.line_tags(pick.product)),
        instant_off_bp=rate,
    )
    if presale:
        most = line.unit_base(currency)  # a price may have been edited to under its deposit
        terms = {"deposit": min(presale.deposit, most), "deposit_credit": min(presale.credit, most)}
        line = line.model_copy(update=terms)
    return PricedItem(pick, line, tuple(used.values()), presale)


def _bonus(presale: Deposit) -> int:
    return presale.credit - presale.deposit
