from datetime import UTC, datetime

import pytest

from shop.model.catalog import Product, Sale, Variant


def test_every_column(products):
    found = products(
        "商品ID,商品名称,类目,品牌,规格,商家编码,价格,库存,成本,底价,促销价,促销开始,促销结束,"
        "别名,卖点,材质,属性,宝贝描述,链接\n"
        "A1,保温杯,家居>杯壶,禾,颜色:红;容量:大,C-R,59.9,10,20,45,49,2030/11/1,2030/11/11,"
        "水杯、flask,轻，不漏水；好洗,不锈钢,层数：2；进价：20,<p>双层&amp;真空</p>,https://a.example/1\n"
        ",,,,颜色:蓝;容量:大,C-B,69,-2,,,,,,,,,,,\n"
    )
    sale = Sale(
        4900, datetime(2030, 10, 31, 16, tzinfo=UTC), datetime(2030, 11, 11, 16, tzinfo=UTC)
    )
    assert found["A1"] == Product(
        id="A1",
        title="保温杯",
        variants=(
            Variant("红/大", 5990, "C-R", {"颜色": "红", "容量": "大"}, 10, sale, 2000, 4500),
            Variant("蓝/大", 6900, "C-B", {"颜色": "蓝", "容量": "大"}, 0, None, 2000, 4500),
        ),
        description="双层&真空",
        category="杯壶",
        brand="禾",
        aliases=("水杯", "flask"),
        attributes={"材质": "不锈钢", "层数": "2"},
        selling_points=("轻，不漏水", "好洗"),
        url="https://a.example/1",
        category_paths=("家居>杯壶",),
    )


@pytest.mark.parametrize(
    ("catalog", "ids"),
    [
        ("Name,Price\nCup,5", {"Cup": ["default"]}),
        ("SKU,Name,Price\nC1,Cup,5\nC2,Cup,6", {"C1": ["default"], "C2": ["default"]}),
        ("SKU,Name,Size,Price\nC1,Cup,S,5\nC2,Cup,L,6", {"Cup": ["S", "L"]}),
        ("SKU,Name,Size,Price\nC1,Cup,S,5\nC1,Cup,L,6", {"C1": ["S", "L"]}),
        ("ID,Name,Size,Price\n1,Cup,S,5\n2,Hat,S,6\n1,,L,7", {"1": ["S", "L"], "2": ["S"]}),
        ("ID,Name,Variant ID,Price\n1,Cup,a,5\n,,b,6", {"1": ["a", "b"]}),
        ("名称,容量,价格\n手机,128G,5\n手机,256G,6", {"手机": ["128G", "256G"]}),
        ("数字ID,宝贝名称,宝贝价格\n0,杯,5\n0,伞,6", {"杯": ["default"], "伞": ["default"]}),
    ],
)
def test_how_rows_become_products_and_variants(products, catalog, ids):
    assert {p.id: [v.id for v in p.variants] for p in products(catalog).values()} == ids


def test_an_attribute_that_differs_by_variant_says_so(products):
    coat = products("名称,尺码,重量,价格\n衣,M,480克,5\n衣,L,520克,5")["衣"]
    assert coat.attributes == {"重量": "M 480克; L 520克"}


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("成本(含税)", "七七"),
        ("拿货价", "77/件"),
        ("供应商", "七七厂"),
        ("备注", "七七"),
        ("毛利率", "77%"),
        ("Landed_Cost", "77 each"),
        ("Supplier", "Seventy"),
        ("_shelf", "top"),
        ("jj", "77"),
        ("其他", "77元"),
        ("Ours", "$77"),
        ("", "七七"),
    ],
)
def test_an_internal_column_never_reaches_a_product(read, header, cell):
    reading = read(catalog_csv=f"名称,价格,{header},Metal,功率\n灯,5,{cell},brass,40")
    assert reading.shop.products["灯"].attributes == {"Metal": "brass", "功率": "40"}
    assert f"columns left out: {header or 'column C'}" in [note.message for note in reading.notes]


def test_a_former_price_is_never_the_price_beside_a_current_one(products, refusal):
    assert products("名称,原价,现价\n灯,99,59")["灯"].variants[0].price == 5900
    assert "价格 and 售价 could each be" in refusal(catalog_csv="名称,价格,售价\n灯,99,59")


@pytest.mark.parametrize(("cell", "stock"), [("", None), ("不限", None), ("0", 0), ("售罄", 0)])
def test_stock(products, cell, stock):
    assert products(f"名称,价格,库存\n灯,5,{cell}")["灯"].variants[0].stock == stock


def test_what_is_not_on_sale(products):
    found = products("名称,尺码,价格,状态\n衣,M,5,下架\n衣,L,5,上架\n伞,,5,下架")
    assert [variant.id for variant in found["衣"].variants] == ["L"]
    assert (found["衣"].listed, found["伞"].listed) == (True, False)


def test_only_a_web_address_is_a_link(products):
    lamp = products("名称,价格,链接,图片\n灯,5,javascript:go(),D:\\灯.png")["灯"]
    assert (lamp.url, lamp.image) == ("", "")


