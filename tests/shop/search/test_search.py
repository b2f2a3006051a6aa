import asyncio
from dataclasses import replace

import pytest

from shop.model.catalog import Product, Variant
from shop.model.knowledge import Article
from shop.model.profile import Profile
from shop.model.shop import Shop
from shop.search import ShopIndex
from shop.search.terms import terms


def product(id_, title, sku="", **more):
    return Product(id_, title, (Variant("v", 1000, sku),), **more)


def shop_of(*products, **more):
    profile = Profile.model_construct(name="Test")
    return Shop.model_construct(profile=profile, products={p.id: p for p in products}, **more)


SHOP = shop_of(
    product("J1", "三合一冲锋衣 男款", "CF-01", url="https://www.example.com/p/shell/"),
    product("S1", "轻量跑鞋", description="适合马拉松"),
    product("B1", "Canvas Backpack", aliases=("rucksack",), description="Holds a laptop."),
    product("B2", "Backpack Rain Cover", brand="Northway"),
    product("X1", "Hidden Backpack", listed=False),
)


def test_terms_are_stems_codes_and_bigrams():
    assert terms("Men's Running SHOES, 1.5L 衝鋒衣 鞋") == [
        *("men", "run", "shoe", "1.5l", "1.5", "冲锋", "锋衣", "鞋")
    ]


@pytest.mark.parametrize(
    ("words", "ids"),
    [
        ("backpacks", ["B1", "B2"]),
        ("bakcpack", ["B1", "B2"]),
        ("a rucksack please", ["B1"]),
        ("northway", ["B2"]),
        ("冲峰衣多少钱", ["J1"]),
        ("鞋", ["S1"]),
        ("laptop", []),
        ('title:* OR "(', []),
        ("\ud800\x00", []),
        ("", []),
    ],
)
def test_names_are_found(words, ids):
    assert ShopIndex(SHOP).named(words) == ids


def test_an_exact_title_leads_a_crowd_of_like_ones():
    crowd = [product(f"P{n}", "Shirt Blue" if n % 2 else f"Blue Shirt {n}") for n in range(500)]
    index = ShopIndex(shop_of(*crowd, product("it", "The Blue Shirt")))
    assert index.named("blue shirt")[0] == "it"


def test_products_are_ranked_by_their_descriptions_too():
    index = ShopIndex(SHOP)
    assert [hit.id for hit in index.products("跑马拉松")] == ["S1"]
    assert [hit.id for hit in index.products("laptop backpack")] == ["B1", "B2"]
    assert [hit.id for hit in index.products("laptop backpack", among=["B2", "?"])] == ["B2"]


def test_codes_and_links():
    index = ShopIndex(SHOP)
    assert index.by_code("cf-01") == ("J1", "v")
    assert index.by_code("x1") is None
    assert index.by_url("http://example.com/p/shell#top") == ("J1", None)
    assert index.by_url("https://m.example.com/item.html?sku=CF-01") == ("J1", "v")


async def test_it_follows_edits():
    index = ShopIndex(SHOP)
    edited = shop_of(
        replace(SHOP.products["B1"], title="Canvas Tote"),
        replace(SHOP.products["X1"], listed=True),
        articles=(Article(questions=("Do you gift wrap?",), answer="Yes, on request."),),
        edition=1,
    )
    await asyncio.gather(*(index.prepare(lambda: edited) for _ in range(3)))
    assert (index.named("backpack"), index.named("tote")) == (["X1"], ["B1"])
    assert index.by_code("cf-01") is None
    assert index.passages("do you gift wrap", [], 1)
