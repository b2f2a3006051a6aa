"""Works out an order's amounts, whether the sheet gives them by item or by order."""

from typing import NamedTuple

from shop.files.formats.tables import Row
from shop.files.orders.statuses import refund_of
from shop.parsing.values import parse_count, parse_money


class Amounts(NamedTuple):
    """Amounts in minor units, before any refund. None means that the sheet does not say."""

    total: int | None
    shipping: int
    paid: list[int | None]  # for each row's goods
    per_row: bool = False  # whether each row gave amounts of its own


def amounts_of(rows: list[Row]) -> Amounts:
    charged, listed = [_charged(row) for row in rows], [list_price(row) for row in rows]
    if None not in charged and _are_per_row(rows, charged, listed):
        return _summed(rows, [each or 0 for each in charged], listed)
    total, shipping = charged[0], rows[0].money("shipping")
    unknown: list[int | None] = [None] * len(rows)
    if any(each not in (None, total) for each in charged):
        rows[0].warn("the rows of this order give different totals, so its total is left out")
        total = None
    if total is None:
        return Amounts(None, shipping or 0, unknown)
    if len(rows) == 1 and shipping is not None and shipping <= total:
        return Amounts(total, shipping, [total - shipping])
    # List prices are what was paid only if they add up: else there was a discount.
    adds_up = None not in listed and sum(filter(None, listed)) == total - (shipping or 0)
    return Amounts(total, shipping or 0, listed if adds_up else unknown)


def refund_in(row: Row) -> int:
    """Return the amount refunded in a row. An open or withdrawn request counts as zero."""
    return 0 if refund_of(row) == "none" else row.money("refunded") or 0


def quantity_in(row: Row) -> int:
    if (quantity := row.read("quantity", parse_count)) is not None and quantity < 1:
        raise row.refusal("quantity", "a quantity is at least 1")
    return quantity or 1


def _charged(row: Row) -> int | None:
    """Return what was charged before refunds, or None if unknown.

    Taobao subtracts refunds from the amount paid, and JD leaves out store credit.
    """
    paid, billed, refunded = row.money("total"), row.money("billed"), refund_in(row)
    if billed is None:
        return refunded if paid == 0 else paid
    if not paid:
        return billed + (row.money("store_credit") or 0)
    gross = paid + refunded
    return gross if gross in (billed, billed + (row.money("shipping") or 0)) else paid


def list_price(row: Row) -> int | None:
    try:
        return parse_money(row["unit_price"], row.table.profile.currency) * quantity_in(row)
    except ValueError:
        return None


def _are_per_row(rows: list[Row], charged: list[int | None], listed: list[int | None]) -> bool:
    """Return whether each row's amount is its own, rather than the order's total repeated."""
    if len(set(charged)) > 1:
        return all(row["product"] or row["title"] or row["sub_id"] for row in rows)
    if len(rows) > 1 and any(
        price is not None and (amount or 0) > price + (row.money("shipping") or 0)
        for row, amount, price in zip(rows, charged, listed, strict=True)
    ):
        return False
    return all(row["sub_id"] for row in rows) or (len(rows) > 1 and charged == listed)


def _summed(rows: list[Row], charged: list[int], listed: list[int | None]) -> Amounts:
    fees = [row.money("shipping") or 0 for row in rows]
    if len(rows) > 1 and charged == listed:  # the goods alone, beside the whole order's shipping
        shipping = fees[0] if len(set(fees)) == 1 else sum(fees)
        return Amounts(sum(charged) + shipping, shipping, listed, per_row=True)
    goods = (amount - fee for amount, fee in zip(charged, fees, strict=True))
    paid = [  # more than the list price holds shipping that the sheet does not show
        amount if 0 <= amount <= (amount if price is None else price) else None
        for amount, price in zip(goods, listed, strict=True)
    ]
    return Amounts(sum(charged), sum(fees), paid, per_row=True)
