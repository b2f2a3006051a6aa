"""An export of orders placed elsewhere. Rows with the same order number are its lines."""

import re
from pathlib import Path

from language.normal import normal
from shop.catalog import Product
from shop.files.cells import parse_count, parse_id, parse_money, split_list
from shop.files.headers import layout
from shop.files.intake import Intake, counted
from shop.files.naming import products_by_name
from shop.files.tables import Row, Table, read_table
from shop.orders.order import Order, OrderLine, Status
from shop.problems import BadFile
from shop.profile import Profile

_BLANKS = ("-", "--", "—", "/")
_REFUNDED = re.compile("(?<!部分)(?:退款成功|退款完成|已(?:全额)?退款)|^refunded")
_MOMENTS = ("placed_at", "paid_at", "shipped_at", "delivered_at", "cancelled_at")

# The first that matches wins: 卖家已发货，等待买家确认 is shipped, and 未付款 is not paid.
_STATUSES: dict[Status, str] = {
    "cancelled": "关闭|取消|(?<!部分)已退款|cancel|void|failed|expired|^(wc-)?refunded",
    "pending": "[待未](付款|支付)|等待买家付款|pending|unpaid|on.hold|authorized|partially.paid",
    "delivered": "交易成功|已完成|已签收|已收货|已送达|^完成|待评价|^delivered|^(wc-)?completed?",
    "shipped": "已发货|部分发货|待收货|运输中|^shipped|^fulfilled|in.transit",
    "paid": "已付款|已支付|处理中|待出库"
    "|[待未]发货|等待卖家发货|部分已?退款|^paid|processing|partially.refunded",
}


def read_orders(
    path: Path, products: dict[str, Product], profile: Profile, intake: Intake
) -> tuple[Order, ...]:
    table = read_table(path, [layout("orders")], profile, intake)
    if not table.columns.keys() & {"status", "payment", "paid_at"}:
        raise BadFile.at(table.file, "there is no column called status, 订单状态 or 付款时间")
    for row in table.rows:
        row.cells[:] = ("" if cell in _BLANKS else cell for cell in row.cells)
    table.expect_money("total", "billed", "refunded", "shipping")
    table.expect_dates(*_MOMENTS)
    by_id: dict[str, list[Row]] = {}
    orders: list[Order] = []
    export = _Export(products)
    table.each(table.rows, lambda row: by_id.setdefault(_id(row), []).append(row))
    table.each(list(by_id.items()), lambda item: orders.append(export.order(*item)), "Importing")
    _report(table, orders)
    return tuple(orders)


class _Export:
    def __init__(self, products: dict[str, Product]) -> None:
        self._products = products
        self._ids = products_by_name(products)

    def order(self, order_id: str, rows: list[Row]) -> Order:
        head, currency = rows[0], rows[0].table.profile.currency
        if head["currency"].upper() not in ("", currency):
            raise head.refusal("currency", f"the shop sells in {currency}")
        buyer = head.read("buyer", parse_id)
        for row in rows[1:]:
            if row.read("buyer", parse_id) not in (None, buyer):
                raise row.refusal("buyer", f"row {head.number} gives {order_id} another buyer")
        sold = [row for row in rows if row["product"] or row["title"]]
        lines = [self._line(row) for row in sold]
        total, shipping = _total(rows), head.money("shipping")
        if len(lines) == 1 and total is not None and shipping is not None and shipping <= total:
            lines[0] = lines[0].model_copy(update={"paid": total - shipping})
        elif total is not None:
            lines = _priced(lines, sold, total - (shipping or 0))
        moments = {name: head.moment(name) for name in _MOMENTS}
        return Order(
            id=order_id,
            status="cancelled" if _all_refunded(rows, total) else _status(head, total),
            currency=currency,
            total=total,
            shipping=shipping or 0,
            refunded=head.money("refunded") or 0,
            lines=tuple(lines),
            buyer_id=buyer,
            codes=split_list(head["codes"]),
            carrier=head["carrier"],
            tracking=head.id("tracking").removeprefix("No:"),
        ).model_copy(update=moments)

    def _line(self, row: Row) -> OrderLine:
        name = row.id("product")
        product = self._products.get(self._ids.get(name or row["title"], ""))
        variants = product.variants if product else ()
        matching = [each for each in variants if each.sku == name or len(variants) == 1]
        if (quantity := row.read("quantity", parse_count)) is not None and quantity < 1:
            raise row.refusal("quantity", "a quantity is at least 1")
        return OrderLine(
            product_id=product.id if product else "",
            variant_id=matching[0].id if len(matching) == 1 else None,
            sku=matching[0].sku if len(matching) == 1 else name,
            title=row["title"] or (product.title if product else ""),
            quantity=quantity or 1,
        )


def _id(row: Row) -> str:
    if not (order_id := row.id("id").removeprefix("#")):
        raise row.refusal("id", "the order has no number")
    return order_id


def _total(rows: list[Row]) -> int | None:
    """What was charged, before any refund. Tmall takes refunds off the amount paid."""
    head = rows[0]
    paid, billed, refunded = head.money("total"), head.money("billed"), head.money("refunded")
    for field, amount in (("total", paid), ("billed", billed)):
        if any(row.money(field) not in (None, amount) for row in rows[1:]):
            head.warn("the rows of this order give different totals, so its total is left out")
            return None
    if billed is not None and (not paid or paid + (refunded or 0) == billed):
        return billed
    return paid


def _priced(lines: list[OrderLine], rows: list[Row], goods: int) -> list[OrderLine]:
    """Unit prices are what was paid only if they add up to `goods`: else there was a discount."""
    try:
        prices = [parse_money(row["unit_price"], row.table.profile.currency) for row in rows]
    except ValueError:
        return lines
    paid = [price * line.quantity for price, line in zip(prices, lines, strict=True)]
    if sum(paid) != goods:
        return lines
    return [line.model_copy(update={"paid": n}) for line, n in zip(lines, paid, strict=True)]


def _all_refunded(rows: list[Row], total: int | None) -> bool:
    """Whether every line's after-sales status is a refund, and no smaller amount is given."""
    if not all(_REFUNDED.search(normal(row["after_sales"])) for row in rows):
        return False
    return not 0 < sum(row.money("refunded") or 0 for row in rows) < (total or 0)


def _status(row: Row, total: int | None) -> Status:
    if row["cancelled_at"] or (total and row.money("refunded") == total):
        return "cancelled"
    status = row.read("status", _parse_status) or row.read("payment", _parse_status)
    if status is None:
        status = "paid" if row["paid_at"] else "pending"
    if status == "paid" and row["delivered_at"]:
        return "delivered"
    sent = row["shipped_at"] or re.search(_STATUSES["shipped"], normal(row["fulfilment"]))
    return "shipped" if status == "paid" and sent else status


def _parse_status(text: str) -> Status:
    for status, words in _STATUSES.items():
        if re.search(words, normal(text)):
            return status
    raise ValueError(f"{text!r} is none of pending, paid, shipped, delivered and cancelled")


def _report(table: Table, orders: list[Order]) -> None:
    unpaid = sum(order.status == "pending" for order in orders)
    cancelled = sum(order.status == "cancelled" for order in orders)
    table.note(
        f"{counted(len(orders), 'order')}, {unpaid:,} unpaid, {cancelled:,} cancelled or refunded"
    )
    if nameless := sum(order.buyer_id is None for order in orders):
        table.intake.warn(
            table.file,
            f"there is no buyer (买家会员名 or buyer id) for {counted(nameless, 'order')}, "
            "so no shopper can be shown them",
        )
    table.note_left_out()
