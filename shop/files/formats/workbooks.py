"""The sheets of an Excel workbook, as rows of text."""

import re
from collections.abc import Iterator
from io import BytesIO
from unicodedata import normalize
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from shop.files.formats.text import DAMAGED_ZIP, MEGABYTE
from shop.files.problems import BadFile

MAX_UNPACKED_BYTES = 300 * MEGABYTE
MAX_CELLS = 15_000_000
_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,7})(\d{1,10})["'][^>/]{0,99}><(?:\w+:)?[vif]""")
_SHARED_CELL = re.compile(rb"""t=["']s["'][^>/]{0,99}><(?:\w+:)?v>(\d{1,9})<""")
_ERROR_CELL = re.compile(rb'(<c [^<>]{0,99}?t=)"e"')


def visible_sheets(file: str, data: bytes) -> Iterator[tuple[str, list[list[str]]]]:
    try:
        with CalamineWorkbook.from_filelike(_repacked(_unpacked(file, data))) as book:
            for sheet in book.sheets_metadata:
                if sheet.visible == SheetVisibleEnum.Visible:
                    cells = book.get_sheet_by_name(sheet.name, load_merged_cells=True)
                    yield sheet.name, _rows(cells)
    except (*DAMAGED_ZIP, CalamineError) as error:
        raise BadFile.at(
            file, f"this cannot be opened as a workbook ({error}); save it as .xlsx, no password"
        ) from None


def _unpacked(file: str, data: bytes) -> dict[str, bytes]:
    """Return the workbook's parts. Refuse one that would take too much memory to open."""
    too_large = BadFile.at(
        file, f"the workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB"
    )
    with ZipFile(BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large
        # A part that understates its size fails its checksum here.
        parts = {p.filename: archive.open(p).read(p.file_size + 1) for p in archive.infolist()}
    if _text_bytes(parts) > MAX_UNPACKED_BYTES:
        raise too_large
    for columns, rows in map(_extent, parts.values()):
        if columns * rows > MAX_CELLS:
            raise BadFile.at(
                file,
                f"a sheet reaches row {rows:,} and column {columns:,}, "
                f"which is over the limit of {MAX_CELLS:,} cells",
            )
    return parts


def _repacked(parts: dict[str, bytes]) -> BytesIO:
    """Zip the parts with error cells marked as text, which calamine would read as blank."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, _ERROR_CELL.sub(rb'\1"str"', xml) if b't="e"' in xml else xml)
    packed.seek(0)
    return packed


def _text_bytes(parts: dict[str, bytes]) -> int:
    """Return the size of the shared strings once each is copied to every cell that uses it."""
    shared = b"".join(xml for name, xml in parts.items() if "sharedstrings" in name.lower())
    sizes = dict(enumerate(map(len, re.split(rb"<(?:\w+:)?si\b", shared)[1:])))
    uses = (use for xml in parts.values() for use in _SHARED_CELL.finditer(xml))
    return sum(sizes.get(int(use[1]), 0) for use in uses)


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
