import random

from gateway.tools.sandbox import Shopper
from shop.model.catalog import Sale
from tests.stand_ins.stores.connected import only_shopify, only_woocommerce


async def stored(shop):
    return sorted([item async for item in shop.services.store.scan()], key=lambda item: item.key)


async def test_an_orders_life_is_followed_and_its_stock_is_taken_once(shop, hosted):
    quote = await shop.quote((hosted.socks, 3), buyer="77")
    await shop.confirm(quote)
    await shop.deliver()
    assert await shop.stock(hosted.socks) == [50]
    theirs = hosted.pay(*hosted.payable())
    await shop.deliver()
    order = await shop.order_of(quote)
    assert (order.status, order.number, order.total) == ("paid", theirs.number, 4997)
    assert await shop.stock(hosted.socks) == [47]

    shop.clock.advance(days=2)
    hosted.ship(theirs)
    hosted.refund(theirs, 1, "16.65")
    await shop.deliver()
    order = await shop.order_of(quote)
    assert (order.status, order.refunded, order.lines[0].returned) == ("shipped", 1665, 1)
    assert await shop.services.orders.of_buyer("77") == [order]
    assert await shop.stock(hosted.socks) == [47]


async def test_webhooks_may_be_repeated_and_shuffled(shop, hosted):
    theirs = hosted.sell(hosted.coat, 2, customer=77)
    for price in ("90.00", "80.00", "85.00"):
        shop.clock.advance(seconds=5)
        hosted.coat.variants[0].price = price
        hosted.announce(hosted.coat)
    hosted.cancel(theirs)
    webhooks = hosted.outbox * 2
    random.Random(3).shuffle(webhooks)
    for each in webhooks:
        await shop.deliver([each])
    assert shop.services.shops.current.products[str(hosted.coat.id)].variants[0].price == 8500
    assert await shop.stock(hosted.coat) == [50, 50]
    assert [order.status for order in await shop.services.orders.of_buyer("77")] == ["cancelled"]


async def test_a_forged_webhook_changes_nothing(shop, hosted):
    hosted.coat.variants[0].price = "1.00"
    hosted.announce(hosted.coat)
    headers, body = hosted.outbox[-1]
    [signature] = (name for name in headers if "Topic" not in name)
    before = await stored(shop)
    hosted.requests.clear()
    for forged_headers, forged_body in (
        (headers, body + " "),
        (headers | {signature: "A" * 43 + "="}, body),
        (headers | {signature: "é".encode()}, body),
        ({name: value for name, value in headers.items() if name != signature}, body),
        ({}, ""),
    ):
        answer = await shop.web.post("/bridge/webhook", headers=forged_headers, content=forged_body)
        assert answer.status_code == 401
    await shop.services.background.drain()
    assert await stored(shop) == before
    assert not hosted.requests


@only_shopify
async def test_a_copy_that_staff_make_of_an_order_is_another_order(shop, hosted):
    quote = await shop.quote((hosted.socks, 1), buyer="77")
    await shop.confirm(quote)
    [draft] = hosted.payable()
    first = hosted.pay(draft)
    await shop.deliver()
    shop.clock.advance(days=1)  # by when the access token has lapsed, too
    hosted.ship(copy := hosted.pay(draft))
    await shop.deliver()
    orders = await shop.services.orders.of_buyer("77")
    assert {o.number: o.status for o in orders} == {first.number: "paid", copy.number: "shipped"}


async def test_products_come_change_and_go(shop, hosted):
    tent = hosted.add("Tent", *["200.00"] * 130, was="250.00")
    hosted.socks.live = False
    del hosted.products[hosted.lamp.id]
    for each in (tent, hosted.socks, hosted.lamp):
        hosted.announce(each)
    await shop.deliver()
    products = shop.services.shops.current.products
    assert str(hosted.lamp.id) not in products
    assert not products[str(hosted.socks.id)].listed
    variants = products[str(tent.id)].variants
    assert (len(variants), variants[-1].price) == (130, 25000)
    assert variants[-1].sale == Sale(20000, None, variants[-1].sale.ends_at)
    assert (await shop.quote((tent, 1))).total == 19000


async def test_an_order_from_outside_spends_its_code_and_can_be_asked_about(shop, hosted):
    theirs = hosted.sell(hosted.socks, customer=77, codes=["HELLO7"])
    hosted.sell(hosted.socks, customer=77)
    hosted.ship(theirs)
    await shop.deliver()
    assert (await shop.quote((hosted.socks, 1), buyer="77", codes=("HELLO7",))).total == 1999
    buyer = await Shopper.arrive(shop.services, buyer_id="77", language="en")
    reply = (await buyer.say(f"Where is my order {theirs.number}?")).reply.text
    assert theirs.number in reply
    assert "shipped" in reply
    stranger = await Shopper.arrive(shop.services, buyer_id="78", language="en")
    assert "shipped" not in (await stranger.say(f"Where is my order {theirs.number}?")).reply.text


