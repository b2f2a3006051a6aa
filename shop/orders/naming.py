"""Which order a buyer means. Another buyer's is treated exactly as one that does not exist."""

import re

from language.normal import normal
from language.references import read_order_numbers
from shop.orders.book import OrderBook
from shop.orders.order import Order

RECENT = 20  # of a buyer's orders, which are those that a chat is about
_MOST_SEARCHED = 500  # for a store's number, which unlike our id has no key of its own
_CALLED_AN_ORDER = r"(?:#|单号?|order(?: number)?)[ :]*"


async def order_named(
    text: str, buyer_id: str | None, recent: list[Order], book: OrderBook
) -> tuple[str, Order | None]:
    """The order number in a message, if any, and that order if it is this buyer's."""
    plain = normal(text)
    order = _among(recent, plain)
    numbers = [] if order else read_order_numbers(text)
    if numbers and buyer_id:
        by_id = await book.get(numbers[0].value)
        if by_id and by_id.buyer_id == buyer_id:
            order = by_id
        elif len(recent) == RECENT:
            order = _among(await book.of_buyer(buyer_id, _MOST_SEARCHED), plain)
    if order:
        return order.label, order
    return numbers[0].value if numbers else "", None


def _among(orders: list[Order], plain: str) -> Order | None:
    for order in orders:
        number = normal(order.label).lstrip("#")
        # A young store's numbers are short enough to be taken for a size or a count.
        before = "(?<![a-z0-9-])" if len(number) > 2 else _CALLED_AN_ORDER
        if number in plain and re.search(rf"{before}{re.escape(number)}(?![a-z0-9-])", plain):
            return order
    return None
