"""An export of orders placed elsewhere. Rows with the same order number are its lines."""

import re
from pathlib import Path

from language.normal import normal
from shop.files.context import ReadContext, format_count
from shop.files.formats.headers import layout
from shop.files.formats.tables import Row, Table, read_table
from shop.files.orders.amounts import Amounts, amounts_of, list_price, quantity_in, refund_in
from shop.files.orders.statuses import refund_of, status_of
from shop.files.problems import BadFile
from shop.files.product_lookup import products_by_name
from shop.model.catalog import Product, Variant
from shop.model.profile import Profile
from shop.orders.contacts import Contacts, contacts_in
from shop.orders.order import Order, OrderLine, Status
from shop.parsing.values import parse_id, split_list

_BLANK = re.compile(r"-+|—+|/|无|无退款(申请)?|null|NULL|N/A|0000-00-00[ 0:]*")
_WRAPPED = re.compile(
    r"""=?"([^"]*)"|'([\w-]+)'|`([\w-]+)"""
)  # so that a spreadsheet keeps it whole
_PARCEL = re.compile(r"([A-Za-z0-9]{6,})-([^,，;；]+)")  # Douyin's: the number, then the carrier
_MOMENTS = ("placed_at", "paid_at", "shipped_at", "delivered_at", "cancelled_at")
_STATES = ("status", "payment", "paid_at")


def read_orders(
    path: Path, products: dict[str, Product], profile: Profile, context: ReadContext
) -> tuple[Order, ...]:
    table = read_table(path, [layout("orders")], profile, context)
    if not table.columns.keys() & _STATES:
        raise BadFile.at(table.file, "there is no column called status, 订单状态 or 付款时间")
    for row in table.rows:
        row.cells[:] = map(_bare, row.cells)
    table.expect_money("total", "billed", "refunded", "shipping")
    table.expect_dates(*_MOMENTS)
    orders: list[Order] = []
    export = _Export(products)
    table.each(table.rows, export.add)
    table.each(list(export.rows), lambda each: orders.append(export.order(each)), "Importing")
    _report(table, orders)
    return tuple(orders)


def _bare(cell: str) -> str:
    if wrapped := _WRAPPED.fullmatch(cell):
        cell = "".join(wrapped.groups("")).strip()
    return "" if _BLANK.fullmatch(cell) else cell


class _Export:
    def __init__(self, products: dict[str, Product]) -> None:
        self._products = products
        self._ids = products_by_name(products)
        self._last_id = ""
        self.rows: dict[str, dict[str | int, Row]] = {}  # by order, then sub-order or row number

    def add(self, row: Row) -> None:
        """Group a row under its order. An item with no number or status joins the order above."""
        order_id = row.id("id").removeprefix("#")
        if not order_id and _is_item(row) and not (_has_state(row) or row["buyer"]):
            order_id = self._last_id
        if not order_id:
            raise row.refusal("id", "the order has no number")
        self._last_id = order_id
        self.rows.setdefault(order_id, {})[row.id("sub_id") or row.number] = row

    def order(self, order_id: str) -> Order:
        rows = list(self.rows[order_id].values())
        head, currency = rows[0], rows[0].table.profile.currency
        if head["currency"].upper() not in ("", currency):
            raise head.refusal("currency", f"the shop sells in {currency}")
        buyer = head.read("buyer", parse_id)
        for row in rows[1:]:
            if row.read("buyer", parse_id) not in (None, buyer):
                raise row.refusal("buyer", f"row {head.number} gives {order_id} another buyer")
        amounts = amounts_of(rows)
        status, refunded, undone = _outcome(rows, amounts)
        lines = (
            self._line(row, paid, row in undone)
            for row, paid in zip(rows, amounts.paid, strict=True)
            if _is_item(row)
        )
        standing = [row for row in rows if row not in undone] or rows
        moments = {name: _first(standing, name).moment(name) for name in _MOMENTS}
        if status != "cancelled":
            moments["cancelled_at"] = None
        parcel = _PARCEL.match(_first(standing, "parcel")["parcel"])
        tracked = _first(standing, "tracking")
        return Order(
            id=order_id,
            status=status,
            currency=currency,
            total=amounts.total,
            shipping=amounts.shipping,
            refunded=refunded,
            lines=tuple(lines),
            buyer_id=buyer,
            contacts=_contacts(rows),
            codes=split_list(head["codes"]),
            carrier=tracked["carrier"] or (parcel[2] if parcel else ""),
            tracking=tracked.id("tracking").removeprefix("No:") or (parcel[1] if parcel else ""),
        ).model_copy(update=moments)

    def _line(self, row: Row, paid: int | None, refunded: bool) -> OrderLine:
        """Return a row's order line, matching the product by any id, SKU or title in the row."""
        cells = (row.cells[at].removeprefix("'") for at in row.table.columns.get("product", ())[1:])
        names = [name for name in (row.id("product"), *cells) if name]
        known = (self._ids[name] for name in (*names, row["title"]) if name in self._ids)
        product = self._products.get(next(known, ""))
        variant = _variant(product, names, row["options"]) if product else None
        quantity = quantity_in(row)
        return OrderLine(
            product_id=product.id if product else "",
            variant_id=variant.id if variant else None,
            sku=variant.sku if variant else next(iter(names), ""),
            title=row["title"] or (product.title if product else ""),
            quantity=quantity,
            paid=paid,
            returned=quantity if refunded else 0,
            refunded=paid if refunded else 0,
        )


