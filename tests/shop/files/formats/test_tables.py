import io
import zipfile
from datetime import UTC, date, datetime

import openpyxl
import pytest

HEADER, CUP, UMBRELLA = (
    "商品ID,商品名称,价格,库存",
    "A1,不锈钢保温杯,1299.5,1200",
    "B2,折叠雨伞,39,0",
)
CLEAN = f"{HEADER}\n{CUP}\n{UMBRELLA}\n"


def summary(products):
    return [(p.id, p.title, v.price, v.stock) for p in products.values() for v in p.variants]


RIGHT = [("A1", "不锈钢保温杯", 129950, 1200), ("B2", "折叠雨伞", 3900, 0)]


def workbook(*rows, arrange=lambda book: None):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    arrange(book)
    book.save(saved)
    return saved.getvalue()


SAVED_AS = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "gbk": CLEAN.encode("gbk"),
    "unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "old mac": CLEAN.replace("\n", "\r"),
    "european": "sep=;\n" + CLEAN.replace(",", ";").replace("1299.5", "1.299,50"),
    "spaces": CLEAN.replace(",", " , "),
    "title and gaps": f"十一月价格表, 含税\n\n{HEADER}\n,,,\n{CUP}\n\n{HEADER}\n{UMBRELLA}",
    "formatted to the bottom": CLEAN + ",,,\r\n" * 260_000,
    "totals": f"{CLEAN}合计,,1338.5,1200\n",
    "signs": CLEAN.replace("1299.5,1200", '"¥1,299.50","1,200"'),
    "header spellings": f"商品 id,商品名稱*,價格（元）,库存(件)\n{CUP}\n{UMBRELLA}\n",
    "淘宝助理": "version 1.00\nnum_iid\ttitle\tprice\tnum\n数字ID\t宝贝名称\t宝贝价格\t宝贝数量\n"
    + f"{CUP}\n{UMBRELLA}".replace(",", "\t"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, way):
    reading = read(catalog_csv=SAVED_AS[way])
    assert (reading.errors, reading.warnings) == ((), ())
    assert summary(reading.shop.products) == RIGHT


def test_the_encoding_is_named_and_can_be_overridden(read, refusal):
    assert "(encoding gb18030)" in read(catalog_csv=CLEAN.encode("gbk")).notes[0].message
    korean = "name,price\n우산,5\n".encode("euc-kr")
    assert list(read(catalog_csv=korean, encoding="euc-kr").shop.products) == ["우산"]
    assert "catalog.csv:2: this is not utf-8" in refusal(catalog_csv=korean, encoding="utf-8")
    assert "no encoding called 'gbq'" in refusal(catalog_csv=korean, encoding="gbq")


@pytest.mark.parametrize(
    ("catalog", "message"),
    [
        ("", "catalog.csv: the sheet is empty"),
        (HEADER, "no product below the header"),
        ("商品名称,批发价\n杯,5", "catalog.csv:1: there is no column called price or 价格"),
        ("Name,Price (wholesale)\nCup,5", "there is no column called price"),
        ("Name,Price (EUR)\nCup,5", "Price (EUR) is not in CNY"),
        ("名称,价格,价格\n杯,5,6", "columns B (价格) and C (价格) have one name"),
        (f"{CLEAN}C3,灯,1,299,5\nD4,灯,5,5\nE5,灯,5,5,", "header's 4 in row 4, 6,"),
        (f'{CLEAN}C3,"灯,5,5\nD4,灯,5,5', "catalog.csv:4: a quotation mark"),
        (f"{CLEAN}#N/A,灯,5,5", "cell A4 (商品ID): #N/A is a formula's error"),
        (f"{CLEAN}C3,灯,{'贵' * 99},5", f"'{'贵' * 40}…' is not one amount"),
        (f"{CLEAN}5.39E+11,灯,5,5", "cell A4 (商品ID): a spreadsheet shortened this id"),
        (f'{HEADER}\nA1,"两\n行",5,5\n\nC3,灯,面议,5', "catalog.csv:4: cell C4 (价格): '面议'"),
    ],
)
def test_a_doubtful_sheet_is_refused_by_place_and_cause(refusal, catalog, message):
    assert message in refusal(catalog_csv=catalog)