@only_shopify
async def test_an_order_from_outside_counts_in_an_experiment(link, hosted):
    shop = await link({"api_key": "key"})
    merchant = {"Authorization": "Bearer key"}
    plan = {"arms": [{"name": "none", "kind": "external"}, {"name": "chat", "kind": "team"}]}
    answer = await shop.web.put("/v1/experiments/e", json=plan, headers=merchant)
    assert answer.is_success, answer.text
    await shop.web.post("/v1/experiments/e/assignments", json={"buyer_id": "77"}, headers=merchant)
    shop.clock.advance(minutes=1)
    hosted.sell(hosted.socks, customer=77)
    await shop.deliver()
    report = (await shop.web.get("/v1/experiments/e", headers=merchant)).json()
    assert sum(arm["revenue"] for arm in report["arms"]) == 1999


async def test_a_round_mends_what_was_missed(hosted, link):
    things = [hosted.add(f"Thing {n}", "5.00") for n in range(22)]
    shop = await link()
    version = shop.services.shops.current.version
    await shop.reconcile()
    assert (await shop.services.shops.fresh()).version == version  # the import was faithful

    hosted.lose_webhooks()
    hosted.outbox.clear()
    for _ in range(12):
        hosted.sell(hosted.socks, customer=77)
    things[15].variants[0].price = "6.00"
    for gone in (things[7], things[-1]):
        del hosted.products[gone.id]
    hosted.add("Tent", "200.00")
    await shop.reconcile()
    assert await shop.stock(hosted.socks) == [50]  # not yet due

    shop.clock.advance(minutes=31)
    hosted.failures = [502]
    await shop.reconcile()
    await shop.later(seconds=5)
    products = shop.services.shops.current.products
    assert products.keys() == set(map(str, hosted.products))
    assert products[str(things[15].id)].variants[0].price == 600
    assert await shop.stock(hosted.socks) == [38]
    assert len(await shop.services.orders.of_buyer("77")) == 12
    hosted.announce(hosted.coat)
    assert hosted.outbox  # the webhooks are back
    if hosted.name == "woocommerce":
        hosted.bin(binned := next(iter(hosted.orders.values())))
        shop.clock.advance(minutes=31)
        await shop.reconcile()
        assert (await shop.services.orders.get(f"woocommerce-{binned.id}")).status == "cancelled"


@only_woocommerce
async def test_an_order_in_another_currency_is_kept_without_amounts(shop, hosted, monkeypatch):
    shown = hosted._order
    monkeypatch.setattr(hosted, "_order", lambda order: shown(order) | {"currency": "CNY"})
    sold = hosted.sell(hosted.coat, customer=7)
    await shop.deliver()
    order = await shop.services.orders.get(f"woocommerce-{sold.id}")
    assert (order.status, order.total, order.lines[0].paid) == ("paid", None, None)


@only_shopify
async def test_news_of_an_erased_buyers_order_brings_nothing_of_them_back(shop, hosted):
    hosted.protected_data = 1  # which withholds the email, but not the order
    sold = hosted.sell(hosted.coat, customer=7)
    await shop.deliver()
    await shop.services.orders.forget("7")
    hosted.ship(sold)
    await shop.deliver()
    order = await shop.services.orders.get(f"shopify-{sold.id}")
    assert (order.status, order.buyer_id, order.tracking) == ("shipped", None, "")


@only_woocommerce
async def test_a_product_with_no_name_is_not_offered_and_stops_nothing(link, hosted):
    nameless = hosted.add("", "5.00")
    shop = await link()
    assert not shop.services.shops.current.products[str(nameless.id)].listed


@only_woocommerce
async def test_a_stores_default_variation_and_backorders_are_mirrored(shop, hosted, monkeypatch):
    product, variation = hosted._product, hosted._variation
    size = hosted.coat.variants[1].size
    stated = {"default_attributes": [{"name": "Size", "option": size.lower()}]}
    sizes = [each.size for each in hosted.coat.variants]
    stated["attributes"] = [{"name": "Size", "options": sizes, "visible": True, "variation": True}]
    waiting = {"stock_status": "onbackorder", "backorders": "notify"}
    monkeypatch.setattr(hosted, "_product", lambda *given: product(*given) | stated)
    monkeypatch.setattr(hosted, "_variation", lambda *given: variation(*given) | waiting)
    hosted.announce(hosted.coat)
    await shop.deliver()
    coat = shop.services.shops.current.products[str(hosted.coat.id)]
    assert [(v.default, v.backorder) for v in coat.variants] == [(False, True), (True, True)]


async def test_a_round_reads_only_what_has_changed(hosted, link):
    things = [hosted.add(f"Thing {n}", "5.00", "6.00") for n in range(12)]
    shop = await link()

    async def requests_of_a_round():
        shop.clock.advance(minutes=31)
        hosted.requests.clear()
        await shop.reconcile()
        return [
            each
            for each in hosted.requests
            if b"Product" in each.body[-200:] or "/products" in each.path
        ]

    await requests_of_a_round()
    assert len(await requests_of_a_round()) <= 3
    things[5].variants[1].price = "7.00"
    assert len(await requests_of_a_round()) <= 8
    assert shop.services.shops.current.products[str(things[5].id)].variants[1].price == 700
    if hosted.name == "woocommerce":
        hosted.categories = {1: ("Gear", 2), 2: ("Outdoors", 0)}
        await requests_of_a_round()
        products = shop.services.shops.current.products.values()
        assert {each.category_paths for each in products} == {("Outdoors > Gear",)}
