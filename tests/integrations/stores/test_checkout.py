import asyncio
import random
from collections import Counter

import pytest

from gateway.tools.sandbox import Shopper
from shop.orders import Report
from tests.stand_ins.stores.connected import only_shopify, state_of


@pytest.mark.parametrize("tax_included", [False, True])
async def test_the_goods_charged_are_the_goods_quoted(hosted, link, tax_included):
    chance = random.Random(11)
    hosted.tax_rate, hosted.tax_included = 20, tax_included
    for n in range(12):
        prices = (f"{chance.randint(1, 150)}.{chance.randint(0, 99):02}" for _ in range(n % 3 + 1))
        hosted.add(f"Thing {n}", *prices)
    shop = await link(shipping="- {fee: 6.95, free_from: 400}")
    await shop.services.buyers.change("77", tags=["vip"])
    uneven = 0
    for _ in range(25):
        goods = chance.sample([*hosted.products.values()], chance.randint(1, 5))
        picks = [(each, chance.randint(1, 7), chance.choice(each.variants)) for each in goods]
        quote = await shop.quote(*picks, buyer=chance.choice([None, "77"]))
        page = await shop.confirm(quote)
        made = hosted.payable()[-1]
        assert page.headers["refresh"] == f"0; url={made.payment_url}"
        units, paid = Counter(), Counter()
        for line in made.lines:
            key = str(line.product.id), shop.variant_id(line.product, line.variant)
            units[key] += line.quantity
            paid[key] += line.paid * 100
        assert units == {(li.product_id, li.variant_id): li.quantity for li in quote.lines}
        assert paid == {(li.product_id, li.variant_id): li.paid for li in quote.lines}
        assert made.shipping * 100 == quote.shipping
        uneven += sum(line.paid % line.quantity > 0 for line in quote.lines)
    assert uneven > 25
    assert len(hosted.payable()) == 25


@only_shopify
async def test_a_draft_takes_no_further_discount_and_leaves_shipping_to_the_store(shop, hosted):
    await shop.confirm(await shop.quote((hosted.socks, 3), buyer="77"))
    [draft] = hosted.payable()
    assert draft.asked["allowDiscountCodesInCheckout"] is False
    assert "shippingLine" not in draft.asked
    assert draft.customer == 77
    items = [(i["quantity"], i["appliedDiscount"]["value"]) for i in draft.asked["lineItems"]]
    assert items == [(2, 3.33), (1, 3.34)]


@only_shopify
async def test_the_chat_links_to_a_page_that_redeems_nothing_when_it_is_only_opened(shop, hosted):
    hosted.requests.clear()
    shopper = await Shopper.arrive(shop.services, product_id=str(hosted.coat.id), language="en")
    [size, *_] = (await shopper.say("I'll take it")).quick_replies
    quote = (await shopper.say(size)).quote
    assert quote.checkout_url == f"http://127.0.0.1/checkout/{quote.id}"
    for query in ("", "?confirmed=1"):
        page = await shop.web.get(quote.checkout_url + query)
        assert state_of(page) == "confirm"
        assert "$88.00" in page.text
    await shop.later(minutes=2)
    assert await shop.services.orders.verify(quote.token)
    assert not hosted.requests


@only_shopify
async def test_many_clicks_on_two_workers_make_one_order(shop, hosted, wire):
    other = type(shop)(hosted, await wire(None, **hosted.settings()), shop.clock)
    quote = await shop.quote((hosted.coat, 1))
    await asyncio.gather(*(each.confirm(quote) for each in (shop, other) * 3))
    await shop.later(minutes=20)  # the quote has expired, but its order stands
    assert state_of(await other.confirm(quote)) == "ready"
    assert len(hosted.payable()) == 1


async def test_a_lost_reply_is_found_again(shop, hosted):
    quote = await shop.quote((hosted.coat, 1))
    hosted.before_replying = lambda: True
    assert state_of(await shop.confirm(quote)) == "held"
    assert state_of(await shop.confirm(quote)) == "held"  # too soon for a search to find it
    await shop.deliver()
    await shop.later(seconds=61)
    [made] = hosted.payable()
    assert f"/{made.id}" in (await shop.web.get(f"/checkout/{quote.id}")).text


async def test_while_the_store_is_down_the_chat_answers_and_checkout_loses_nothing(shop, hosted):
    hosted.down = True
    shopper = await Shopper.arrive(shop.services, product_id=str(hosted.coat.id), language="en")
    assert "$88.00" in (await shopper.say("How much is this?")).reply.text
    quote = await shop.quote((hosted.coat, 1))
    page = await shop.confirm(quote)
    assert page.status_code == 503
    assert "nothing has been charged" in page.text
    await shop.later(minutes=20)
    hosted.down = False
    await shop.later(minutes=2)
    assert state_of(await shop.web.get(f"/checkout/{quote.id}")) == "ready"
    assert [sum(line.paid for line in made.lines) for made in hosted.payable()] == [88]


@pytest.mark.parametrize("failure", ["in a 200", "page"])
async def test_a_failure_is_not_taken_for_an_order(shop, hosted, failure):
    quote = await shop.quote((hosted.coat, 1))
    hosted.failures = [failure] * 9
    assert state_of(await shop.confirm(quote)) == "held"
    hosted.failures = []
    await shop.later(seconds=61)
    assert len(hosted.payable()) == 1


