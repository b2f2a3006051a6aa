"""What the merchant reports about an order, and the order that results. Nothing here is stored."""

from collections import Counter
from datetime import date, datetime, timedelta
from typing import Annotated, Any, get_args

from pydantic import AwareDatetime, Field

from settlement import refund
from shop.cart import MAX_QUANTITY
from shop.frozen import Frozen
from shop.orders.order import Order, OrderLine, Status
from shop.orders.refusals import BadReturn, OrderCancelled

Id = Annotated[str, Field(min_length=1, max_length=255)]
Amount = Annotated[int, Field(ge=0, lt=10**13, strict=True)]

_STEPS: tuple[Status, ...] = get_args(Status)
_CLOCK_SKEW = timedelta(minutes=1)  # allowed between the merchant's clock and ours


class SoldLine(Frozen):
    product_id: Id
    variant_id: Id | None = None
    quantity: int = Field(1, ge=1, le=MAX_QUANTITY, strict=True)
    paid: Amount | None = Field(None, description="For the whole line, after every offer.")


class Returned(Frozen):
    product_id: Id
    variant_id: Id | None = None
    quantity: int = Field(ge=0, strict=True, description="All units returned so far.")


class Report(Frozen):
    status: Status
    updated_at: AwareDatetime | None = None
    carrier: str | None = Field(None, max_length=255)
    tracking: str | None = Field(None, max_length=255)
    promised_date: date | None = None
    returned: tuple[Returned, ...] = Field((), max_length=500)

    # These describe an order placed elsewhere. What an order already says of itself stands.
    buyer_id: Id | None = None
    lines: tuple[SoldLine, ...] = Field((), max_length=500)
    codes: tuple[Id, ...] = Field((), max_length=20)
    total: Amount | None = None
    shipping: Amount = 0
    placed_at: AwareDatetime | None = None


class StoreReport(Report):
    """A connected store also knows its own number for the order, and what it has paid back."""

    number: str
    refunded: Amount = 0


def is_older(report: Report, order: Order) -> bool:
    """An order steps back only for a report that is provably later than its last step."""
    at = report.updated_at
    if at and order.as_of and at < order.as_of:
        return True
    if not is_behind(report.status, order.status):
        return False
    if at is None and order.status == "cancelled":
        raise OrderCancelled(order.id)
    reached: datetime | None = getattr(order, f"{order.status}_at")
    return at is None or reached is None or at <= reached


def is_behind(status: Status, other: Status) -> bool:
    return _STEPS.index(status) < _STEPS.index(other)


def reported(order: Order, report: Report, now: datetime) -> Order:
    lines = _with_returns(order.lines, report.returned)
    news = report.model_dump(include={"carrier", "tracking", "promised_date"}, exclude_none=True)
    if order.erased:
        news.pop("tracking", None)  # it leads to the buyer's address
    news |= _milestones(order, report.status, report.updated_at or now)
    after = order.model_copy(update=news)
    if lines != order.lines:
        if after.paid_at is None and not order.is_paid:
            raise BadReturn("the order was never paid, so nothing can be refunded")
        after = after.model_copy(update={"lines": lines, "refunded": _refunded(order, lines)})
    if isinstance(report, StoreReport):
        after = _as_in_store(after, report)
    if after == order and report.updated_at is None:
        return order
    as_of = report.updated_at or now - _CLOCK_SKEW
    return after.model_copy(update={"as_of": max(as_of, order.as_of or as_of)})


def _refunded(order: Order, lines: tuple[OrderLine, ...]) -> int | None:
    """An export may have told of a refund without its lines, so the sum never falls."""
    owed = [line.refunded for line in lines if line.refunded is not None]
    return max(sum(owed), order.refunded or 0) if len(owed) == len(lines) else None


def _as_in_store(order: Order, report: StoreReport) -> Order:
    """The store's refund may hold tax that it added, which our total never had."""
    refunded = report.refunded if order.total is None else min(report.refunded, order.total)
    return order.model_copy(update={"number": report.number, "refunded": refunded})


def _milestones(order: Order, status: Status, at: datetime) -> dict[str, Any]:
    news: dict[str, Any] = {"status": status}
    if status == order.status:
        return news
    if status == "cancelled":
        return news | {"cancelled_at": at}
    if status in ("shipped", "delivered"):
        news[f"{status}_at"] = at
    undone = {f"{step}_at": None for step in _STEPS if is_behind(status, step)}
    return news | undone | {"paid_at": order.paid_at or at}


def _with_returns(
    lines: tuple[OrderLine, ...], returns: tuple[Returned, ...]
) -> tuple[OrderLine, ...]:
    """Counts are totals and never fall, so a repeated or late report refunds nothing twice."""
    counts: Counter[tuple[int, ...]] = Counter()  # entries that name the same lines add up
    for back in returns:
        places = tuple(
            place
            for place, line in enumerate(lines)
            if line.product_id == back.product_id and back.variant_id in (None, line.variant_id)
        )
        if not places:
            raise BadReturn(f"the order has no such line of product {back.product_id!r}")
        if len({lines[place].variant_id for place in places}) > 1:
            raise BadReturn(f"say which variant of product {back.product_id!r} came back")
        counts[places] += back.quantity
        if counts[places] > (bought := sum(lines[place].quantity for place in places)):
            raise BadReturn(f"only {bought} of {back.product_id!r} were bought")
    after = list(lines)
    for places, left in counts.items():
        for place in places:
            units = min(left, lines[place].quantity)
            after[place] = _returned(after[place], units)
            left -= units
    return tuple(after)


def _returned(line: OrderLine, units: int) -> OrderLine:
    if units <= line.returned:
        return line
    owed = None if line.paid is None else refund(line.paid, line.quantity, units)
    if owed is not None and line.refunded:  # a payout may have lowered `paid` since
        owed = max(owed, line.refunded)
    return line.model_copy(update={"returned": units, "refunded": owed})