def _contacts(rows: list[Row]) -> Contacts:
    """Return every readable email and phone, as a sheet may have several columns of each."""
    columns = rows[0].table.columns
    found: Contacts = {}
    for at in (*columns.get("email", ()), *columns.get("phone", ())):
        for cell in dict.fromkeys(row.cells[at] for row in rows):
            for kind, forms in contacts_in(cell, cell).items():
                found[kind] = tuple(dict.fromkeys((*found.get(kind, ()), *forms)))
    return found


def _is_item(row: Row) -> bool:
    return bool(row["product"] or row["title"])


def _first(rows: list[Row], field: str) -> Row:
    return next((row for row in rows if row[field]), rows[0])


def _variant(product: Product, names: list[str], options: str) -> Variant | None:
    """Return the variant that the row's SKU or options identify, if exactly one does."""
    words = set(re.split(r"\s*[,;:/|]\s*", normal(options)))
    for matching in (
        product.variants,
        [each for each in product.variants if each.sku in names],
        [each for each in product.variants if set(map(normal, each.options.values())) <= words],
    ):
        if len(matching) == 1:
            return matching[0]
    return None


def _outcome(rows: list[Row], amounts: Amounts) -> tuple[Status, int | None, list[Row]]:
    """Return the order's status, the amount refunded, and the rows that were refunded in full."""
    statuses = {row: status_of(row if _has_state(row) else rows[0]) for row in rows}
    figures = [refund_in(row) for row in rows]
    is_one_figure = not amounts.per_row and len(set(figures)) == 1
    stated = figures[0] if is_one_figure else sum(figures)
    if amounts.total and stated and stated in (amounts.total, amounts.total - amounts.shipping):
        return "cancelled", stated, rows
    undone: list[Row] = []
    unstated: list[int | None] = []  # refunds whose amounts the sheet does not give
    was_paid = any(status not in ("pending", "cancelled") for status in statuses.values())
    for row, paid, figure in zip(rows, amounts.paid, figures, strict=True):
        # An item with no state of its own has the first row's, unless an amount says otherwise.
        said = refund_of(row if stated or _has_state(row) or row["after_sales"] else rows[0])
        worth = amounts.total if is_one_figure else paid or list_price(row)
        if figure and said == "all" and figure >= (worth or 0):
            undone.append(row)
        elif not figure and (said == "all" or (was_paid and statuses[row] == "cancelled")):
            undone.append(row)
            unstated.append(paid)
        elif said == "some" and not stated:
            unstated.append(None)
    if len(undone) == len(rows):
        return "cancelled", amounts.total if unstated else stated, rows
    refunded = (stated or None) if None in unstated else stated + sum(filter(None, unstated))
    standing = {statuses[row] for row in rows if row not in undone}
    return _overall(standing - {"cancelled"}), refunded, undone


def _has_state(row: Row) -> bool:
    return any(row[name] for name in _STATES)


def _overall(statuses: set[Status]) -> Status:
    """Combine lines' statuses: shipped if any has shipped, delivered only if all are."""
    if len(statuses) < 2:
        return next(iter(statuses), "cancelled")
    return "shipped" if statuses & {"shipped", "delivered"} else "paid"


def _report(table: Table, orders: list[Order]) -> None:
    unpaid = sum(order.status == "pending" for order in orders)
    cancelled = sum(order.status == "cancelled" for order in orders)
    table.note(
        f"{format_count(len(orders), 'order')}, {unpaid:,} unpaid, "
        f"{cancelled:,} cancelled or refunded"
    )
    if table.columns.keys() & {"email", "phone"}:
        reachable = format_count(sum(bool(order.contacts) for order in orders), "order")
        table.note(f"a guest can verify {reachable} by a whole email or phone")
    if nameless := sum(order.buyer_id is None and not order.contacts for order in orders):
        table.context.warn(
            table.file,
            "there is no buyer (买家会员名 or buyer id), email or phone for "
            f"{format_count(nameless, 'order')}, so no shopper can be shown them",
        )
    used = (table.columns.get(field, ()) for field in ("product", "email", "phone"))
    table.note_left_out([at for columns in used for at in columns])
