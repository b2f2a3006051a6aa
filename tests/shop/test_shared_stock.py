"""A WooCommerce export from folder to order: any size, one to an order, and a parent's stock."""

import pytest

from gateway.tools.sandbox import Shopper
from shop.live.editing import StockUpdate, set_stock
from shop.live.listing import ProductListing
from shop.model.cart import Cart, CartLine
from shop.model.quote import OutOfStock, OverPurchaseLimit
from shop.orders import Report
from shop.orders import errors as refusals
from tests.support.small_shop import small_shop

EXPORT = """\
Type,SKU,Name,Regular price,Floor,Stock,Sold individually?,Parent,\
Attribute 1 name,Attribute 1 value(s),Attribute 1 default,Attribute 2 name,Attribute 2 value(s)
variable,tee,Tee,,15,,0,,Color,"Red, Blue",Blue,Size,"S, M, L"
variation,tee-red,Tee,20,,3,0,tee,Color,Red,,Size,
variation,tee-red-l,Tee,25,,9,0,tee,Color,Red,,Size,L
variation,tee-blue,Tee,21,,,0,tee,Color,Blue,,Size,
simple,print,Signed Print,90,,5,1,,,,,,
variable,cap,Cap,,,2,0,,Color,"Red, Blue, Green",,,
variation,cap-red,Cap,10,,parent,0,cap,Color,Red,,,
variation,cap-blue,Cap,10,,parent,0,cap,Color,Blue,,,
"""
GREEN = "variation,cap-green,Cap,10,,parent,0,cap,Color,Green,,,\n"


@pytest.fixture
def shop(tmp_path):
    return small_shop(tmp_path / "shop", catalog=EXPORT)


async def quote(services, product_id, **quantities):
    lines = [
        CartLine(product_id=product_id, variant_id=name, quantity=quantity)
        for name, quantity in quantities.items()
    ]
    await services.shops.fresh()
    return await services.quoting.issue_now(Cart(lines=lines), None, services.clock())


async def stocks(services, product_id):
    balances = await services.ledger.read(await services.shops.fresh(), [product_id], [], None)
    return balances.stocks[product_id]


def test_any_size_is_every_size_that_has_no_row_of_its_own(shop):
    tee = shop.products["tee"]

    assert [(v.id, v.price // 100) for v in tee.variants][:4] == [
        ("tee-red/S", 20),
        ("tee-red/M", 20),
        ("tee-red-l", 25),
        ("tee-blue/S", 21),
    ]
    assert {variant.floor for variant in tee.variants} == {1500}


async def test_a_size_is_chosen_and_the_default_colour_is_used(wire, shop):
    services = await wire(shop)
    shopper = await Shopper.arrive(services, product_id="tee", language="en")
    asked = (await shopper.say("I'll take it")).quote
    chosen = (await shopper.say("M")).quote
    by_row = await quote(services, "tee", **{"tee-red": 1})

    assert [each.option for each in asked.unchosen] == ["Size"]
    assert [(line.variant, line.sku) for line in chosen.lines] == [("Blue / M", "tee-blue")]
    assert [line.variant for line in by_row.lines] == ["Red / S"]


async def test_one_to_an_order(wire, shop):
    services = await wire(shop)

    assert (await quote(services, "print", default=1)).total == 9000
    with pytest.raises(OverPurchaseLimit, match="only 1"):
        await quote(services, "print", default=2)


async def test_a_parents_stock_is_one_pool(wire, shop, store_url, tmp_path):
    services = await wire(shop, redis_url=store_url)
    with pytest.raises(OutOfStock, match="only 2"):
        await quote(services, "cap", **{"cap-red": 2, "cap-blue": 1})
    both = await quote(services, "cap", **{"cap-red": 1, "cap-blue": 1})
    late = await quote(services, "cap", **{"cap-blue": 1})

    await services.orders.redeem("first", both.token)
    with pytest.raises(refusals.OutOfStock):
        await services.orders.redeem("second", late.token)
    await services.shops.publish(small_shop(tmp_path / "shop", catalog=EXPORT + GREEN))
    assert await stocks(services, "cap") == {"cap-red": 0, "cap-blue": 0, "cap-green": 0}

    await services.orders.update("first", Report(status="cancelled"))
    assert set((await stocks(services, "cap")).values()) == {2}

    figures = [
        StockUpdate("cap", "cap-red", 7),
        StockUpdate("cap", "cap-blue", 7),
        StockUpdate("tee", "tee-red", 1),
    ]

    async def restock(draft):
        set_stock(draft, figures)

    await services.shops.change(restock)
    assert set((await stocks(services, "cap")).values()) == {7}
    assert list((await stocks(services, "tee")).values())[:3] == [1, 1, 9]


async def test_a_product_read_by_api_can_be_sent_back_whole(wire, shop):
    services = await wire(shop)
    for product in shop.products.values():
        balances = await services.ledger.read(shop, [product.id], [], None)
        sent = ProductListing.model_validate_json(
            ProductListing.of(product, balances).model_dump_json()
        )
        assert sent.product(product.id) == product
