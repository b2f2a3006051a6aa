import pytest

SHOPIFY = "Handle,Title,Option1 Value,Variant Price"
WOOCOMMERCE = "Type,Name,Regular price,Parent"


def profile(columns):
    return f"id: t\nname: t\ncurrency: CNY\ncheckout_url: /{{quote_id}}\ncolumns: {columns}\n"


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("赠品信息", "满500元送支架"),
        ("辅材材料", "水管：8元/米"),
        ("安装说明", "基础安装费100元"),
        ("维修说明", "过保收材料成本+50元人工"),
        ("安装费", "100"),
        ("配件价格", "滤芯199元"),
        ("Warranty (months)", "24"),
        ("Installation notes", "$80 in town"),
        ("Spare parts", "Filter $19"),
    ],
)
def test_a_column_about_a_service_is_a_fact_in_every_kind_of_sheet(products, header, cell):
    for headers, row in (
        ("名称,价格", "灯,5"),
        (SHOPIFY, "灯,灯,,5"),
        (WOOCOMMERCE, "simple,灯,5,"),
    ):
        assert products(f"{headers},{header}\n{row},{cell}")["灯"].attributes == {header: cell}


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("赠品成本", "12元"),
        ("配件进价", "30元"),
        ("配件出厂价", "30元"),
        ("安装师傅提成", "20元"),
        ("配件供应商", "七七厂"),
        ("赠品", "支架，成本12元"),
        ("赠品", "12"),
        ("其他", "供应商：七七厂"),
        ("Parts dealer price", "$7"),
        ("Warranty margin", "$7"),
        ("Repairs", "$40; our cost is $12"),
    ],
)
def test_the_merchants_own_business_stays_hidden_under_any_name(products, header, cell):
    assert products(f"名称,价格,{header}\n灯,5,{cell}")["灯"].attributes == {}
    assert products(f"{SHOPIFY},{header}\n灯,灯,,5,{cell}")["灯"].attributes == {}


def test_a_fee_column_changes_no_variants_id(products):
    lamp = products("名称,容量,安装,价格\n灯,1L,10元,5\n灯,2L,20元,6")["灯"]
    assert [variant.id for variant in lamp.variants] == ["1L", "2L"]


def test_the_merchant_shows_and_hides_columns_and_attributes(read):
    reading = read(
        catalog_csv="名称,价格,成本,退货说明,产地,描述,属性\n灯,5,2,七天,广西,亮,色温:暖;备注:易碎",
        shop_yaml=profile("{show: [退货说明, 备注], hide: [产地, 描述, 色温]}"),
    )
    lamp = reading.shop.products["灯"]
    assert (lamp.attributes, lamp.description) == ({"退货说明": "七天", "备注": "易碎"}, "")
    assert reading.warnings == ()
    assert {
        "shoppers may be told these columns: 退货说明",
        "used for pricing, and never shown: 成本",
        "columns left out: 产地, 描述",
        "attributes left out: 色温",
    } <= {note.message for note in reading.notes}


def test_an_exports_column_is_shown_when_asked_for(products):
    catalog = f"{SHOPIFY},Variant Grams,Gift Card\nlamp,Lamp,,5,300,false"
    assert products(catalog)["lamp"].attributes == {}
    found = products(catalog, shop_yaml=profile("{show: [variant grams]}"))
    assert found["lamp"].attributes == {"Variant Grams": "300"}


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("{show: [成本]}", "成本 is the cost, which is never shown"),
        ("{show: [Floor price]}", "is the floor, which is never shown"),
        ("{show: [原价]}", "prices and stock come only from quotes"),
        ("{hide: [价格]}", "价格 cannot be hidden"),
        ("{hide: [容量]}", "容量 cannot be hidden"),
        ("{show: [产地], hide: [产地]}", "产地 is in both show and hide"),
    ],
)
def test_choices_that_are_refused(refusal, columns, message):
    catalog = "名称,容量,价格,成本\n灯,1L,5,2\n灯,2L,6,2"
    assert message in refusal(catalog_csv=catalog, shop_yaml=profile(columns))


def test_a_misspelt_column_is_named(read):
    reading = read(
        catalog_csv="Name,Price,Origin\nLamp,5,Peru", shop_yaml=profile("{hide: [Orign]}")
    )
    assert "no column Orign; should it be Origin?" in reading.warnings[0].message
