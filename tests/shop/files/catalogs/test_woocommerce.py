from datetime import UTC, datetime

import pytest

from shop.model.catalog import Sale

HEADER = (
    "ID,Type,SKU,Name,Published,Visibility in catalog,Date sale price starts,Date sale price ends,"
    "In stock?,Stock,Backorders allowed?,Sale price,Regular price,Categories,Parent,"
    "Attribute 1 name,Attribute 1 value(s),Attribute 1 visible,"
    "Attribute 2 name,Attribute 2 value(s),Attribute 2 visible"
)
ROWS = """
11,variation,,Red,1,visible,2030-11-01 0:00:00,2030-11-03,1,,0,22,30,,id:10,Colour,Red,,Size,,
10,variable,apron,Apron,1,visible,,,1,7,0,,,"A > Kitchen, Gifts",,Colour,"Red, Tan",1,Size,"S, L",1
12,variation,apron-tan,Apron - Tan,1,visible,,,1,parent,0,,32,,apron,Colour,Tan,,Size,,
13,variation,apron-old,Apron - Old,0,visible,,,1,,0,,9,,apron,Colour,Old,,Size,,
20,"simple, virtual",,Class,1,visible,,,0,,0,,50,,,Room,B,0,,,
21,simple,mitt,Mitt,1,hidden,,,backorder,0,notify,,8,,,,,,,,
22,grouped,set,Set,1,visible,,,1,,0,,,,,,,,,,
23,external,book,Book,1,visible,,,1,,0,,12,,,,,,,,
24,simple,soon,Soon,-1,visible,,,1,,0,,12,,,,,,,,
"""


@pytest.fixture
def reading(read):
    return read(catalog_csv=HEADER + ROWS, currency="USD")


def test_variations_join_their_parent_by_sku_or_id(reading):
    apron = reading.shop.products["apron"]
    assert [(v.id, v.options, v.price, v.stock) for v in apron.variants] == [
        ("11/S", {"Colour": "Red", "Size": "S"}, 3000, None),
        ("11/L", {"Colour": "Red", "Size": "L"}, 3000, None),
        ("apron-tan/S", {"Colour": "Tan", "Size": "S"}, 3200, 7),
        ("apron-tan/L", {"Colour": "Tan", "Size": "L"}, 3200, 7),
    ]
    assert (apron.category, apron.tags) == ("Kitchen", ("Gifts",))
    assert apron.attributes == {}


def test_a_sale_keeps_its_dates(reading):
    starts, ends = datetime(2030, 10, 31, 16, tzinfo=UTC), datetime(2030, 11, 3, 16, tzinfo=UTC)
    assert reading.shop.products["apron"].variants[0].sale == Sale(2200, starts, ends)


def test_stock_and_hidden_attributes(reading):
    products = reading.shop.products
    assert (products["20"].variants[0].stock, products["20"].attributes) == (0, {})
    assert products["mitt"].variants[0].stock is None


def test_hidden_grouped_external_and_draft_products_are_kept_but_unlisted(reading):
    unlisted = [product.id for product in reading.shop.products.values() if not product.listed]
    assert unlisted == ["mitt", "set", "book", "soon"]
    assert [warning.line for warning in reading.warnings] == [5]


def test_a_variation_without_its_parent(refusal):
    orphan = ROWS.replace("id:10", "id:99")
    assert "cell O2 (Parent): the file has no product 'id:99'" in refusal(
        catalog_csv=HEADER + orphan
    )


def test_the_default_variation_aliases_and_backorders(products):
    cap = products(
        "Type,SKU,Name,Regular price,Parent,In stock?,Attribute 1 name,Attribute 1 value(s),"
        'Attribute 1 default,Aliases\nvariable,cap,Cap,,,1,Size,"S, L",L,hat\n'
        "variation,s,Cap,5,cap,backorder,Size,S,,\nvariation,l,Cap,5,cap,1,Size,L,,"
    )["cap"]
    assert cap.aliases == ("hat",)
    assert [(v.default, v.backorder) for v in cap.variants] == [(False, True), (True, False)]


def test_parent_categories_and_virtual_goods_are_read(reading):
    apron, lesson = (reading.shop.products[each] for each in ("apron", "20"))
    assert {"A", "Kitchen", "Gifts"} <= set(apron.category_names())
    assert [each.variants[0].virtual for each in (apron, lesson)] == [False, True]