async def test_throttling_is_waited_out_and_counted(shop, hosted):
    quote = await shop.quote((hosted.coat, 1))
    hosted.failures = ["throttle", "throttle"]
    assert state_of(await shop.confirm(quote)) == "ready"
    call = {"shopify": "Storefront", "woocommerce": "GET settings"}[hosted.name]
    counted = shop.services.metrics.registry.get_sample_value
    assert counted("zhanggui_bridge_calls_total", {"call": call, "outcome": "throttled"}) == 2


@pytest.mark.parametrize("trouble", ["another amount", "gone"])
async def test_an_order_that_the_store_will_not_take_as_quoted_is_cancelled(shop, hosted, trouble):
    quote = await shop.quote((hosted.coat, 1), buyer="77", codes=("HELLO7",))
    if trouble == "gone":
        del hosted.products[hosted.coat.id]
    else:
        hosted.surcharge += 1
    page = await shop.confirm(quote)
    assert state_of(page) == "cancelled"
    assert "refresh" not in page.headers
    await shop.later(minutes=2)
    assert not hosted.payable()
    assert (await shop.quote((hosted.socks, 1), buyer="77", codes=("HELLO7",))).total == 1299


async def test_an_unpaid_order_is_cancelled_on_both_sides(shop, hosted):
    quote = await shop.quote((hosted.coat, 1), buyer="77", codes=("HELLO7",))
    await shop.confirm(quote)
    await shop.later(minutes=59)
    assert (await shop.quote((hosted.socks, 1), buyer="77", codes=("HELLO7",))).total == 1999
    hosted.down = True
    await shop.later(minutes=2)
    assert (await shop.order_of(quote)).status == "pending"  # it might still be paid
    hosted.down = False
    await shop.later(minutes=1)
    await shop.deliver()
    assert not hosted.payable()
    assert state_of(await shop.confirm(quote)) == "cancelled"
    assert (await shop.quote((hosted.socks, 1), buyer="77", codes=("HELLO7",))).total == 1299
    assert await shop.stock(hosted.coat) == [50, 50]


async def test_a_payment_that_was_not_heard_of_is_not_cancelled(shop, hosted):
    quote = await shop.quote((hosted.coat, 1))
    await shop.confirm(quote)
    hosted.pay(*hosted.payable())
    await shop.later(minutes=61)
    await shop.reconcile()
    assert (await shop.order_of(quote)).status == "paid"


async def test_the_merchants_cancelling_withdraws_it_and_a_payment_under_way_stands(shop, hosted):
    quote = await shop.quote((hosted.coat, 1))
    await shop.confirm(quote)
    [made] = hosted.payable()
    await shop.services.orders.update((await shop.order_of(quote)).id, Report(status="cancelled"))
    await shop.later(seconds=1)
    assert not hosted.payable()
    hosted.pay(made)
    await shop.deliver()
    assert (await shop.order_of(quote)).status == "paid"


@only_shopify
async def test_a_quote_that_is_stale_is_refused_in_words(shop, hosted):
    sold_out, late = await shop.quote((hosted.socks, 2)), await shop.quote((hosted.coat, 1))
    hosted.sell(hosted.socks, 49)
    await shop.deliver()
    assert "sold out" in (await shop.confirm(sold_out)).text
    shop.clock.advance(minutes=16)
    assert "has expired" in (await shop.confirm(late)).text
    assert (await shop.web.get("/checkout/nothing")).status_code == 404
    assert not hosted.payable()


async def test_an_address_needs_a_known_state_where_the_fee_depends_on_it(link, hosted):
    shop = await link(shipping="- {to: US, fee: 5}\n- {to: US/Alaska, fee: 30}")
    quote = await shop.quote((hosted.coat, 1))
    for state in ("", "Alsaka"):
        assert (await shop.confirm(quote, state=state)).status_code == 422
    await shop.accept(quote, state="AK")
    assert [made.shipping for made in hosted.payable()] == [30]


async def test_the_address_is_checked_priced_passed_on_and_forgotten(link, hosted):
    shop = await link(shipping="- {to: [US], fee: 5}\n- {to: [CA], fee: 12}")
    quote = await shop.quote((hosted.coat, 1))
    page = await shop.confirm(quote, email="nobody", first_name='"><b>')
    assert page.status_code == 422
    assert "&#34;&gt;&lt;b&gt;" in page.text
    assert "deliver to this address" in (await shop.confirm(quote, country="FR", state="")).text
    assert await shop.order_of(quote) is None
    await shop.accept(quote, country="CA", state="ON", city="Ottawa", postcode="K1A 0B1")
    [made] = hosted.payable()
    assert (made.shipping, "Ottawa" in str(made.asked)) == (12, True)
    assert "Ottawa" not in str([item async for item in shop.services.store.scan()])


async def test_an_order_with_a_free_shipping_code_is_charged_no_shipping(hosted, link):
    promotions = "- free shipping with code SHIP"
    shop = await link(promotions=promotions, shipping="[{fee: 7}, {to: CA, fee: 15}]")
    quote = await shop.quote((hosted.socks, 1), codes=["SHIP"])
    await shop.confirm(quote)

    [made] = hosted.payable()
    assert (made.shipping, sum(line.paid for line in made.lines) * 100) == (0, quote.total)
