from dataclasses import replace

import pytest

OLDER = (
    "Handle,Title,Body (HTML),Vendor,Type,Published,Status,Option1 Name,Option1 Value,"
    "Option2 Name,Option2 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,"
    "Variant Inventory Policy,Variant Price,Variant Compare At Price,Cost per item,Image Src"
)
NEWER = (
    "URL handle,Title,Description,Vendor,Type,Published on online store,Status,Option1 name,"
    "Option1 value,Option2 name,Option2 value,SKU,Inventory tracker,Inventory quantity,"
    "Continue selling when out of stock,Price,Compare-at price,Cost per item,Product image URL"
)
ROWS = """
smock,Smock,"<style>p{}</style><p>Heavy <b>linen</b>.</p>
<ul><li>Two pockets</li></ul>",Weft,Tops,true,active,Size,S,Colour,Ink,\
'007,shopify,4,deny,60.00,55.00,21.37,
smock,,,,,,,,M,,Ink,'007,shopify,-2,deny,60.00,,21.37,https://cdn.example/1.png
smock,,,,,,,,L,,Ink,,shopify,0,continue,64.00,,,
smock,,,,,,,,,,,,,,,,,,https://cdn.example/2.png
pin,Pin,,Weft,,TRUE,Active,Title,Default Title,,,,,0,deny,0.00,,,
cape,Cape,,Weft,,true,draft,Title,Default Title,,,,,0,deny,90.00,,,
"""


@pytest.fixture(params=[OLDER, NEWER], ids=["older", "newer"])
def reading(request, read):
    return read(catalog_csv=request.param + ROWS, currency="USD")


def test_variants_are_told_apart_by_their_options(reading):
    smock = reading.shop.products["smock"]
    assert [(v.id, v.sku, v.price, v.stock) for v in smock.variants] == [
        ("S/Ink", "007", 6000, 4),
        ("M/Ink", "007", 6000, 0),
        ("L/Ink", "", 6400, None),
    ]
    assert smock.variants[2].options == {"Size": "L", "Colour": "Ink"}
    assert smock.description == "Heavy linen.\nTwo pockets"
    assert smock.image == "https://cdn.example/1.png"


def test_the_cost_stays_in_its_secret_field_and_compare_at_is_no_sale(reading):
    smock = reading.shop.products["smock"]
    assert (smock.variants[0].cost, smock.variants[0].sale) == (2137, None)
    assert "21.37" not in repr(replace(smock, variants=()))


def test_default_title_is_no_option_and_untracked_is_not_sold_out(reading):
    [variant] = reading.shop.products["pin"].variants
    assert (variant.id, variant.options, variant.stock) == ("default", {}, None)


def test_what_was_read_and_left_out(reading):
    assert (reading.products, reading.variants) == (3, 5)
    assert not reading.shop.products["cape"].listed
    assert list(map(str, reading.warnings)) == [
        "catalog.csv:6: pin costs 0, so it will not be quoted"
    ]
    assert "left out 1 row with only a further image" in [note.message for note in reading.notes]


def test_added_columns_and_backorders(products):
    cap = products(
        "Handle,Title,Option1 Value,Variant Price,Variant Inventory Qty,Variant Inventory Policy,"
        'Aliases,Short name\ncap,Wool Cap,S,5,-1,continue,"hat, beanie",Cap\n'
        "cap,,M,5,2,continue,,\ncap,,L,5,0,deny,,"
    )["cap"]
    assert (cap.aliases, cap.name) == (("hat", "beanie"), "Cap")
    assert [variant.backorder for variant in cap.variants] == [True, False, False]


def test_a_variant_that_requires_no_shipping_is_virtual(read):
    header = "Handle,Title,Option1 Value,Variant Price,Variant Requires Shipping"
    rows = "\nmap,Map,PDF,5,false\nmap,,Paper,9,true\n"
    [product] = read(catalog_csv=header + rows).shop.products.values()
    assert [each.virtual for each in product.variants] == [True, False]
