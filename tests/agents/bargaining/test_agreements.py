"""What an agreement binds, and what ends it."""

import asyncio

import pytest

from gateway.tools.sandbox import Shopper
from shop.orders.errors import QuoteSpent
from tests.agents.bargaining.helpers import JACKET, MANDATE, api_quote, totals


async def test_an_agreement_binds_its_buyer_variant_and_quantity(buyer, services):
    await buyer.say("M码便宜点")

    assert (await api_quote(services, variant_id="M")).total == 40900
    assert (await api_quote(services, variant_id="L")).total == 41900
    assert (await api_quote(services, variant_id="M", quantity=2)).total == 81800
    assert (await api_quote(services, "u2", variant_id="M")).total == 41900


async def test_an_offer_made_before_a_size_was_named_moves_to_the_first_one(buyer):
    assert await totals(buyer, "便宜点", "L码", "换成M码") == [40900, 40900, 41900]


async def test_another_size_says_why_the_price_rose(buyer):
    await buyer.say("L码便宜点")
    turn = await buyer.say("还是换XL吧")

    assert turn.quote.total == 41900
    assert "只限岚屿防风防水冲锋衣 (L) ×1" in turn.reply.text
    assert "不适用" not in (await buyer.say("我要下单")).reply.text


async def test_it_does_not_move_to_a_dearer_size(in_small_shop):
    assert await totals(await in_small_shop(), "便宜点", "L码") == [9200, 12000]


@pytest.mark.parametrize("change", ["time", "price", "mandate"])
async def test_what_stops_new_quotes(buyer, services, clock, demo_shop, change):
    await buyer.say("便宜点")
    assert await totals(buyer, "多少钱") == [40900]
    if change == "time":
        clock.advance(hours=24)
    elif change == "price":
        await services.shops.patch_product(JACKET, price=50000)
    else:
        edited = demo_shop.mandates[0].model_copy(update={"rounds": 5})
        await services.shops.publish(demo_shop.model_copy(update={"mandates": (edited,)}))

    regular = 42000 if change == "price" else 41900
    assert (await api_quote(services)).total == regular
    turn = await buyer.say("多少钱")
    assert turn.quote.total == regular
    assert ("已经过期" if change == "time" else "已经失效") in turn.reply.text


async def test_one_order_spends_an_agreement_for_all_its_quotes(wire, redis_url):
    workers = [await wire(redis_url=redis_url) for _ in range(2)]
    shopper = await Shopper.arrive(workers[0], product_id=JACKET, buyer_id="u1")
    await totals(shopper, "便宜点", "便宜点")
    quotes = [await api_quote(workers[0]) for _ in range(6)]

    redeeming = (workers[n % 2].orders.redeem(f"o{n}", q.token) for n, q in enumerate(quotes))
    outcomes = await asyncio.gather(*redeeming, return_exceptions=True)

    assert [order.total for order in outcomes if not isinstance(order, QuoteSpent)] == [40300]
    assert (await api_quote(workers[1])).total == 41900
    assert await totals(shopper, "我要下单") == [41900]


async def test_a_guests_agreement_is_spent_once_too(talk, services):
    guest = await talk(product_id=JACKET)
    first, second = [(await guest.say(text)).quote for text in ("便宜点", "L码")]
    await services.orders.redeem("o1", first.token)

    with pytest.raises(QuoteSpent):
        await services.orders.redeem("o2", second.token)
    assert await totals(guest, "多少钱") == [41900]


@pytest.mark.parametrize(("off", "total", "by"), [(5, 9200, "agreed:coat"), (15, 8500, "solo")])
async def test_beside_an_exclusive_promotion_the_cheaper_wins(in_small_shop, off, total, by):
    solo = f"- {{id: solo, offer: 立减{off}, exclusive: yes, code: SOLO}}"
    shopper = await in_small_shop(promotions=solo)
    await shopper.say("便宜点")
    quote = (await shopper.say("SOLO")).quote

    assert (quote.total, [each.id for each in quote.applied]) == (total, [by])


async def test_two_products_have_separate_floors_and_rounds(in_small_shop):
    shopper = await in_small_shop()
    asks = ["风衣便宜点", "帽子便宜点"] * 3

    assert await totals(shopper, *asks) == [9200, 5700, 8800, 5700, 8600, 5700]
    [line, _] = (await shopper.say("风衣和帽子一起多少钱")).quote.lines
    assert line.paid in (8600, 5700)


async def test_forgetting_a_buyer_leaves_nothing(buyer, services):
    await buyer.say("便宜点")
    [talk] = await services.negotiations.export("u1")
    assert (talk["product_id"], talk["rounds"][0]["mandate_version"]) == (JACKET, "demo-1")

    await services.negotiations.forget("u1")

    assert await services.negotiations.export("u1") == []
    assert (await api_quote(services)).total == 41900


async def test_a_coupons_price_under_the_floor_never_becomes_an_agreement(talk, services):
    member = await talk(product_id=JACKET, buyer_id="u1", tags=["88vip"])
    asks = "我可以等7天，再便宜点", "WELCOME20", "我等不了，再便宜点"

    assert await totals(member, *asks) == [38605, 37905, 37905]
    assert (await api_quote(services)).total > 38000


async def test_a_gift_from_the_catalogue_is_given_only_from_its_stock(in_small_shop):
    shopper = await in_small_shop(
        MANDATE.replace("rounds: 4", "rounds: 4, trades: {gift: {name: 杯子, cost: 3}}")
    )
    shops = shopper.services.shops
    assert not (await shopper.say("送个赠品吧")).quote.gifts

    await shops.patch_product("mug", stock=1)
    [gift] = (await shopper.say("送个赠品吧")).quote.gifts
    assert (gift.item.product_id, gift.item.quantity) == ("mug", 1)

    await shops.patch_product("mug", stock=0)
    quote = (await shopper.say("S码，我要下单")).quote
    assert not (quote.gifts)
    assert not (any(each.terms.gift for each in quote.agreements))
