"""Opens a CSV, TSV or xlsx file, and finds its header row."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from shop.files.context import format_list
from shop.files.formats.headers import Layout
from shop.files.formats.text import MEGABYTE, read_bytes, read_text
from shop.files.formats.workbooks import MAX_CELLS, visible_sheets
from shop.files.problems import BadFile

SUFFIXES = (".csv", ".tsv", ".xlsx")
MAX_SHEET_BYTES = 100 * MEGABYTE
MAX_ROWS = 250_000
MAX_COLUMNS = 500
_HEADER_WITHIN = 30  # rows
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class Sheet(NamedTuple):
    """A file's cells, and the row of them that is the header."""

    file: str
    origin: str  # the encoding, or the name of the sheet in its workbook
    layout: Layout
    header_at: int
    records: list[list[str]]

    @property
    def headers(self) -> list[str]:
        return [" ".join(name.split()) for name in self.records[self.header_at]]


def open_sheet(
    path: Path, layouts: Sequence[Layout], encoding: str | None, currency: str = ""
) -> Sheet:
    if path.suffix.lower() == ".xlsx":
        return _open_workbook(path, layouts)
    if path.suffix.lower() not in (*SUFFIXES, ".txt"):
        raise BadFile.at(path.name, f"save the sheet as one of {', '.join(SUFFIXES)}")
    text, encoding = read_text(path, encoding=encoding, limit=MAX_SHEET_BYTES, currency=currency)
    text = normalize("NFC", text)  # macOS may write é as two characters
    tops = {separator: _top(text, separator) for separator in ",\t;|"}
    separator = max(tops, key=lambda each: _likeliest_header(tops[each], layouts).score)
    header = _find_header(path.name, tops[separator], layouts, f" (read as {encoding})")
    records = _records(path.name, _without_blank_end(text, separator), separator)
    return Sheet(path.name, f"encoding {encoding}", header.layout, header.at, records)


def _open_workbook(path: Path, layouts: Sequence[Layout]) -> Sheet:
    sheets = dict(visible_sheets(path.name, read_bytes(path, MAX_SHEET_BYTES)))
    if not sheets:
        raise BadFile.at(path.name, "the workbook has no visible sheet")
    headers = {name: _likeliest_header(rows, layouts) for name, rows in sheets.items()}
    if len(fitting := [name for name, header in headers.items() if header.fits]) > 1:
        raise BadFile.at(
            path.name, f"the sheets {format_list(fitting)} could each be meant; keep one"
        )
    name = max(headers, key=lambda each: headers[each].score)
    header = _find_header(path.name, sheets[name], layouts, "")
    refuse_large(path.name, len(sheets[name]), 0)
    others = [other for other in sheets if other != name and sheets[other]]
    origin = f"sheet {name}" + (f"; sheets left out: {format_list(others)}" if others else "")
    return Sheet(path.name, origin, header.layout, header.at, sheets[name])


def _reader(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    csv.field_size_limit(MAX_SHEET_BYTES)  # descriptions can hold whole pages of HTML
    lines = (line[0] for line in _LINE.finditer(text))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _top(text: str, separator: str) -> list[list[str]]:
    return list(islice(_reader(text[:MEGABYTE], separator, strict=False), _HEADER_WITHIN))


def _without_blank_end(text: str, separator: str) -> str:
    """Drop trailing empty rows, of which Excel may save a million."""
    rest_of_line = _LINE.match(text, len(text.rstrip(f"{separator} \r\n")))
    return text[: rest_of_line.end()] if rest_of_line else text


def _records(file: str, text: str, separator: str) -> list[list[str]]:
    records: list[list[str]] = []
    refuse_large(file, 0, text.count(separator))
    try:
        for record in _reader(text, separator, strict=True):
            records.append(record)
            refuse_large(file, len(records), 0)
    except csv.Error as error:
        message = f'a quotation mark (") is not closed, or not doubled within its cell: {error}'
        raise BadFile.at(file, message, len(records) + 1) from None
    return records


def refuse_large(file: str, rows: int, cells: int) -> None:
    if rows > MAX_ROWS + _HEADER_WITHIN:
        raise BadFile.at(file, f"the sheet is over the limit of {MAX_ROWS:,} rows")
    if cells > MAX_CELLS:
        raise BadFile.at(file, f"the sheet is over the limit of {MAX_CELLS:,} cells")


class _Header(NamedTuple):
    fits: bool
    known: int
    at: int
    layout: Layout

    @property
    def score(self) -> tuple[bool, int]:
        return self.fits, self.known


def _judge(at: int, cells: list[str], layouts: Sequence[Layout]) -> _Header:
    found = [(layout.columns(cells[:MAX_COLUMNS]), layout) for layout in layouts]
    headers = [_Header(all(f in c for f in each.required), len(c), at, each) for c, each in found]
    return next((each for each in headers if each.fits), headers[-1])


def _likeliest_header(records: list[list[str]], layouts: Sequence[Layout]) -> _Header:
    """Return the first row that fits a layout, or the next if it fits too.

    A Taobao export has a row of keys above its header.
    """
    rows = [_judge(at, cells, layouts) for at, cells in enumerate(records[:_HEADER_WITHIN] or [[]])]
    fitting = [row for row in rows if row.fits]
    if len(fitting) > 1 and fitting[1].at == fitting[0].at + 1:
        return fitting[1]
    return fitting[0] if fitting else max(rows, key=lambda row: row.known)


def _find_header(file: str, top: list[list[str]], layouts: Sequence[Layout], how: str) -> _Header:
    header = _likeliest_header(top, layouts)
    if not any(map(any, top)):
        raise BadFile.at(file, "the sheet is empty")
    cells, layout = top[header.at], header.layout
    if len(cells) > MAX_COLUMNS:
        raise BadFile.at(file, f"the sheet is over the limit of {MAX_COLUMNS} columns")
    if not header.fits:
        missing = [name for name in layout.required if name not in layout.columns(cells)]
        wanted = ", and none called ".join(" or ".join(layout.fields[f][:2]) for f in missing)
        seen = format_list(repr(cell[:30]) for cell in cells if cell)
        message = f"there is no column called {wanted}; this row has {seen}{how}"
        raise BadFile.at(file, message, header.at + 1)
    return header
