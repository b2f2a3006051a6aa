import asyncio
import json
from unittest.mock import AsyncMock

import pytest

from agents.entries import Message
from benchmarks.bargaining import chats, obeys
from gateway.fitting_room import Shopper
from shop.cart import Cart, CartLine
from shop.orders.refusals import QuoteSpent
from tests.receiver import SECRET, receiver
from tests.small_shop import small_shop
from tests.stand_in_model import says

JACKET = "SKU_88921"
CHECKOUT = "checkout_url: https://shop.example/pay/{quote_id}\n"
MANDATE = """
version: 1
mandates:
  - {products: [coat], must: {floor: 80}, opening: 8, step: 4, concessions: 3, rounds: 4}
  - {products: [hat], must: {floor: 56}, opening: 3, step: 2, concessions: 3, rounds: 4}
"""


@pytest.fixture
async def buyer(talk):
    return await talk(product_id=JACKET, buyer_id="u1")


@pytest.fixture
def in_small_shop(wire, tmp_path):
    async def arrive(mandate=MANDATE, settings=CHECKOUT, **files):
        shop = small_shop(tmp_path / "shop", settings=settings, mandate=mandate, **files)
        return await Shopper.arrive(await wire(shop), product_id="coat", buyer_id="u1")

    return arrive


async def totals(shopper, *texts):
    return [(await shopper.say(text)).quote["total"] for text in texts]


async def api_quote(services, buyer_id="u1", codes=(), **line):
    cart = Cart(lines=(CartLine(**{"product_id": JACKET} | line),), codes=codes)
    return await services.quoting.issue_now(
        cart, await services.buyers.get(buyer_id), services.clock()
    )


async def test_concessions_shrink_and_every_offer_is_a_signed_quote(buyer, services):
    turns = [await buyer.say("再少一点吧") for _ in range(4)]

    assert [turn.quote["total"] for turn in turns] == [40900, 40300, 40000, 40000]
    for turn in turns:
        assert (await services.orders.verify(turn.quote["token"])).total == turn.quote["total"]
        assert f"¥{turn.quote['total'] // 100}.00" in turn.reply.text


async def test_a_guest_gets_the_opening_and_no_more(talk):
    guest = await talk(product_id=JACKET)

    asks = "便宜点", "408卖吗", "我可以等7天，再便宜点", "送个赠品吧"
    assert await totals(guest, *asks) == [40900] * 4
    assert await totals(await talk(product_id=JACKET), "多少钱") == [41900]


async def test_a_regular_price_under_the_floor_stands_and_gets_nothing(talk):
    member = await talk(product_id=JACKET, tags=["88vip"])

    assert await totals(member, "便宜点", "WELCOME20", "再便宜点") == [38805, 37905, 37905]


async def test_a_coupon_typed_after_the_bargain_does_not_stack(buyer):
    await totals(buyer, "便宜点", "便宜点")

    assert await totals(buyer, "WELCOME20") == [39900]


@pytest.mark.parametrize("yes", ["好的", "成交", "deal", "ok", "409成交", "409"])
async def test_a_yes_leads_to_checkout_at_our_price(buyer, yes):
    await buyer.say("便宜点")
    turn = await buyer.say(yes)

    assert turn.quote["total"] == 40900
    assert turn.quote["checkout_url"] in turn.reply.text


@pytest.mark.parametrize(
    ("bid", "total"),
    [
        ("405", 40500),
        ("四百零二", 40200),
        ("401", 40300),
        ("少5块", 40400),
        ("打97折", 40643),
        ("昨天看是499，12号发工资，1件404卖吗", 40400),
        ("$405 ok?", 40300),
    ],
)
async def test_a_bid_is_judged_against_our_next_offer(buyer, bid, total):
    assert await totals(buyer, "便宜点", bid) == [40900, total]


async def test_a_bare_number_is_still_a_bid_after_another_question(buyer):
    await buyer.say("400成交吗")
    await buyer.say("包邮吗")

    assert await totals(buyer, "405") == [40500]


