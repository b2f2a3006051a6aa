"""The store's own rules on tax, stock, shipping and who may buy what hold for a chat's order."""

import asyncio
from decimal import Decimal

from tests.stand_ins.stores.connected import only_shopify, only_woocommerce, state_of

SHIPPING = "- {to: DE, fee: 4}\n- {to: US, fee: 5}\n- {to: US/Alaska, fee: 30}\n- {to: CN, fee: 9}"


@only_woocommerce
async def test_an_address_is_as_the_store_needs_it_for_tax(link, hosted):
    hosted.tax_rate, hosted.taxed_state, hosted.countries = 10, "CA", ["US", "DE", "CN"]
    hosted.rejected_emails = {"a@blocked.example"}
    shop = await link(shipping=SHIPPING + "\n- {to: 新疆, fee: 19}\n- {to: FR, fee: 4}")
    quote = await shop.quote((hosted.socks, 1))
    for name, value in (("state", ""), ("postcode", ""), ("email", "é@b.example")):
        page = await shop.confirm(quote, **{name: value})
        assert page.status_code == 422
        assert f'name="{name}"' in page.text.partition("aria-invalid")[0].rpartition("<")[2]
    assert "deliver to this address" in (await shop.confirm(quote, country="FR", state="")).text
    form = (await shop.web.get(f"/checkout/{quote.id}")).text
    assert '<option value="CA">California' in form
    assert "France" not in form

    page = await shop.accept(quote, state="California", email="a@blocked.example")
    assert (state_of(page), hosted.payable()) == ("email", [])
    assert state_of(await shop.confirm(quote, email="a@b.example")) == "ready"
    await shop.accept(await shop.quote((hosted.socks, 1)), country="DE", state="")
    await shop.accept(await shop.quote((hosted.socks, 1)), country="CN", state="CN29")
    charged = [(each.shipping, each.tax) for each in hosted.payable()]
    assert charged == [(5, Decimal("2.50")), (4, 0), (19, 0)]


async def test_shipping_is_quoted_again_openly_and_recorded(link, hosted):
    download = hosted.add("Trail map", "7.50", virtual=True)
    promotions = "- free shipping with code SHIP1"
    shop = await link(shipping=SHIPPING + "\n- {to: CA, fee: 0}", promotions=promotions)
    quote = await shop.quote((hosted.socks, 1), to="DE")
    page = await shop.confirm(quote, state="AK")
    assert "Your total is now $49.99, with $30.00 for shipping" in page.text
    assert await shop.order_of(quote) is None

    await shop.accept(quote, state="AK")
    theirs = hosted.pay(*hosted.payable())
    hosted.ship(theirs)
    hosted.refund(theirs, 1, "49.99")
    await shop.deliver()
    order = await shop.order_of(quote)
    assert (theirs.shipping, order.shipping, order.total, order.refunded) == (30, 3000, 4999, 4999)
    assert shop.services.signer.verify(order.quote.token)["total"] == 4999

    unneeded_code = await shop.quote((hosted.socks, 1), codes=["SHIP1"], to="CA")
    for free in (await shop.quote((download, 1)), unneeded_code):
        assert state_of(await shop.confirm(free, state="AK")) == "ready"
    assert [each.shipping for each in hosted.payable()] == [0, 0]


@only_shopify
async def test_what_happens_on_shopifys_own_page_is_recorded(link, hosted):
    shop = await link(shipping="- {to: US}\n- {to: CA, fee: 5}\n- {to: DE, fee: 40}")
    left, moved = await shop.quote((hosted.socks, 1)), await shop.quote((hosted.socks, 1))
    await shop.accept(left)
    await shop.accept(moved, country="CA", state="ON")
    first, second = hosted.payable()
    first.shipping = Decimal(8)
    second.asked["shippingAddress"] |= {"countryCode": "DE", "provinceCode": None}
    hosted.pay(first)
    theirs = hosted.pay(second)
    await shop.deliver()
    order = await shop.order_of(left)
    assert (order.shipping, order.total) == (800, 2799)
    notices = await shop.services.bridge.notices.recent()
    assert [(each.reason, each.detail) for each in notices] == [("moved", theirs.number)]


async def test_no_more_can_be_paid_for_than_is_in_stock(link, hosted):
    poster = hosted.add("Poster", "25.00", stock=4)
    shop = await link()
    quotes = [await shop.quote((poster, 2), buyer=str(n)) for n in (1, 2, 3)]
    pages = await asyncio.gather(*map(shop.confirm, quotes))
    assert sorted(map(state_of, pages)) == ["cancelled", "ready", "ready"]
    assert sum("enough stock" in page.text for page in pages) == 1

    hosted.pay(hosted.payable()[0])  # which must not be counted twice against the other
    await shop.deliver(hosted.outbox[::-1])
    [waiting] = hosted.payable()
    shop.clock.advance(seconds=1)
    again = await shop.quote((poster, 1), buyer=str(waiting.customer))
    assert state_of(await shop.confirm(again)) == "ready"
    assert [each.lines[0].quantity for each in hosted.payable()] == [1]

    hosted.sell(poster, 2)
    await shop.deliver()
    assert not hosted.payable()
    assert "enough stock" in (await shop.web.get(f"/checkout/{again.id}")).text


