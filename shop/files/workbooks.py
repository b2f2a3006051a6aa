"""The sheets of an Excel workbook, as rows of text."""

import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from unicodedata import normalize
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from shop.files.text import MEGABYTE
from shop.problems import BadFile

MAX_UNPACKED_BYTES = 300 * MEGABYTE
MAX_CELLS = 15_000_000
_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,7})(\d{1,10})["'][^>/]*><(?:\w+:)?[vif]""")


def visible_sheets(file: str, data: bytes) -> Iterator[tuple[str, list[list[str]]]]:
    try:
        _refuse_bombs(file, data)
        with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            for sheet in book.sheets_metadata:
                if sheet.visible == SheetVisibleEnum.Visible:
                    yield sheet.name, _rows(book.get_sheet_by_name(sheet.name))
    except (BadZipFile, CalamineError, RuntimeError, EOFError, zlib.error) as error:
        raise BadFile.at(
            file, f"this cannot be opened as a workbook ({error}); save it as .xlsx, no password"
        ) from None


def _refuse_bombs(file: str, data: bytes) -> None:
    """A small file can unpack to gigabytes, or fill one far corner of a grid that is allocated."""
    with ZipFile(BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // MEGABYTE
            raise BadFile.at(file, f"the workbook unpacks to more than the limit of {limit} MB")
        for part in archive.infolist():
            with archive.open(part) as packed:
                # A part that understates its size fails its checksum here.
                columns, rows = _extent(packed.read(part.file_size + 1))
            if columns * rows > MAX_CELLS:
                raise BadFile.at(
                    file,
                    f"a sheet reaches row {rows:,} and column {columns:,}, "
                    f"which is over the limit of {MAX_CELLS:,} cells",
                )


def _extent(xml: bytes) -> tuple[int, int]:
    columns, rows = {b""}, {b"0"}
    for cell in _FILLED_CELL.finditer(xml):
        columns.add(cell[1])
        rows.add(cell[2])
    return max(map(_column_number, columns)), max(map(int, rows))


def _column_number(letters: bytes) -> int:
    return sum((code - 64) * 26**at for at, code in enumerate(reversed(letters.upper())))


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    rows = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:  # a cell merged downwards holds for each row
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _text(value: object) -> str:
    # Excel keeps 15 digits: this hides a formula's float noise, and shows a longer id as lost.
    return f"{value:.15g}" if isinstance(value, float) else normalize("NFC", str(value))
