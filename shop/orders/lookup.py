"""Finds the order that a buyer means. Another buyer's order is treated as not existing."""

import re
from collections.abc import Sequence

from language.normal import normal
from shop.orders.contacts import contacts_in
from shop.orders.order import Order
from shop.orders.repository import OrderRepository

RECENT = 20  # of a buyer's orders, which are those that a chat is about
_MAX_SEARCHED = 500  # for a store's number, which unlike our id has no key of its own
_CALLED_AN_ORDER = re.compile(r"^(?:#|单号?|order(?: number)?)[ :#]*")


async def find_order(
    number: str,
    others: Sequence[str],
    buyer_id: str | None,
    recent: list[Order],
    orders: OrderRepository,
) -> tuple[str, Order | None]:
    """Return the order number that is meant, and the order if it is this buyer's.

    `others` are numbers that count only if one of the buyer's orders has them.
    """
    order = _among(recent, (number, *others))
    if number and buyer_id and not order:
        by_id = await orders.get(number)
        if by_id and by_id.buyer_id == buyer_id:
            order = by_id
        elif len(recent) == RECENT:
            order = _among(await orders.of_buyer(buyer_id, _MAX_SEARCHED), (number,))
    return (order.label, order) if order else (number, None)


async def find_by_contact(number: str, contact: str, orders: OrderRepository) -> Order | None:
    """Return the order with this number, if `contact` is its email or phone.

    The number is never looked up, so an unknown one takes as long as a wrong contact.
    """
    theirs = await orders.of_contact(contacts_in(contact, contact), _MAX_SEARCHED)
    return _among(theirs, (number,))


def _among(orders: list[Order], numbers: Sequence[str]) -> Order | None:
    wanted = set(map(bare_number, numbers))
    return next((order for order in orders if bare_number(order.label) in wanted), None)


def bare_number(number: str) -> str:
    return _CALLED_AN_ORDER.sub("", normal(number))
