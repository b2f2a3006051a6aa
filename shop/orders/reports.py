"""The merchant's order updates, and pure functions that merge them into an order."""

from collections import Counter
from datetime import date, datetime, timedelta
from typing import Annotated, Any, get_args

from pydantic import AwareDatetime, Field

from settlement import refund
from shop.frozen import Frozen
from shop.model.cart import MAX_QUANTITY
from shop.orders.errors import BadReturn, FutureDate, OrderCancelled
from shop.orders.order import FieldStamp, Order, OrderLine, Status
from shop.orders.payouts import with_refunded

Id = Annotated[str, Field(min_length=1, max_length=255)]
Amount = Annotated[int, Field(ge=0, lt=10**13, strict=True)]

_STEPS: tuple[Status, ...] = get_args(Status)
_MAX_CLOCK_LAG = timedelta(minutes=1)  # of the merchant's clock, behind ours
_MAX_CLOCK_LEAD = timedelta(minutes=5)
_MILESTONES = tuple(f"{status}_at" for status in _STEPS[1:])
_SHIPMENT = ("carrier", "tracking", "promised_date")
_CONTACT = "With which a guest verifies the order. Only a keyed hash is kept."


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
    pay_later: bool = Field(False, description="Accepted before payment, so it never lapses.")
    carrier: str | None = Field(None, max_length=255)
    tracking: str | None = Field(None, max_length=255)
    promised_date: date | None = None
    returned: tuple[Returned, ...] = Field((), max_length=500)
    email: str | None = Field(None, max_length=320, description=_CONTACT, repr=False)
    phone: str | None = Field(None, max_length=255, description=_CONTACT, repr=False)

    # These describe an order placed elsewhere. What an order already says of itself stands.
    buyer_id: Id | None = None
    lines: tuple[SoldLine, ...] = Field((), max_length=500)
    codes: tuple[Id, ...] = Field((), max_length=20)
    total: Amount | None = None
    shipping: Amount = 0
    placed_at: AwareDatetime | None = None


class StoreReport(Report):
    """A report from a connected store, with its own order number and refunded amount."""

    number: str
    refunded: Amount = 0


def check_dates(report: Report, now: datetime) -> None:
    """Raise FutureDate for a time in the future, unless a connected store reported it."""
    for name in () if isinstance(report, StoreReport) else ("updated_at", "placed_at"):
        if _is_future(getattr(report, name), now):
            raise FutureDate(name)


def is_behind(status: Status, other: Status) -> bool:
    return _STEPS.index(status) < _STEPS.index(other)


def lapsed(order: Order, now: datetime) -> Order:
    updates = {"status": "cancelled", "lapsed": True, "lapses_at": None, "cancelled_at": now}
    return order.model_copy(update=updates)


def unlapsed(order: Order) -> Order:
    """Return a lapsed order as pending again, and any other unchanged."""
    updates = {"status": "pending", "lapsed": False, "cancelled_at": None}
    return order.model_copy(update=updates) if order.lapsed else order


def accepted(order: Order) -> Order:
    return order.model_copy(update={"pay_later": True, "lapses_at": None})


def apply_report(order: Order, report: Report, now: datetime) -> Order:
    """Merge a report into the order field by field, so that reports may come in any order."""
    at = report.updated_at
    if not isinstance(report, StoreReport):
        order = _without_future_dates(order, now)
    elif at and order.as_of and at < order.as_of:
        return order  # a store reports the whole order, so a later reading held all of this one
    after = _with_status(unlapsed(order), report, now)
    if order.lapsed and after.status == "pending" and not report.pay_later:
        after = order
    after = _with_shipment(after, report, now)
    if report.pay_later:
        after = accepted(after)
    if (lines := _with_returns(order.lines, report.returned)) != order.lines:
        if after.paid_at is None and not order.is_paid:
            raise BadReturn("the order was never paid, so nothing can be refunded")
        after = after.model_copy(update={"lines": lines, "refunded": _refunded(order, lines)})
    if isinstance(report, StoreReport):
        after = _as_in_store(after, report)
    if after == order and at is None:
        return order
    as_of = at or now - _MAX_CLOCK_LAG
    return after.model_copy(update={"as_of": max(as_of, order.as_of or as_of)})


def _is_future(moment: datetime | None, now: datetime) -> bool:
    return moment is not None and moment > now + _MAX_CLOCK_LEAD


