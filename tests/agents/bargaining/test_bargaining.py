import pytest

from tests.agents.bargaining.helpers import JACKET, MANDATE, totals


async def test_concessions_shrink_and_every_offer_is_a_signed_quote(buyer, services):
    turns = [await buyer.say("再少一点吧") for _ in range(4)]

    assert [turn.quote.total for turn in turns] == [40900, 40300, 40000, 40000]
    for turn in turns:
        assert (await services.orders.verify(turn.quote.token)).total == turn.quote.total
        assert f"¥{turn.quote.total // 100}.00" in turn.reply.text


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
    await buyer.say("L码便宜点")
    turn = await buyer.say(yes)

    assert turn.quote.total == 40900
    assert turn.quote.checkout_url in turn.reply.text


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

    [agreed] = (await buyer.say("可以等3天")).quote.agreements
    assert agreed.terms.ships_within_days is None


async def test_a_no_asks_for_more(buyer):
    assert await totals(buyer, "便宜点", "不行") == [40900, 40300]


async def test_a_bid_over_the_price_pays_only_the_price(buyer):
    assert await totals(buyer, "450卖吗") == [41900]


async def test_a_term_is_paid_for_and_costs_its_worth_to_take_back(buyer):
    [*_, tap] = (await buyer.say("便宜点")).quick_replies
    quote = (await buyer.say(tap)).quote
    assert (quote.total, quote.agreements[0].terms.ships_within_days) == (40700, 7)

    turn = await buyer.say("409吧，我等不了")
    assert turn.quote.total == 40900
    assert turn.quote.agreements[0].terms.ships_within_days is None


async def test_a_deadline_inside_the_wait_ends_it_and_says_so(buyer):
    await totals(buyer, "便宜点", "我可以等7天，再便宜点")
    turn = await buyer.say("便宜点，后天要送到")

    assert turn.quote.total == 40900
    assert turn.quote.agreements[0].terms.ships_within_days is None
    assert "晚发货的约定给您取消了" in turn.reply.text
    assert "之前报的是 ¥407.00，现在是 ¥409.00" in turn.reply.text


async def test_a_yes_with_no_size_keeps_the_price_and_asks_for_one(buyer):
    await buyer.say("便宜点")
    asked, chosen = await buyer.say("成交"), await buyer.say("L")

    assert (asked.quote.checkout_url, "L" in asked.quick_replies) == (None, True)
    assert (chosen.quote.total, chosen.quote.lines[0].variant) == (40900, "L")
    assert chosen.quote.checkout_url in chosen.reply.text


async def test_a_gift_takes_the_place_of_the_last_concession(buyer):
    quote = (await buyer.say("送个赠品吧")).quote
    assert (quote.total, quote.gifts[0].name) == (41900, "防水收纳袋")

    assert await totals(buyer, "便宜点", "便宜点", "便宜点") == [40900, 40300, 40300]


async def test_must_haves_come_before_any_price(in_small_shop):
    must = "{floor: 80, min_quantity: 3, earliest_delivery_days: 5}"
    shopper = await in_small_shop(MANDATE.replace("{floor: 80}", must))

    assert "3 件" in (await shopper.say("99卖吗")).reply.text
    assert await totals(shopper, "买3件，再便宜点，明天要送到", "便宜点") == [30000, 27600]


@pytest.mark.parametrize("demand", ["能月结吗", "不开发票的话409我要了", "那就成交，私下转给你"])
async def test_a_deal_breaker_goes_to_staff_with_a_summary(buyer, services, demand):
    await buyer.say("L码350卖吗")
    turn = await buyer.say(demand)
    await services.background.drain()

    assert turn.quote.checkout_url not in turn.reply.text
    assert (await buyer.say("在吗")).status == "with_staff"
    [ticket] = await services.desk.tickets.listed("open")
    assert "顾客出价 ¥350.00，我方 ¥409.00" in ticket.summary
    assert "触及红线" in ticket.summary


@pytest.mark.parametrize(
    "shop", [{"settings": ""}, {"mandate": "version: 1\nmandates: [{concessions: 0, rounds: 2}]"}]
)
async def test_with_no_checkout_or_no_concessions_the_price_never_moves(in_small_shop, shop):
    assert await totals(await in_small_shop(**shop), *["再少一点吧"] * 5) == [10000] * 5


@pytest.mark.parametrize("name", ["SKU_88921", "sku-88921"])
async def test_the_digits_of_an_id_are_no_offer(buyer, name):
    assert await totals(buyer, f"{name} 便宜点", f"{name} 再便宜点") == [40900, 40300]


async def test_the_digits_of_a_title_are_no_offer(in_small_shop):
    catalog = "id,title,price\ncoat,Trail 95 Coat,100\nhat,Hat,60\n"
    shopper = await in_small_shop(catalog=catalog)

    assert await totals(shopper, "trail 95 便宜点", "Trail 95 90卖吗") == [9200, 9000]