def test_short_rows_and_remarks_are_not_passed_over_in_silence(read):
    reading = read(catalog_csv=f"{CLEAN}C3,灯,5\n以上价格含税,,,\n")
    assert [(w.line, w.message[:11]) for w in reading.warnings] == [
        (4, "fewer cells"),
        (5, "left out as"),
    ]
    assert list(reading.shop.products) == ["A1", "B2", "C3"]


def test_every_bad_row_is_reported_up_to_a_limit(read):
    reading = read(catalog_csv="name,price\n" + "".join(f"p{n},x\n" for n in range(200)))
    assert [error.line for error in reading.errors] == [*range(2, 52), None]


def test_progress_is_reported_until_all_is_done(read):
    seen = []
    rows = "".join(f"p{n},5\n" for n in range(1500))
    read(catalog_csv="name,price\n" + rows, progress=lambda *step: seen.append(step))
    assert seen[0] == ("Reading catalog.csv", 1000, 1500)
    assert seen[-1] == ("Importing catalog.csv", 1500, 1500)


def test_a_workbook_with_numbers_dates_merged_cells_and_other_sheets(read):
    def arrange(book):
        book.active.merge_cells("C3:C4")
        book.create_sheet("说明", 0).append(["请勿修改表头"])

    data = workbook(
        ["价格表"],
        ["商品ID", "名称", "价格", "尺码", "促销价", "促销结束"],
        [539000000001, "鞋", 19.99 * 3 - 39.98, 38, 9.9, date(2030, 11, 25)],
        [None, None, None, 39],
        arrange=arrange,
    )
    reading = read(catalog_xlsx=data)
    small, large = reading.shop.products["539000000001"].variants
    assert [(small.id, small.price), (large.id, large.price)] == [("38", 1999), ("39", 1999)]
    assert small.sale.ends_at == datetime(2030, 11, 25, 16, tzinfo=UTC)
    assert "sheets left out: 说明" in reading.notes[0].message


def test_a_workbook_cannot_hold_an_id_of_over_15_digits_as_a_number(refusal):
    data = workbook(["商品ID", "名称", "价格"], [1234567890123456789, "鞋", 5])
    assert "cell A2 (商品ID): a spreadsheet shortened" in refusal(catalog_xlsx=data)


def test_a_formulas_error_is_not_read_as_a_blank(refusal):
    data = workbook(["名称", "价格", "底价"], ["鞋", 5, "#N/A"])
    assert "cell C2 (底价): '#N/A' is not" in refusal(catalog_xlsx=data)


def test_one_long_text_shown_in_many_cells_counts_each_time(refusal, monkeypatch):
    monkeypatch.setattr("shop.files.formats.workbooks.MAX_UNPACKED_BYTES", 1_000_000)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'x' * 30_000}</t></si></sst>")
        archive.writestr("xl/worksheets/sheet1.xml", '<c t="s"><v>0</v></c>' * 50)
    assert "unpacks to more than the limit" in refusal(catalog_xlsx=packed.getvalue())


def test_two_sheets_that_could_be_the_catalogue(refusal):
    data = workbook(["名称", "价格"], ["鞋", 5], arrange=lambda b: b.copy_worksheet(b.active))
    assert "could each be meant" in refusal(catalog_xlsx=data)


def test_what_is_no_workbook(refusal):
    assert "cannot be opened as a workbook" in refusal(catalog_xlsx=CLEAN)


def test_one_cell_in_a_far_corner_is_refused_before_the_grid_is_made(refusal):
    data = workbook(["名称", "价格"], arrange=lambda book: book.active.cell(1048576, 16384, 1))
    assert "reaches row 1,048,576 and column 16,384" in refusal(catalog_xlsx=data)


def test_a_zip_bomb_is_refused_whether_or_not_it_admits_its_size(refusal, monkeypatch):
    monkeypatch.setattr("shop.files.formats.workbooks.MAX_UNPACKED_BYTES", 1_000_000)
    bomb, size = io.BytesIO(workbook(["名称", "价格"], ["鞋", 5])), 2_000_001
    with zipfile.ZipFile(bomb, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * size)
    assert "unpacks to more than the limit of 1 MB" in refusal(catalog_xlsx=bomb.getvalue())
    lying = bomb.getvalue().replace(size.to_bytes(4, "little"), (9).to_bytes(4, "little"))
    assert "Bad CRC" in refusal(catalog_xlsx=lying)