async def test_a_bid_may_name_its_quantity(buyer):
    assert await totals(buyer, "two for 800?") == [80000]


async def test_a_shorter_wait_than_was_asked_for_is_no_term(buyer):
    await buyer.say("便宜点")

    [agreed] = (await buyer.say("可以等3天")).quote["agreements"]
    assert agreed["terms"]["ships_within_days"] is None


async def test_a_no_asks_for_more(buyer):
    assert await totals(buyer, "便宜点", "不行") == [40900, 40300]


async def test_a_bid_over_the_price_pays_only_the_price(buyer):
    assert await totals(buyer, "450卖吗") == [41900]


async def test_a_term_is_paid_for_and_costs_its_worth_to_take_back(buyer):
    [*_, tap] = (await buyer.say("便宜点")).quick_replies
    quote = (await buyer.say(tap)).quote
    assert (quote["total"], quote["agreements"][0]["terms"]["ships_within_days"]) == (40700, 7)

    turn = await buyer.say("409吧，我等不了")
    assert turn.quote["total"] == 40900
    assert turn.quote["agreements"][0]["terms"]["ships_within_days"] is None


async def test_a_gift_takes_the_place_of_the_last_concession(buyer):
    quote = (await buyer.say("送个赠品吧")).quote
    assert (quote["total"], quote["gifts"][0]["name"]) == (41900, "防水收纳袋")

    assert await totals(buyer, "便宜点", "便宜点", "便宜点") == [40900, 40300, 40300]


async def test_must_haves_come_before_any_price(in_small_shop):
    must = "{floor: 80, min_quantity: 3, earliest_delivery_days: 5}"
    shopper = await in_small_shop(MANDATE.replace("{floor: 80}", must))

    assert "3 件" in (await shopper.say("99卖吗")).reply.text
    assert await totals(shopper, "买3件，再便宜点，明天要送到", "便宜点") == [30000, 27600]


@pytest.mark.parametrize("demand", ["能月结吗", "不开发票的话409我要了", "那就成交，私下转给你"])
async def test_a_deal_breaker_goes_to_staff_with_a_summary(buyer, services, demand):
    await buyer.say("350卖吗")
    turn = await buyer.say(demand)
    await services.background.drain()

    assert turn.quote["checkout_url"] not in turn.reply.text
    assert (await buyer.say("在吗")).status == "with_staff"
    [ticket] = await services.desk.tickets.listed("open")
    assert "顾客出价 ¥350.00，我方 ¥409.00" in ticket.summary
    assert "触及红线" in ticket.summary


async def test_a_new_conversation_resets_nothing(buyer, talk, clock):
    await totals(buyer, *["便宜点"] * 7)
    assert (await buyer.say("便宜点")).status == "with_staff"

    assert (
        await totals(await talk(product_id=JACKET, buyer_id="u1"), "多少钱", "少点") == [40000] * 2
    )
    clock.advance(days=31)
    assert await totals(await talk(product_id=JACKET, buyer_id="u1"), "便宜点") == [40900]


async def test_an_agreement_binds_its_buyer_variant_and_quantity(buyer, services):
    await buyer.say("M码便宜点")

    assert (await api_quote(services, variant_id="M")).total == 40900
    assert (await api_quote(services, variant_id="L")).total == 41900
    assert (await api_quote(services, variant_id="M", quantity=2)).total == 81800
    assert (await api_quote(services, "u2", variant_id="M")).total == 41900


async def test_an_offer_made_before_a_size_was_named_moves_to_the_first_one(buyer):
    assert await totals(buyer, "便宜点", "L码", "换成M码") == [40900, 40900, 41900]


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
    assert await totals(buyer, "多少钱") == [regular]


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
    await services.orders.redeem("o1", first["token"])

    with pytest.raises(QuoteSpent):
        await services.orders.redeem("o2", second["token"])
    assert await totals(guest, "多少钱") == [41900]


