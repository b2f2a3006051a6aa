"""The store's coupons, shipping zones and policies, in the chat."""

import asyncio
import re
from decimal import Decimal
from importlib.resources import files
from pathlib import Path

import pytest
import yaml

import integrations.stores
from gateway.tools.sandbox import Shopper
from shop.files.folder import read_folder
from shop.model.quote import UnservedRegion
from shop.promotions import find_codes
from tests.stand_ins.stores.connected import (
    PROFILE,
    Connected,
    connect,
    make_folder,
    only_woocommerce,
    state_of,
)

RETURNS = "<p>We want you to be happy.</p><h2>Gift cards</h2><p>Gift cards cannot be returned.</p>"


def set_up(store):
    store.coupon("TEN10", 10, percent=True)
    store.coupon("FIVE5", 5, least=30)
    store.coupon("HELLO7", 1)
    store.coupon("STAFF", 90, percent=True)
    only_some = {
        "email_restrictions": ["a@b.example"],
        "context": {"__typename": "DiscountCustomers"},
    }
    store.coupon("MINE1", 5, **only_some)
    store.zone("Alaska", ["US:AK"], "30.00")
    store.zone("Home", ["US"], "6.95", free_from=100)
    store.zone("North", ["CA"], None)
    store.zone("Germany", ["DE"], "20.00")
    store.pages = {"Refund policy": RETURNS}


async def test_plain_rules_are_carried_over_and_follow_the_store(hosted, link):
    set_up(hosted)
    shop = await link(shipping="- {to: DE, fee: 4}", promotions="- $7 off with code hello7")

    async def totals(*carts):
        quotes = [await shop.quote((goods, 1), codes=codes, to=to) for goods, codes, to in carts]
        return [(each.total - each.shipping, each.shipping) for each in quotes]

    coat = hosted.add("Parka", "104.50")
    hosted.announce(coat)
    await shop.deliver()
    assert await totals(
        (coat, [], "US/TX"),
        (coat, ["ten10"], "US/TX"),  # the threshold is on what is paid
        (coat, ["FIVE5"], "US/AK"),
        (hosted.socks, ["FIVE5", "MINE1"], "DE"),
        (hosted.socks, ["HELLO7"], "DE"),
    ) == [(10450, 0), (9405, 695), (9950, 3000), (1999, 400), (1299, 400)]
    assert (await shop.quote((coat, 1), to="CA")).shipping_status == "at_checkout"
    with pytest.raises(UnservedRegion):
        await shop.quote((coat, 1), to="FR")
    served = shop.services.shops.current
    assert {(each.name, each.reason) for each in served.store.left_out} == {
        ("MINE1", "buyers"),
        ("North", "not_flat"),
        ("HELLO7", "in_folder"),
        ("Germany", "in_folder"),
    }
    said = ("can I talk to staff", "TALK TO STAFF", "use STAFF", "my code is staff")
    assert [find_codes(served, each) for each in said] == [[], [], ["STAFF"], ["STAFF"]]
    shopper = await Shopper.arrive(shop.services, language="en")
    assert "cannot be returned" in (await shopper.say("Can I return gift cards?")).reply.text

    await shop.accept(await shop.quote((hosted.socks, 1), codes=["HELLO7"], to="US/CO"))
    assert [each.lines[0].paid for each in hosted.payable()] == [Decimal("12.99")]
    del hosted.coupons["ten10"]
    hosted.zones[1].fee = "7.95"
    await shop.reconcile()
    assert await totals((hosted.socks, ["TEN10"], "US/TX")) == [(1999, 795)]


