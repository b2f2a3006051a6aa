"""A settled cart as tables that can be checked by hand."""

from collections.abc import Iterator

from rich.console import Group
from rich.table import Column, Table
from rich.text import Text

from gateway.cli.shop.output import printable
from language.numbers.money import to_major
from settlement import Document, Line, Result, SettledLine, Unused


def statement(document: Document, result: Result) -> Group:
    """Every line as a sum that can be redone by hand, then what each promotion gave."""
    currency = result.currency
    proven = result.status == "optimal"
    bill = _table("Line", "Step", currency)
    bill.caption = "Proven cheapest" if proven else "Best found, not proven cheapest"
    listed = {line.id: line for line in document.lines}
    for line in result.lines:
        for index, (step, amount) in enumerate(_steps(listed[line.id], line, result)):
            bill.add_row(_plain("" if index else line.id), _plain(step), _money(amount, currency))
        bill.add_section()
    if document.shipping:
        bill.add_row("Shipping", "", _money(result.shipping, currency))
    bill.add_row("Total", "", _money(result.total, currency), style="bold")

    offers = _table("Promotion", "Outcome", currency)
    for applied in result.applied:
        offers.add_row(_plain(applied.id), "applied", _money(-applied.discount, currency))
    for unused in result.unused:
        offers.add_row(_plain(unused.id), _why(unused, document), "")
    return Group(bill, offers) if document.promotions else Group(bill)


def _steps(listed: Line, line: SettledLine, result: Result) -> Iterator[tuple[str, int]]:
    price = listed.unit_price * listed.quantity
    yield f"{listed.quantity} × {_money(listed.unit_price, result.currency)}", price
    bonus = listed.deposit_bonus * listed.quantity
    if instant := price - bonus - line.base:
        yield "instant discount", -instant
    if bonus:
        yield "deposit bonus", -bonus
    if price != line.base:
        yield "= base", line.base
    for applied in result.applied:
        if line.id in applied.shares:
            yield applied.id, -applied.shares[line.id]
    yield "= paid, deposit included" if listed.deposit else "= paid", line.paid


def _why(unused: Unused, document: Document) -> str:
    reason = unused.reason.replace("_", " ")
    if unused.short_by is None:
        return reason
    promotion = next(p for p in document.promotions if p.id == unused.id)
    if promotion.n or promotion.measure == "count":
        return f"{reason} by {unused.short_by} {'unit' if unused.short_by == 1 else 'units'}"
    return f"{reason} by {_money(unused.short_by, document.currency)}"


def _table(first: str, second: str, currency: str) -> Table:
    names = (Column(first, overflow="fold"), Column(second, overflow="fold"))
    return Table(*names, Column(currency, justify="right", no_wrap=True))


def _money(minor: int, currency: str) -> str:
    return f"{to_major(minor, currency):,f}"


def _plain(text: str) -> Text:
    """Return text that is safe from rich's markup and from terminal escape codes."""
    return Text(printable(text))