def test_one_plain_date_settles_the_order_of_its_column(products):
    found = products("name,price,sale price,sale ends\na,5,4,01/02/2030\nb,5,4,25/02/2030")
    assert found["a"].variants[0].sale.ends_at == datetime(2030, 2, 1, 16, tzinfo=UTC)


@pytest.mark.parametrize(
    ("catalog", "warning"),
    [
        ("名称,价格\n灯,0", "灯 costs 0, so it will not be quoted"),
        ("名称,价格,库存\n灯,,", "灯 has no price"),
        ("名称,价格,促销价\n灯,5,6", "the sale price is left out"),
        ("名称,价格,促销价\n灯,5,0", "the sale price is left out"),
        ("名称,价格,底价\n灯,5,6", "above its price"),
        ("名称,价格,尺码\n灯,5,S/M/L", "give each choice its own row"),
    ],
)
def test_warnings(read, catalog, warning):
    reading = read(catalog_csv=catalog)
    [found] = reading.warnings
    assert found.line == 2
    assert warning in found.message
    assert reading.shop.products["灯"].variants[0].sale is None


@pytest.mark.parametrize(
    ("catalog", "message"),
    [
        ("ID,名称,价格\n1,灯,5\n1,伞,6", "catalog.csv:3: 1 is already in row 2"),
        ("名称,价格\n灯,5\n,6", "cell A3 (名称): the product has no name"),
        ("名称,价格,促销价,促销开始,促销结束\n灯,5,4,2030-2-2,2030-2-1", "ends before it starts"),
        ("名称,价格,库存\n灯,5,2.5", "'2.5' is not a whole number"),
    ],
)
def test_refusals(refusal, catalog, message):
    assert message in refusal(catalog_csv=catalog)


@pytest.mark.parametrize(("one", "other"), [("Color", "Size"), ("Material", "Pattern")])
def test_moving_a_column_changes_no_variants_id(products, one, other):
    before = products(f"ID,Name,Price,{one},{other}\nT,Tee,5,a,x\nT,Tee,5,b,y\n")
    after = products(f"ID,Name,Price,{other},{one}\nT,Tee,5,x,a\nT,Tee,5,y,b\n")
    assert [variant.id for variant in after["T"].variants] == ["a/x", "b/y"]
    assert after == before


@pytest.mark.parametrize("cells", [("", "是"), ("L", "")])
def test_the_default_variant_is_marked_or_named(products, cells):
    coat = products("名称,尺码,价格,默认\n衣,M,5,{}\n衣,L,5,{}".format(*cells))["衣"]
    assert [variant.default for variant in coat.variants] == [False, True]


@pytest.mark.parametrize(
    ("cells", "read_as"),
    [
        ("0,yes", (None, True)),
        ("3,yes", (None, False)),
        ("0,", (0, False)),
        ("可预订,", (None, True)),
    ],
)
def test_a_backorder(products, cells, read_as):
    [lamp] = products(f"Name,Price,Stock,Backorder\nLamp,5,{cells}")["Lamp"].variants
    assert (lamp.stock, lamp.backorder) == read_as


def test_titles_that_would_be_shortened_alike_get_names_of_their_own(products):
    found = products(
        "ID,名称,简称,价格\n1,【礼盒】龙井,,5\n2,【散装】龙井,,4\n3,【袋泡】龙井,茶包,3"
    )
    assert [product.name for product in found.values()] == ["龙井 礼盒", "龙井 散装", "茶包"]


def test_one_chinese_header_in_a_long_english_sheet_is_read(products):
    rows = "".join(f"Plain cotton shirt number {n},50,40\n" for n in range(2000))
    found = products(f"Name,Price,底价\n{rows}".encode("gbk"))
    assert {product.variants[0].floor for product in found.values()} == {4000}


def test_the_small_hours_of_an_evening_are_refused(refusal):
    catalog = "名称,价格,促销价,促销结束\n灯,5,4,2030年11月11日晚上1点"
    assert "that day or the next" in refusal(catalog_csv=catalog)


def test_a_chinese_shops_western_sheet_is_still_read(products):
    assert list(products("Name,Price\nCrème brûlée,5\nCafé,6".encode("cp1252"))) == [
        "Crème brûlée",
        "Café",
    ]


@pytest.mark.parametrize("currency", ["CNY", "USD"])
def test_a_gbk_header_is_read_in_any_shop(read, currency):
    rows = "".join(f"Plain cotton shirt number {n},50,40\n" for n in range(300))
    shop = read(catalog_csv=f"Name,Price,底价\n{rows}".encode("gbk"), currency=currency).shop
    assert {product.variants[0].floor for product in shop.products.values()} == {4000}


def test_a_floor_in_the_first_row_holds_for_rows_that_are_no_cheaper(products):
    [tee] = products("Name,Size,Price,Floor\nTee,M,50,40\n,L,55,\n,XS,30,").values()
    assert [variant.floor for variant in tee.variants] == [4000, 4000, None]