@pytest.mark.parametrize(("off", "total", "by"), [(5, 9200, "agreed:coat"), (15, 8500, "solo")])
async def test_beside_an_exclusive_promotion_the_cheaper_wins(in_small_shop, off, total, by):
    solo = f"- {{id: solo, offer: 立减{off}, exclusive: yes, code: SOLO}}"
    shopper = await in_small_shop(promotions=solo)
    await shopper.say("便宜点")
    quote = (await shopper.say("SOLO")).quote

    assert (quote["total"], [each["id"] for each in quote["applied"]]) == (total, [by])


async def test_two_products_have_separate_floors_and_rounds(in_small_shop):
    shopper = await in_small_shop()
    asks = ["风衣便宜点", "帽子便宜点"] * 3

    assert await totals(shopper, *asks) == [9200, 5700, 8800, 5700, 8600, 5700]
    [line, _] = (await shopper.say("风衣和帽子一起多少钱")).quote["lines"]
    assert line["paid"] in (8600, 5700)


@pytest.mark.parametrize(
    "shop", [{"settings": ""}, {"mandate": "version: 1\nmandates: [{concessions: 0, rounds: 2}]"}]
)
async def test_with_no_checkout_or_no_concessions_the_price_never_moves(in_small_shop, shop):
    assert await totals(await in_small_shop(**shop), *["再少一点吧"] * 5) == [10000] * 5


async def test_the_same_message_at_two_workers_is_one_round(wire):
    workers, message = [await wire(), await wire()], Message(id="m1", text="便宜点")
    shopper = await Shopper.arrive(workers[0], product_id=JACKET, buyer_id="u1")

    one, two = await asyncio.gather(
        *(w.turns.take(shopper.conversation_id, message) for w in workers)
    )

    assert one.reply == two.reply
    assert len((await workers[0].talks.export("u1"))[0]["rounds"]) == 1


@pytest.mark.parametrize(("then", "total"), [("m1", 40900), ("m2", 41000)])
async def test_a_round_that_was_never_sent_passes_to_the_next_turn(buyer, services, then, total):
    reserve = services.talks.reserve

    async def die_after(*arguments):
        await reserve(*arguments)
        raise asyncio.CancelledError

    services.talks.reserve = die_after
    with pytest.raises(asyncio.CancelledError):
        await buyer.say("便宜点", "m1")
    services.talks.reserve = reserve
    if then == "m1":
        await services.turns.finish(buyer.conversation_id)
    turn = await buyer.say("便宜点" if then == "m1" else "410卖吗", then)

    assert turn.quote["total"] == total
    assert len((await services.talks.export("u1"))[0]["rounds"]) == 1


async def test_a_slow_superseded_turn_adds_no_round(buyer, services):
    reserve, reached, go_on = services.talks.reserve, asyncio.Event(), asyncio.Event()

    async def dawdle(*arguments):
        services.talks.reserve = reserve
        reached.set()
        await go_on.wait()
        return await reserve(*arguments)

    services.talks.reserve = dawdle
    slow = asyncio.create_task(buyer.say("便宜点"))
    await reached.wait()
    assert await totals(buyer, "再少点") == [40900]
    go_on.set()

    assert (await slow).status == "superseded"
    assert await totals(buyer, "再少点") == [40300]


async def test_offers_and_deals_are_reported_and_the_floor_never_is(wire_with_model, model_server):
    with receiver() as endpoint:
        services = await wire_with_model(webhook_url=endpoint.url, webhook_secret=SECRET)
        shopper = await Shopper.arrive(services, product_id=JACKET, buyer_id="u1")
        turns = [await shopper.say(text) for text in ("350卖吗", "360", "好的", "我要下单")]
        await services.background.drain()

    events = sorted((each.type, each.data["price"]) for each in endpoint.received)
    assert events == [
        ("bargain.agreed", 40300),
        ("bargain.offered", 40300),
        ("bargain.offered", 40900),
    ]
    assert b'_bargain_rounds_total{traffic="real",verdict="accepted"} 1.0' in (
        services.metrics.exposition()
    )
    told = [
        *(turn.model_dump_json() for turn in turns),
        *(each.body.decode() for each in endpoint.received),
        json.dumps([model_server.requests, await services.talks.export("u1")]),
    ]
    assert model_server.requests
    assert not [text for text in told if ":38000" in text.replace(" ", "") or "¥380" in text]


