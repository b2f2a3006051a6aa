"""A damaged file is read, or its mistake is named. Nothing else is raised."""

import io
import re
import shutil
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.memory.chat_exports import read_export
from shop.files.folder import DEMO, read_folder
from shop.files.problems import BadFile
from tests.fuzz.effort import tries
from tests.fuzz.texts import damaged, figures, pieces

SAMPLES = {
    path.name: path.read_text(encoding="utf-8-sig")
    for path in sorted(DEMO.iterdir())
    if path.is_file() and path.name != "tests.yaml"
} | {
    "orders.csv": "order_id,buyer_id,product_id,quantity,paid,status,placed_at\n"
    "o1,b1,SKU_88921,2,998,paid,2027-01-02 10:00\n",
    "templates.yaml": "zh:\n  price.total: 到手价 {{ total }}\n",
}
EXPORT = "[25/11/2030, 8:05:09 PM] Ann: 450 ok?\nplease\n2030/11/26 上午9:30 - 店主: 可以\n"
VALUES = figures | pieces | st.sampled_from(["[]", "{}", "[[a]]", "{a: b}", "''", "9999-12-31"])


@st.composite
def with_a_wrong_value(draw, text):
    """Keeps the file's syntax, so that the damage reaches what reads its values."""
    values = list(re.finditer(r"(?<=: )[^,{}\n]+|(?<=: ).+|(?<=,)[^,\n]*", text))
    value = draw(st.sampled_from(values))
    return text[: value.start()] + draw(VALUES | damaged([value[0]])) + text[value.end() :]


@st.composite
def with_wrong_bytes(draw, data):
    changes = st.dictionaries(st.integers(0, len(data) - 1), st.integers(0, 255), max_size=4)
    wrong = draw(changes)
    return bytes(wrong.get(at, byte) for at, byte in enumerate(data))


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def workbook_parts():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [["name", "price", "stock"], ["鞋", 5.5, 3], [None, 7, 1]]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        names = [name for name in archive.namelist() if not re.search("theme|docProps", name)]
        return {name: archive.read(name).decode() for name in names}


PARTS, SHEET = workbook_parts(), "xl/worksheets/sheet1.xml"


def read_with(name, data):
    with tempfile.TemporaryDirectory() as made:
        folder = Path(made)
        shutil.copy(DEMO / "shop.yaml", folder)
        if not name.startswith("catalog"):
            shutil.copy(DEMO / "catalog.csv", folder)
        (folder / name).write_bytes(data)
        reading = read_folder(folder)
    assert (reading.shop is None) == bool(reading.errors)
    if reading.shop:  # publishing stores it as JSON
        assert reading.shop.model_validate_json(reading.shop.model_dump_json())


@pytest.mark.parametrize("name", SAMPLES)
@tries(6)
@given(data=st.data())
def test_a_damaged_file_of_the_shop_folder(name, data):
    wrong = with_a_wrong_value(SAMPLES[name])
    read_with(name, data.draw(st.one_of(wrong, wrong, damaged([SAMPLES[name]]))).encode())


@tries(60)
@given(
    with_wrong_bytes(zipped(PARTS))
    | damaged([PARTS[SHEET]]).map(lambda sheet: zipped(PARTS | {SHEET: sheet}))
)
def test_a_damaged_workbook(data):
    read_with("catalog.xlsx", data)


@tries(100)
@given(
    st.tuples(st.just("chat.txt"), damaged([EXPORT]).map(str.encode))
    | st.tuples(st.just("chat.zip"), with_wrong_bytes(zipped({"chat.txt": EXPORT}))),
    st.sampled_from([None, "dmy", "mdy", "ymd"]),
)
def test_a_damaged_chat_export(file, order):
    with tempfile.TemporaryDirectory() as folder, suppress(BadFile):
        (path := Path(folder, file[0])).write_bytes(file[1])
        assert all(line.text for line in read_export(path, order))