@only_woocommerce
async def test_the_goods_are_sold_as_the_store_sells_them(link, hosted):
    hosted.categories |= {2: ("Clothing", 0), 3: ("Tshirts", 2)}
    tee, mug = hosted.add("Tee", "20.00", "22.00"), hosted.add("Mug", "9.00")
    size = {"id": 4, "name": "Size", "slug": "pa_size", "options": ["S", "Extra Large"]}
    neck = {"id": 0, "name": "Neck Style", "slug": "Neck Style", "options": ["Crew"]}
    tee.more["attributes"] = [each | {"variation": True, "visible": True} for each in (size, neck)]
    tee.more["categories"] = [{"id": 1, "name": "Gear"}, {"id": 3, "name": "Tshirts"}]
    tee.variants[0].attributes, tee.variants[1].size = [], "S"
    offers = "- {offer: 40% off, except: {categories: [Clothing]}}\n- free Mug over $15"
    shop = await link(promotions=offers)
    tee.variants[0].variant_id = f"{tee.variants[0].id}/Extra Large/Crew"
    quote = await shop.quote((tee, 1))
    await shop.confirm(quote)
    theirs = hosted.pay(*hosted.payable())
    assert [(line.product, line.paid) for line in theirs.lines] == [(tee, 20), (mug, 0)]
    written = {each["key"]: each["value"] for each in theirs.lines[0].meta}
    assert written.items() >= {"pa_size": "extra-large", "neck-style": "Crew"}.items()
    hosted.ship(theirs)
    theirs.lines.reverse()
    hosted.refund(theirs, 1, "20.00")
    await shop.deliver()
    assert (await shop.order_of(quote)).lines[0].returned == 1

    two, one, guests = [await shop.quote((hosted.socks, n)) for n in (2, 1, 1)]
    hosted.socks.more["sold_individually"] = True  # and no webhook comes
    assert "one per order" in (await shop.confirm(two)).text
    hosted.socks.more["post_password"] = "secret"
    assert "no longer on sale" in (await shop.confirm(one)).text
    hosted.options["enable_guest_checkout"] = "no"
    assert "signed in" in (await shop.confirm(guests)).text
    assert not hosted.payable()


@only_woocommerce
async def test_included_tax_is_rounded_and_adjusted_as_the_store_does(link, hosted):
    hosted.tax_rate, hosted.tax_included = 20, True
    hosted.options["tax_round_at_subtotal"] = "yes"
    shop = await link(shipping="- {fee: 9.99}")
    await shop.confirm(await shop.quote((hosted.socks, 1)))
    hosted.taxed_state = "CA"
    untaxed = await shop.quote((hosted.socks, 1))
    assert "Tax adjusted for your address" in (await shop.confirm(untaxed)).text
    await shop.accept(untaxed)
    hosted.options["price_num_decimals"] = "0"
    whole = await shop.quote((hosted.socks, 1), (hosted.lamp, 1))
    await shop.accept(whole, state="CA")
    hosted.taxed_state = None
    assert [(await shop.order_of(each)).total for each in (untaxed, whole)] == [2665, 5200]
    assert [each.total for each in hosted.payable()] == [Decimal("29.98"), Decimal("26.65"), 52]


async def test_tax_that_is_switched_on_is_noticed_before_the_next_order(link, hosted):
    hosted.tax_included = True
    hosted.zone("Home", ["US"], "5.00")
    download = hosted.add("Trail map", "7.50", virtual=True)
    shop = await link()
    seen, held = await shop.quote((hosted.socks, 1)), await shop.quote((download, 1))
    hosted.down = True
    await shop.confirm(held)
    hosted.down, hosted.tax_included, hosted.tax_rate = False, False, 10
    page = await shop.confirm(seen)
    assert (state_of(page), "Tax is added" in page.text) == ("confirm", True)
    assert not (await shop.quote((hosted.socks, 1))).tax_included
    await shop.accept(seen)
    await shop.later(seconds=61)
    assert "settings have changed" in (await shop.web.get(f"/checkout/{held.id}")).text
    assert [each.lines[0].paid for each in hosted.payable()] == [Decimal("19.99")]
    assert hosted.payable()[0].shipping == {"shopify": 0, "woocommerce": 5}[hosted.name]


async def test_an_order_to_be_paid_later_is_not_paid_and_a_deleted_one_is_cancelled(shop, hosted):
    quote = await shop.quote((hosted.socks, 1))
    await shop.confirm(quote)
    theirs = hosted.accept_unpaid(*hosted.payable())
    await shop.deliver()
    await shop.later(hours=2)
    order = await shop.order_of(quote)
    assert (order.status, order.pay_later, order.paid_at) == ("pending", True, None)
    assert state_of(await shop.web.get(f"/checkout/{quote.id}")) == "accepted"

    sold = hosted.sell(hosted.socks)
    await shop.deliver()
    hosted.delete(theirs)
    getattr(hosted, "bin", hosted.delete)(sold)
    await shop.deliver()
    orders = await shop.order_of(quote), await shop.services.orders.get(f"{hosted.name}-{sold.id}")
    assert [each.status for each in orders] == ["cancelled", "cancelled"]


async def test_an_order_too_old_to_be_read_is_not_taken_for_a_deleted_one(shop, hosted, clock):
    sold = hosted.sell(hosted.socks)
    await shop.deliver()
    hosted.delete(sold)
    clock.advance(days=61)
    await shop.services.bridge.catalog_sync.read_order(str(sold.id))
    assert (await shop.services.orders.get(f"{hosted.name}-{sold.id}")).status == "paid"
