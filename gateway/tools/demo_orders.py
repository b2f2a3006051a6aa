"""The demo's orders to ask about. They are not in its folder, so that a copy of it has none."""

import secrets
from datetime import datetime, timedelta

from shop.buyers import Buyer
from shop.orders import Order, OrderLine, Orders
from shop.orders.contacts import contacts_in
from shop.orders.order import Status
from shop.quoting import Quoting

GUEST_EMAIL, GUEST_PHONE = "guest@example.com", "13800000000"
GUEST_ORDERS: dict[str, tuple[Status, tuple[str, ...]]] = {
    "G2001": ("shipped", ("SKU_88925",)),
    "G2002": ("paid", ("SKU_88922",)),
}
_MEMBER_ORDERS: dict[Status, tuple[str, ...]] = {
    "delivered": ("SKU_88926", "FOOD_01"),
    "shipped": ("SKU_88923",),
    "paid": ("SKU_88922",),
}
_DAY = timedelta(days=1)
_AGES = {"delivered": 5 * _DAY, "shipped": 2 * _DAY, "paid": timedelta(hours=2)}
_DATES = ("placed_at", "paid_at", "shipped_at")
_FROM_QUOTE = {"id", "product_id", "variant_id", "sku", "title", "quantity", "paid"}


async def add_guest_orders(quoting: Quoting, orders: Orders, now: datetime) -> None:
    """Import the orders that every visitor may verify. They have no dates, so they never age."""
    whose = {"contacts": contacts_in(GUEST_EMAIL, GUEST_PHONE)} | dict.fromkeys(_DATES)
    for order_id, (status, products) in GUEST_ORDERS.items():
        order = await _order(order_id, status, products, None, quoting, now)
        await orders.import_orders([order.model_copy(update=whose)])


async def add_member_orders(buyer: Buyer, quoting: Quoting, orders: Orders, now: datetime) -> None:
    for status, products in _MEMBER_ORDERS.items():
        order_id = f"D{secrets.randbelow(10**10):010}"
        await orders.import_orders([await _order(order_id, status, products, buyer, quoting, now)])


async def _order(
    order_id: str,
    status: Status,
    products: tuple[str, ...],
    buyer: Buyer | None,
    quoting: Quoting,
    now: datetime,
) -> Order:
    """Return an order for one of each product, at today's price."""
    sold = [quote.lines[0] for quote in (await quoting.cards(list(products), buyer, now)).values()]
    placed, left = now - _AGES[status], status != "paid"
    return Order(
        id=order_id,
        status=status,
        buyer_id=buyer.id if buyer else None,
        lines=tuple(OrderLine(**line.model_dump(include=_FROM_QUOTE)) for line in sold),
        total=sum(line.paid for line in sold),
        carrier="青禾速运" if left else "",
        tracking=f"QH{secrets.randbelow(10**10):010}" if left else "",
        placed_at=placed,
        paid_at=placed,
        shipped_at=placed + _DAY if left else None,
        delivered_at=placed + 3 * _DAY if status == "delivered" else None,
    )
