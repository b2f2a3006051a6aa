from datetime import date

import pytest

from agents.service.classifier import IntentClassifier
from agents.service.understanding.local.entities.extraction import find_entities
from agents.service.understanding.state import DialogueState, ReadingContext
from shop.model.catalog import Product, Variant
from shop.search import ShopIndex


def product(id_, title, **fields):
    return Product(id_, title, (Variant("only", 100, sku=f"{id_}-SKU"),), **fields)


def selling(demo_shop, *products):
    return demo_shop.model_copy(update={"products": {p.id: p for p in products}})


def mentions(shop, text):
    context = ReadingContext(shop, ShopIndex(shop), date(2027, 3, 10))
    return find_entities(text, DialogueState(), context, IntentClassifier.load().acts).mentions


def found(shop, text):
    return [tuple(sorted(mention.product_ids)) for mention in mentions(shop, text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("岚屿防风防水冲锋衣多少钱", [("SKU_88921",)]),
        ("衝鋒衣", [("SKU_88921",)]),
        ("冲峰衣", [("SKU_88921",)]),
        ("充锋衣", [("SKU_88921",)]),
        ("ｓｋｕ＿８８９２１", [("SKU_88921",)]),
        ("冲锋衣 SKU_88921", [("SKU_88921",)]),
        ("the moisturiser", [("COS_01",)]),
        ("白汀的超薄洗衣机", [("WM_03",)]),
        ("静音洗衣机", [("WM_06", "WM_07")]),
        ("坚果和面霜", [("FOOD_01",), ("COS_01",)]),
        ("这件多少钱", []),
        ("how much is this", []),
    ],
)
def test_products_are_found_however_they_are_named(demo_shop, text, expected):
    assert found(demo_shop, text) == expected


def test_the_last_word_of_a_title_says_what_it_is(demo_shop):
    shop = selling(demo_shop, product("cover", "洗衣机防尘罩"), product("washer", "滚筒洗衣机"))
    assert found(shop, "洗衣机") == [("washer",)]


@pytest.mark.parametrize("text", ["冲锋衣防水吗", "抓绒衣保暖吗", "洗衣机静音吗"])
def test_what_is_asked_about_a_product_is_no_part_of_its_name(demo_shop, text):
    [mention] = mentions(demo_shop, text)
    assert (mention.start, mention.end) == (0, 3)


def test_a_linking_word_does_not_choose_a_longer_title(demo_shop):
    shop = selling(demo_shop, product("plain", "Hoodie"), product("logo", "Hoodie with Logo"))
    assert found(shop, "the hoodie with a zipper") == [("plain",)]
    assert found(shop, "the hoodie with logo") == [("logo",)]


def test_an_unlisted_product_is_not_found(demo_shop):
    assert found(selling(demo_shop, product("p", "Enamel Mug", listed=False)), "enamel mug") == []


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("http://shop.example/%E6%9D%AF%E5%AD%90", ("mug",)),
        ("https://shop.example/item.htm?id=mug&from=ad", ("mug",)),
        ("https://shop.example/p/MUG-SKU.html", ("mug",)),
        ("https://shop.example/p/cup", ()),
    ],
)
def test_a_link_names_a_product_by_its_page_id_or_sku(demo_shop, link, expected):
    shop = selling(demo_shop, product("mug", "Mug", url="https://www.shop.example/杯子/"))
    assert found(shop, link) == [expected]


def test_among_thousands_alike_a_full_title_is_found_and_a_vague_one_is_never_certain(demo_shop):
    crowd = [product(f"a{n}", f"Wool Winter Hat no{n}") for n in range(1000)]
    crowd += [product(f"b{n}", f"Winter Coat no{n}") for n in range(1000)]
    shop = selling(demo_shop, *crowd, product("last", "Wool Winter Coat"))
    assert found(shop, "wool winter coat") == [("last",)]
    assert len(found(shop, "winter hat")[0]) > 1
