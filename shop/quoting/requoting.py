"""A quote as a store's checkout charges it: for one address, and in whole units of the store's.

The goods keep the prices that were quoted.
"""

from typing import NamedTuple

from shop.model.cart import Destination
from shop.model.quote import AppliedOffer, Quote
from shop.model.shop import Shop
from shop.quoting.quote_parts import shipping_of

ROUNDING = "(rounding)"  # the id of the row that shows it


class CheckoutTerms(NamedTuple):
    destination: Destination | None
    fee: int | None  # the store's own for this cart and address, in place of the table's
    adds_shipping: bool  # the store's page adds its own fee, so the quote must have none
    tax_included: bool
    unit: int  # the least amount that the store can charge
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
    rounded = _rounded_down(quote, terms)
    total = sum(line.paid for line in rounded.lines) + fee
    presale = quote.presale and quote.presale.model_copy(
        update={"due_now": quote.presale.due_now + total - quote.total}
    )
    shipping = {"shipping": fee, "shipping_status": status}
    others = {"total": total, "presale": presale, "tax_included": terms.tax_included}
    return rounded.model_copy(update=shipping | others)


def _rounded_down(quote: Quote, terms: CheckoutTerms) -> Quote:
    """Take the odd amount off the goods, and leave each line a whole number of units."""
    odd = {line.id: line.paid % terms.unit for line in quote.lines}
    if not any(odd.values()):
        return quote
    raised = sorted(odd, key=lambda line_id: -odd[line_id])[: sum(odd.values()) // terms.unit]
    shares = {each: off - terms.unit * (each in raised) for each, off in odd.items()}
    lines = tuple(
        line.model_copy(update={"paid": line.paid - shares[line.id]}) for line in quote.lines
    )
    row = AppliedOffer(
        id=ROUNDING, name=terms.rounding_name, discount=sum(shares.values()), shares=shares
    )
    return quote.model_copy(update={"lines": lines, "applied": (*quote.applied, row)})