@only_woocommerce
async def test_woocommerce_prices_what_is_left_out_and_rounds_its_own_way(hosted, link):
    set_up(hosted)
    hosted.zone("Highlands", ["GB", "IV*"], "14.00")
    hosted.zone("Britain", ["GB"], "9.00")
    hosted.coupon("MAX9", 5, maximum_amount="50")
    hosted.coupon("EACH20", 20, discount_type="fixed_product")
    hosted.coupon("COAT20", 20, discount_type="fixed_product", product_ids=[hosted.coat.id])
    hosted.coupon("SIZE2", 5, percent=True, product_ids=[hosted.coat.variants[0].id])
    cap = hosted.add("Cap", "19.95")
    shop = await link(promotions="[]")
    assert (await shop.quote((cap, 1), codes=["TEN10"])).total == 1995 - 199
    assert (await shop.quote((hosted.coat, 2), (cap, 1), codes=["COAT20"])).total == 17595
    assert (await shop.quote((cap, 1), to="GB")).shipping_status == "at_checkout"
    reasons = {each.name: each.reason for each in shop.services.shops.current.store.left_out}
    assert [reasons[each] for each in ("Highlands", "MAX9", "EACH20", "SIZE2")] == [
        "postcodes",
        "maximum",
        "over_price",
        "variations",
    ]
    quote, canada = (
        await shop.quote((cap, 3)),
        {"country": "CA", "state": "ON", "postcode": "K1A0B1"},
    )
    hosted.down = True
    assert "work out shipping" in (await shop.confirm(quote, **canada)).text
    hosted.down = False
    await shop.accept(quote, **canada)
    assert [each.shipping for each in hosted.payable()] == [6]


async def test_a_codes_limit_counts_uses_on_both_sides(hosted, link):
    coupon = hosted.coupon("THRICE3", 15, percent=True, limit=3, used=1)
    shop = await link(promotions="[]")
    first, late = [await shop.quote((hosted.socks, 1), codes=["THRICE3"]) for _ in range(2)]
    await shop.confirm(first)
    assert hosted.pay(*hosted.payable()).lines[0].paid * 100 == first.total == 1699
    hosted.sell(hosted.socks, codes=["THRICE3"])
    assert coupon.used == 3
    page = await shop.confirm(late)
    assert (state_of(page), "discount code" in page.text) == ("cancelled", True)
    await shop.deliver()
    assert not hosted.payable()
    [unused] = (await shop.quote((hosted.socks, 1), codes=["THRICE3"])).unused
    assert unused.obstacle == "used_up"


@only_woocommerce
async def test_an_existing_connection_imports_nothing_until_confirmed(
    hosted, tmp_path, wire, clock
):
    set_up(hosted)
    folder = make_folder(
        tmp_path, shop=PROFILE + "checkout_url: http://127.0.0.1/checkout/{quote_id}"
    )
    result = await asyncio.to_thread(connect, hosted, tmp_path)
    assert "Discount MINE1: it is only for certain customers." in result.output
    assert "Read 3 of 3 products" in result.output
    assert "to use them, add --import" in result.output
    (folder / "store.json").unlink()  # as the first release left it
    shop = Connected(hosted, await wire(read_folder(folder).shop, **hosted.settings()), clock)
    await shop.reconcile()

    async def total():
        return (await shop.quote((hosted.socks, 1), codes=["TEN10"], to="US/TX")).total

    shops = shop.services.shops
    assert (shops.current.store.awaits_confirmation, await total()) == (True, 1999)
    await shops.set_store_import(True)
    assert (shops.current.store.awaits_confirmation, await total()) == (False, 1799 + 695)
    await shops.set_store_import(False)
    assert await total() == 1999
    await shops.sync_store_rules(None)
    await asyncio.to_thread(connect, hosted, tmp_path, more=["--import"])
    await shops.publish(read_folder(folder).shop)
    assert await total() == 1799 + 695


def test_every_reason_has_words_in_both_languages():
    words = yaml.safe_load(
        files("integrations.stores.rules").joinpath("words.yaml").read_text("utf-8")
    )
    code = "".join(
        p.read_text("utf-8") for p in Path(*integrations.stores.__path__).rglob("rules.py")
    )
    raised = set(re.findall(r'(?:Inexact\(|reason=)"(\w+)"', code))
    assert raised < words["en"]["reasons"].keys() == words["zh"]["reasons"].keys()
