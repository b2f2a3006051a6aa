"""A quote as a store's checkout charges it: for one address, and in whole units of the store's.

The goods keep the prices that were quoted, but for the tax that those include.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from shop.model.cart import Destination
from shop.model.quote import AppliedOffer, Quote
from shop.model.shop import Shop
from shop.quoting.quote_parts import shipping_of

TAX, ROUNDING = "(tax)", "(rounding)"  # the ids of the rows that show them


class CheckoutTerms(NamedTuple):
    destination: Destination | None
    fee: int | None  # the store's own for this cart and address, in place of the table's
    adds_shipping: bool  # the store's page adds its own fee, so the quote must have none
    tax_included: bool
    tax_ratios: Mapping[str, Fraction]  # by line id: how the tax at the address changes its price
    unit: int  # the least amount that the store can charge
    tax_name: str
    rounding_name: str


def is_shipped(quote: Quote, shop: Shop) -> bool:
    """Return whether anything in the quote needs shipping."""
    for line in quote.lines:
        product = shop.products.get(line.product_id)
        if not (product and (variant := product.variant(line.variant_id)) and variant.virtual):
            return True
    return False


def requoted(quote: Quote, shop: Shop, terms: CheckoutTerms) -> Quote:
    """Return the quote on these terms, unsigned. Raise UnservedRegion for such an address."""
    fee, status = quote.shipping, quote.shipping_status
    if not is_shipped(quote, shop):
        fee, status = 0, "included"
    elif terms.fee is not None:
        fee, status = terms.fee, "included"
    elif terms.destination:
        fee, status = shipping_of(shop.shipping, terms.destination, quote.lines)
    if quote.free_shipping:
        fee, status = 0, "included"
    elif terms.adds_shipping and is_shipped(quote, shop):
        fee, status = 0, "at_checkout"
    fee -= fee % terms.unit
    rounded = _rounded_down(_taxed(quote, terms), terms)
    total = sum(line.paid for line in rounded.lines) + fee
    presale = quote.presale and quote.presale.model_copy(
        update={"due_now": quote.presale.due_now + total - quote.total}
    )
    shipping = {"shipping": fee, "shipping_status": status}
    others = {"total": total, "presale": presale, "tax_included": terms.tax_included}
    return rounded.model_copy(update=shipping | others)


def _taxed(quote: Quote, terms: CheckoutTerms) -> Quote:
    ratios = terms.tax_ratios
    shares = {
        line.id: line.paid - round(line.paid * ratios.get(line.id, 1)) for line in quote.lines
    }
    return _less(quote, TAX, terms.tax_name, shares)


def _rounded_down(quote: Quote, terms: CheckoutTerms) -> Quote:
    """Take the odd amount off the goods, and leave each line a whole number of units."""
    odd = {line.id: line.paid % terms.unit for line in quote.lines}
    raised = sorted(odd, key=lambda line_id: -odd[line_id])[: sum(odd.values()) // terms.unit]
    shares = {each: off - terms.unit * (each in raised) for each, off in odd.items()}
    return _less(quote, ROUNDING, terms.rounding_name, shares)


def _less(quote: Quote, row_id: str, name: str, shares: dict[str, int]) -> Quote:
    """Return the quote with a row that takes these amounts off its lines, or adds negative ones."""
    if not any(shares.values()):
        return quote
    lines = (line.model_copy(update={"paid": line.paid - shares[line.id]}) for line in quote.lines)
    row = AppliedOffer(id=row_id, name=name, discount=sum(shares.values()), shares=shares)
    return quote.model_copy(update={"lines": tuple(lines), "applied": (*quote.applied, row)})
