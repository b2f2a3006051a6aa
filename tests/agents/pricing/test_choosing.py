"""Checkout is only for options that were chosen, and any change of goods is said."""

import pytest

from agents.entries import Message
from blackboard.keys import new_id
from gateway.tools.sandbox import Shopper
from shop.model.cart import Cart, CartLine
from tests.support.small_shop import small_shop

JACKET, SHIRT = "SKU_88921", "SKU_88923"
SIZES = ("S", "M", "L", "XL", "XXL")
COATS = """\
id,title,colour,size,price,stock,default
coat,风衣,黑色,S,100,{S},
coat,,黑色,M,100,{M},{default}
coat,,黑色,L,100,{L},
"""


@pytest.fixture
def coats(wire, tmp_path):
    async def arrive(catalog=COATS, **cells):
        catalog = catalog.format_map({"S": 5, "M": 5, "L": 5, "default": ""} | cells)
        settings = "checkout_url: https://shop.example/pay/{quote_id}\n"
        services = await wire(small_shop(tmp_path / "shop", settings=settings, catalog=catalog))
        return await Shopper.arrive(services, product_id="coat")

    return arrive


def unchosen(turn):
    return [(each.option, tuple(each.values)) for each in turn.quote.unchosen]


async def with_cart(shopper, text, *lines):
    message = Message(id=new_id(), text=text, cart=lines)
    return await shopper.services.turns.take(shopper.conversation_id, message)


async def buy_up(services, variant_id, quantity):
    cart = Cart(lines=(CartLine(product_id="coat", variant_id=variant_id, quantity=quantity),))
    quote = await services.quoting.issue_now(cart, None, services.clock())
    await services.orders.redeem(new_id(), quote.token)


@pytest.mark.parametrize(("order", "asks"), [("我要下单", "哪个尺码"), ("I'll take it", "Which")])
async def test_ordering_with_no_size_asks_which_and_the_answer_gets_the_link(
    talk, services, order, asks
):
    shopper = await talk(product_id=JACKET)
    asked = await shopper.say(order)

    assert (asked.quote.total, asked.quote.checkout_url) == (41900, None)
    assert (unchosen(asked), asked.quick_replies) == ([("尺码", SIZES)], SIZES)
    assert asks in asked.reply.text
    assert "/checkout/" not in asked.reply.text
    assert (await services.orders.verify(asked.quote.token)).unchosen

    chosen = await shopper.say("L")
    assert (chosen.quote.lines[0].variant, unchosen(chosen)) == ("L", [])
    assert chosen.quote.checkout_url in chosen.reply.text


async def test_choosing_the_size_that_was_assumed_gets_a_link_too(talk, services):
    shopper = await talk(product_id=JACKET)
    await shopper.say("我要下单")
    chosen = await shopper.say("S")

    assert chosen.quote.checkout_url in chosen.reply.text
    assert (await services.orders.verify(chosen.quote.token)).unchosen == ()


async def test_a_colour_leaves_the_sizes_that_are_in_stock_in_it(talk):
    black = CartLine(product_id=SHIRT, options=(("颜色", "黑色"),))
    turn = await with_cart(await talk(), "我要下单", black)

    assert (unchosen(turn), turn.quote.checkout_url) == ([("尺码", ("M", "L"))], None)


async def test_one_unchosen_line_holds_back_the_whole_cart(talk):
    lines = CartLine(product_id=JACKET), CartLine(product_id="FOOD_01")
    turn = await with_cart(await talk(), "购物车一共多少钱", *lines)

    assert [each.line_id for each in turn.quote.unchosen] == [f"{JACKET}/S"]
    assert turn.quote.checkout_url is None


async def test_the_last_size_in_stock_is_still_asked_about_and_a_lone_colour_is_not(coats):
    shopper = await coats(S=0, M=0)
    turn = await shopper.say("我要下单")

    assert (unchosen(turn), turn.quote.checkout_url) == ([("size", ("L",))], None)
    assert (await shopper.say("是的")).quote.checkout_url


async def test_the_shops_default_needs_no_choice_until_it_sells_out(coats):
    shopper = await coats(default="yes")
    turn = await shopper.say("我要下单")
    assert "黑色 / M" in turn.reply.text
    assert turn.quote.checkout_url in turn.reply.text

    await buy_up(shopper.services, turn.quote.lines[0].variant_id, 5)
    turn = await shopper.say("我要下单")
    assert (unchosen(turn), turn.quote.checkout_url) == ([("size", ("S", "L"))], None)
    assert "黑色 / M 刚刚卖完了" in turn.reply.text


async def test_a_chosen_size_that_sells_out_is_refused_with_those_in_stock(coats):
    shopper = await coats()
    quoted = await shopper.say("M码多少钱")
    await buy_up(shopper.services, quoted.quote.lines[0].variant_id, 5)
    turn = await shopper.say("我要下单")

    assert turn.quote is None
    assert "黑色 / S、黑色 / L 还有货" in turn.reply.text


async def test_a_quote_that_could_not_be_taken_does_not_hold_an_old_price(talk, services):
    shopper = await talk(product_id=JACKET)
    await shopper.say("多少钱")
    await services.shops.patch_product(JACKET, price=59900)

    assert "之前报的是 ¥419.00，现在是 ¥519.00" in (await shopper.say("我要下单")).reply.text


async def test_a_models_pitch_never_hides_a_change_of_goods(wire_with_model):
    shopper = await Shopper.arrive(await wire_with_model(), product_id=JACKET)
    await shopper.say("多少钱")

    assert "冲锋衣 (L) ×2" in (await shopper.say("L码两件多少钱")).reply.text


async def test_the_text_has_the_short_name_and_the_quote_the_title(coats):
    shopper = await coats("id,title,short name,price\ncoat,秋冬新款加厚中长款风衣,小风衣,100\n")
    for text in ("多少钱", "价格是怎么算的", "我要下单"):
        turn = await shopper.say(text)
        assert "小风衣" in turn.reply.text
        assert turn.quote.lines[0].title not in turn.reply.text
