"""A sheet as rows whose cells are read by field name."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from shop.files.context import ReadContext, format_count, format_list
from shop.files.formats.headers import Layout, unit_of
from shop.files.formats.sheets import Sheet, open_sheet, refuse_large
from shop.files.problems import BadFile
from shop.model.profile import Profile
from shop.parsing.dates import day_comes_first, parse_moment
from shop.parsing.values import cell_text, is_currency_mark, parse_id, parse_money

T = TypeVar("T")

_MAX_BAD_ROWS = 50
_TOTALS = {"合计", "总计", "小计", "total", "totals", "subtotal", "grand total"}


@dataclass(slots=True, eq=False)
class Row:
    table: "Table"
    number: int  # as a spreadsheet shows it
    cells: list[str]

    def __getitem__(self, field: str) -> str:
        columns = self.table.columns.get(field)
        return self.cells[columns[0]] if columns else ""

    def read(self, field: str, parse: Callable[..., T], *given: Any) -> T | None:
        """Return a parsed cell, or None if it is blank. Raise BadFile with the cell's address."""
        if not (text := self[field]):
            return None
        try:
            return parse(text, *given)
        except ValueError as error:
            cause = str(error).replace(repr(text), repr(f"{text[:40]}…")) if text[40:] else error
            raise self.refusal(field, str(cause)) from None

    def id(self, field: str) -> str:
        return self.read(field, parse_id) or ""

    def money(self, field: str) -> int | None:
        return self.read(field, parse_money, self.table.profile.currency)

    def moment(self, field: str, *, end: bool = False) -> datetime | None:
        zone, day_first = self.table.profile.timezone, self.table.day_first
        return self.read(field, lambda text: parse_moment(text, zone, end=end, day_first=day_first))

    def refusal(self, field: str, message: str) -> BadFile:
        if columns := self.table.columns.get(field):
            address = f"{_letters(columns[0])}{self.number}"
            message = f"cell {address} ({self.table.header(field)}): {message}"
        return BadFile.at(self.table.file, message, self.number)

    def warn(self, message: str) -> None:
        self.table.context.warn(self.table.file, message, self.number)


@dataclass
class Table:
    file: str
    layout: Layout
    headers: list[str]
    columns: dict[str, list[int]]  # by field, the likeliest first
    profile: Profile
    context: ReadContext
    rows: list[Row] = field(default_factory=list)
    day_first: bool | None = None

    def header(self, field: str) -> str:
        return self.headers[self.columns[field][0]] if field in self.columns else ""

    def each(self, items: Sequence[T], take: Callable[[T], object], doing: str = "Reading") -> None:
        """Call `take` on every item, reporting progress and collecting errors."""
        errors, progress = self.context.errors, self.context.progress
        limit = len(errors) + _MAX_BAD_ROWS
        for done, item in enumerate(items, 1):
            try:
                take(item)
            except BadFile as bad:
                errors.extend(bad.problems)
                if len(errors) >= limit:
                    message = f"stopped after {_MAX_BAD_ROWS} mistakes"
                    raise BadFile.at(self.file, message) from None
            if progress and (done % 1000 == 0 or done == len(items)):
                progress(f"{doing} {self.file}", done, len(items))

    def expect_money(self, *fields: str) -> None:
        """Refuse a column such as Price (EUR) in a shop that sells in another currency."""
        currency = self.profile.currency
        for header in map(self.header, fields):
            if not is_currency_mark(currency, unit_of(header)):
                message = f"the column {header} is not in {currency}, the shop's currency"
                raise BadFile.at(self.file, message)

    def expect_dates(self, *fields: str) -> None:
        self.day_first = day_comes_first(row[name] for row in self.rows for name in fields)

    def filled(self, column: int) -> bool:
        return any(row.cells[column] for row in self.rows)

    def note(self, message: str) -> None:
        self.context.note(self.file, message)

    def note_left_out(self, also_used: Sequence[int] = ()) -> None:
        used = {*also_used, *(columns[0] for columns in self.columns.values())}
        left = [at for at in range(len(self.headers)) if at not in used and self.filled(at)]
        if left:
            names = (self.headers[at] or f"column {_letters(at)}" for at in left)
            self.note(f"columns left out: {format_list(names, 30)}")


def read_table(
    path: Path, layouts: Sequence[Layout], profile: Profile, context: ReadContext
) -> Table:
    """Read the sheet at `path` with the first of `layouts` that its header fits."""
    sheet = open_sheet(path, layouts, context.encoding, profile.currency)
    headers = sheet.headers
    table = Table(path.name, sheet.layout, headers, sheet.layout.columns(headers), profile, context)
    _refuse_duplicate_columns(table)
    table.rows = _rows(sheet, table)
    table.note(
        f"read {format_count(len(table.rows), 'row')} as {sheet.layout.title} ({sheet.origin})"
    )
    return table


def _refuse_duplicate_columns(table: Table) -> None:
    for name, columns in table.columns.items():
        names = [table.layout.field_of(table.headers[at]) for at in columns[:2]]
        if len(names) == 2 and names[0] == names[1] and name not in table.layout.repeatable:
            first, second = (f"{_letters(at)} ({table.headers[at]})" for at in columns[:2])
            raise BadFile.at(table.file, f"columns {first} and {second} have one name; keep one")


def _rows(sheet: Sheet, table: Table) -> list[Row]:
    width, rows = len(table.headers), []
    odd: dict[str, list[int]] = {"long": [], "short": [], "totals": [], "remarks": []}
    for number, record in enumerate(sheet.records[sheet.header_at + 1 :], sheet.header_at + 2):
        record[:] = map(cell_text, record)
        if not any(record) or record == table.headers:
            continue
        if len(record) > width:
            odd["long"].append(number)
        elif _is_total(record):
            odd["totals"].append(number)
        elif _is_remark(record, table):
            odd["remarks"].append(number)
        else:
            if len(record) < width:
                odd["short"].append(number)
                record += [""] * (width - len(record))
            rows.append(Row(table, number, record))
            refuse_large(table.file, 0, len(rows) * width)
    _report_odd_rows(table, **odd)
    return rows


def _report_odd_rows(
    table: Table, long: list[int], short: list[int], totals: list[int], remarks: list[int]
) -> None:
    if long:
        raise BadFile.at(
            table.file,
            f"more cells than the header's {len(table.headers)} in row {format_list(long, 30)}, "
            "so values may be in the wrong columns; a cell that holds the separator "
            "needs quotation marks",
            long[0],
        )
    if short:
        rows = format_list(short)
        message = f"fewer cells than the header in row {rows}; the last ones count as blank"
        table.context.warn(table.file, message, short[0])
    if remarks:
        message = f"left out as remarks, with only one cell filled: row {format_list(remarks)}"
        table.context.warn(table.file, message, remarks[0])
    if totals:
        table.note(f"totals left out: row {format_list(totals)}")


def _is_total(record: list[str]) -> bool:
    """Return whether a row holds only a label such as "Total" and numbers."""
    cells = filter(None, record)
    label = next(cells).casefold().rstrip(":：")
    return label in _TOTALS and all(re.fullmatch(r"\W?[\d.,\s]+[元件]?", cell) for cell in cells)


def _is_remark(record: list[str], table: Table) -> bool:
    """Return whether a row has one cell filled, and that cell is not a product's title."""
    if len(table.headers) < 3 or len(record) - record.count("") > 1:
        return False
    return not any(record[at] for at in table.columns.get("title", ()) if at < len(record))


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)