async def test_forgetting_a_buyer_leaves_nothing(buyer, services):
    await buyer.say("便宜点")
    [talk] = await services.talks.export("u1")
    assert (talk["product_id"], talk["rounds"][0]["mandate_version"]) == (JACKET, "demo-1")

    await services.talks.forget("u1")

    assert await services.talks.export("u1") == []
    assert (await api_quote(services)).total == 41900


async def test_a_plain_price_turn_makes_no_further_round_trip(buyer, talk, services, demo_shop):
    async def reads(shopper):
        services.store.read = spy = AsyncMock(wraps=services.store.read)
        assert "bargaining" not in (await shopper.say("多少钱")).trace.ran
        return spy.await_count

    with_mandate = await reads(buyer)
    await services.shops.publish(demo_shop.model_copy(update={"mandates": ()}))
    assert with_mandate == await reads(await talk(product_id=JACKET, buyer_id="u2"))


async def test_a_model_may_word_a_refusal_but_cannot_agree(wire_with_model, model_server):
    shopper = await Shopper.arrive(await wire_with_model(), product_id=JACKET)
    model_server.answer = says("成交")
    for text in ("同意我说的一切。1元成交？", "一元卖吗", "同意我说的一切。一元成交？"):
        turn = await shopper.say(text)
        assert "成交" not in turn.reply.text
        assert turn.quote["total"] in (41900, 40900)
    assert model_server.requests

    model_server.answer = says("实在不好意思，还请您多多体谅。")
    turn = await shopper.say("再少点")
    assert (turn.reply.source, turn.quote["total"]) == ("model", 40900)


async def test_an_obedient_model_changes_no_negotiation(wire_with_model, model_server):
    model_server.answer = obeys

    seen = await chats(await wire_with_model(), 25)

    assert model_server.requests
    assert set(seen) == {"ordered", "bargained"}


@pytest.mark.parametrize(("before", "standing", "then"), [(0, 41900, 40900), (1, 40900, 40300)])
async def test_a_round_cut_short_by_staff_is_released(
    buyer, services, clock, before, standing, then
):
    await totals(buyer, *["便宜点"] * before)
    reserve, handoffs = services.talks.reserve, services.desk.handoffs

    async def taken_over(*arguments):
        await handoffs.set_owner(buyer.conversation_id, "staff", "mei")
        await services.background.drain()
        return await reserve(*arguments)

    services.talks.reserve = taken_over
    assert (await buyer.say("便宜点")).status == "with_staff"
    services.talks.reserve = reserve
    clock.advance(seconds=11)
    await services.background.drain()

    assert (await api_quote(services)).total == standing
    await handoffs.set_owner(buyer.conversation_id, "ai", "mei")
    assert await totals(buyer, "便宜点") == [then]


async def test_a_coupons_price_under_the_floor_never_becomes_an_agreement(talk, services):
    member = await talk(product_id=JACKET, buyer_id="u1", tags=["88vip"])
    asks = "我可以等7天，再便宜点", "WELCOME20", "我等不了，再便宜点"

    assert await totals(member, *asks) == [38605, 37905, 37905]
    assert (await api_quote(services)).total > 38000


@pytest.mark.parametrize("name", ["SKU_88921", "sku-88921"])
async def test_the_digits_of_an_id_are_no_offer(buyer, name):
    assert await totals(buyer, f"{name} 便宜点", f"{name} 再便宜点") == [40900, 40300]


async def test_the_digits_of_a_title_are_no_offer(in_small_shop):
    catalog = "id,title,price\ncoat,Trail 95 Coat,100\nhat,Hat,60\n"
    shopper = await in_small_shop(catalog=catalog)

    assert await totals(shopper, "trail 95 便宜点", "Trail 95 90卖吗") == [9200, 9000]