def _without_future_dates(order: Order, now: datetime) -> Order:
    """Replace stored future times, which would otherwise outrank every report."""
    wrong = [name for name in ("as_of", *_MILESTONES) if _is_future(getattr(order, name), now)]
    instead = min(order.placed_at or now, now - _MAX_CLOCK_LAG)
    return order.model_copy(update=dict.fromkeys(wrong, instead))


def _with_status(order: Order, report: Report, now: datetime) -> Order:
    status, at = report.status, report.updated_at
    updates: dict[str, Any] = {}
    if _moves(order, report):
        updates = _milestones(order, status, at or now)
    elif at and status not in ("pending", "cancelled") and not _was_corrected(order, at):
        # Late news of a step that the order has passed still says when that step was.
        for name in {"paid_at", f"{status}_at"}:
            updates[name] = min(at, getattr(order, name) or at)
    return order.model_copy(update=updates)


def _moves(order: Order, report: Report) -> bool:
    """Return whether the report changes the status.

    A step forward may come late. Cancelling takes the latest report, and a step back takes one that
    is provably later than the last step.
    """
    status, at = report.status, report.updated_at
    is_latest = at is None or order.as_of is None or at >= order.as_of
    if status == order.status:
        return False
    if status == "cancelled":
        return is_latest
    if is_behind(order.status, status):
        return at is None or not _was_corrected(order, at)
    if at is None and order.status == "cancelled":
        raise OrderCancelled(order.id)
    if status == "pending" and order.is_paid and not isinstance(report, StoreReport):
        return False
    reached: datetime | None = getattr(order, f"{order.status}_at")
    return is_latest and at is not None and reached is not None and at > reached


def _was_corrected(order: Order, since: datetime) -> bool:
    return order.corrected_at is not None and since < order.corrected_at


def _with_shipment(order: Order, report: Report, now: datetime) -> Order:
    """Keep the latest value of each shipment field.

    An undated report applies unless a later status set the field.
    """
    at, updates, stamps = report.updated_at, {}, dict(order.stamps)
    for name in _SHIPMENT:
        value, known = getattr(report, name), getattr(order, name)
        if value is None or (name == "tracking" and order.erased):  # it leads to their address
            continue
        last = stamps.get(name)
        if last is None and known and order.as_of:
            last = FieldStamp(at=order.as_of, status=order.status)
        if at is None and value == known:
            continue
        if last and (at < last.at if at else is_behind(report.status, last.status)):
            continue
        updates[name] = value
        stamps[name] = FieldStamp(at=at or now - _MAX_CLOCK_LAG, status=report.status)
    return order.model_copy(update=updates | {"stamps": stamps})


def _refunded(order: Order, lines: tuple[OrderLine, ...]) -> int | None:
    """Return the total refunded, never less than before, or None if a line's is unknown."""
    owed = [line.refunded for line in lines if line.refunded is not None]
    return max(sum(owed), order.refunded or 0) if len(owed) == len(lines) else None


def _as_in_store(order: Order, report: StoreReport) -> Order:
    """Copy the store's order number and refund, capped at our total, which has no added tax.

    Where the quote left shipping to the store, what the store charged for it is recorded.
    """
    if order.quote and order.quote.shipping_status != "included":
        total = order.quote.total + report.shipping
        order = order.model_copy(update={"shipping": report.shipping, "total": total})
    refunded = report.refunded if order.total is None else min(report.refunded, order.total)
    return with_refunded(order, refunded).model_copy(update={"number": report.number})


def _milestones(order: Order, status: Status, at: datetime) -> dict[str, Any]:
    updates: dict[str, Any] = {f"{step}_at": None for step in _STEPS if is_behind(status, step)}
    updates |= {"status": status, "lapses_at": None}
    if is_behind(status, order.status):
        updates["corrected_at"] = at
    if status in ("shipped", "delivered", "cancelled"):
        updates[f"{status}_at"] = at
    if status not in ("pending", "cancelled"):
        updates["paid_at"] = min(at, order.paid_at or at)
    return updates


def _with_returns(
    lines: tuple[OrderLine, ...], returns: tuple[Returned, ...]
) -> tuple[OrderLine, ...]:
    """Apply returns. Counts are cumulative and never fall, so nothing is refunded twice."""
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
