"""What a client that draws cards is given, and what its buttons do."""

import re

import pytest

from agents.entries import CardAction, Message, Visit
from blackboard.keys import new_id
from gateway.tools.sandbox import Shopper
from shop.model.cart import CartLine
from shop.model.knowledge import Article
from shop.orders.reports import Report
from tests.support.small_shop import small_shop

JACKET = "SKU_88921"
SHIRTS = """\
id,title,color,size,price,stock,image
shirt,Shirt,Red,S,10,5,https://cdn.example/shirt.jpg
shirt,,Red,M,10,0,
shirt,,Blue,L,12,5,
cap,Cap,,,8,5,
cap2,Cap,,,9,5,
"""


async def press(shopper, do, *lines):
    """The text names another product, so only the action can be what is followed."""
    action = CardAction(do=do, lines=[CartLine(**line) for line in lines])
    message = Message(id=new_id(), text="two more shirts", action=action)
    return await shopper.services.turns.take(shopper.conversation_id, message)


def goods(turn):
    return [(line.product_id, line.variant, line.quantity) for line in turn.quote.lines]


@pytest.fixture
async def shopper(wire, tmp_path):
    settings = "language: en\nproduct_url: https://shop.example/p/{product_id}\n"
    shop = small_shop(tmp_path / "shop", settings=settings, catalog=SHIRTS)
    return await Shopper.arrive(await wire(shop))


@pytest.mark.parametrize("question", ["多少钱", "How much is it?", "价格是怎么算的"])
async def test_the_short_text_leaves_the_amounts_to_the_card(talk, question):
    turn = await (await talk(product_id=JACKET, tags=["88vip"])).say(question)
    assert "398.05" in turn.reply.text
    assert "¥" not in turn.reply.short_text
    assert "\n" not in turn.reply.short_text


async def test_it_keeps_answers_warnings_and_questions(talk, services):
    shopper = await talk(product_id=JACKET)
    turn = await shopper.say("冲锋衣防水吗，坚果多少钱")
    assert "15000" in turn.reply.short_text
    turn = await shopper.say("WELCOME20")
    assert "登录" in turn.reply.short_text
    assert turn.sign_in
    turn = await (await talk(product_id=JACKET)).say("我要下单")
    assert turn.reply.short_text.endswith("尺码？")


async def test_what_leaves_the_text_goes_on_a_card(talk):
    turn = await (await talk(product_id=JACKET)).say("多少钱")
    assert [note in turn.reply.text and "88VIP" in note for note in turn.notes] == [True]
    shopper = await talk()
    turn = await shopper.say("推荐安静的洗衣机，3000以内")
    assert "分贝" not in turn.reply.short_text
    assert all("分贝" in card.detail and "★" in card.detail for card in turn.cards)
    turn = await shopper.say("有什么区别")
    assert all(value in turn.reply.text for card in turn.cards for _, value in card.facts)
    assert all("噪音" in dict(card.facts) for card in turn.cards)


@pytest.mark.parametrize(
    ("wordings", "short"),
    [
        ({"price.total": ("只要 {{ total }}，拆封不退",)}, "只要 ¥419.00，拆封不退"),
        ({"price.total.short": ("请看下面。",)}, "请看下面。"),
    ],
)
async def test_a_shops_own_wording_is_not_cut(wire, demo_shop, wordings, short):
    services = await wire(demo_shop.model_copy(update={"templates": {"zh": wordings}}))
    turn = await (await Shopper.arrive(services, product_id=JACKET)).say("多少钱")
    assert turn.reply.short_text == short


async def test_the_short_text_and_the_notes_are_filtered(wire, demo_shop):
    wordings = dict.fromkeys(("price.total.short", "price.total.note"), ("全网最低价，顶级面料",))
    services = await wire(demo_shop.model_copy(update={"templates": {"zh": wordings}}))
    turn = await (await Shopper.arrive(services, product_id=JACKET)).say("多少钱")
    assert "¥419.00" in turn.reply.text
    assert "最低" not in turn.model_dump_json()


async def test_a_product_that_is_discussed_is_shown_and_the_list_still_counts(talk, services):
    shopper = await talk()
    listed = [card.product_id for card in (await shopper.say("推荐几款洗衣机")).cards]
    assert [card.product_id for card in (await shopper.say("第二个噪音大吗")).cards] == listed[1:2]
    assert (await shopper.say("第三个多少钱")).quote.lines[0].product_id == listed[2]

    chat, _ = await services.conversations.open(Visit(product_id=JACKET, channel="whatsapp"))
    assert not (await Shopper(services, chat.id).say("防水吗")).cards


async def test_an_english_chat_has_english_names_on_its_card(talk):
    turn = await (await talk(product_id=JACKET, language="en")).say("How much is it?")
    [option] = turn.quote_items[0].options
    names = [*(offer.name for offer in turn.quote.applied), option.labels[option.name], *turn.notes]
    assert [name for name in names if not name.isascii()] == []


async def test_a_button_is_answered_in_the_language_that_the_page_has_changed_to(talk, services):
    shopper = await talk(product_id=JACKET)
    await shopper.say("多少钱")
    action = CardAction(do="add", lines=[CartLine(product_id=JACKET)])
    message = Message(id="m", text="Add it", action=action, language="en")
    turn = await services.turns.take(shopper.conversation_id, message)
    assert turn.reply.short_text == "I've added that to your cart."


async def test_an_english_reply_names_the_option_and_gives_one_time(talk):
    shopper = await talk(product_id=JACKET, language="en")
    assert "That's for size S;" in (await shopper.say("How much is it?")).reply.text
    await shopper.say("Size L. Can you lower the price?")
    turn = await shopper.say("I'll take it")
    assert turn.quote.agreements
    assert len(re.findall(r"\d\d:\d\d", turn.reply.text)) == 1


async def test_buttons_act_by_id(shopper):
    cap, twin = {"product_id": "cap"}, {"product_id": "cap2"}
    assert goods(await press(shopper, "price", twin)) == [("cap2", "", 1)]
    assert goods(await press(shopper, "add", twin)) == [("cap2", "", 1)]
    assert goods(await press(shopper, "add", cap)) == [("cap2", "", 1), ("cap", "", 1)]
    assert goods(await press(shopper, "quote", cap | {"quantity": 3})) == [("cap", "", 3)]
    assert goods(await shopper.say("what's in my cart?"))[0] == ("cap2", "", 1)
    assert goods(await press(shopper, "remove", twin))[0][0] == "cap"
    assert (await press(shopper, "quote", {"product_id": "gone"})).quote is None


async def test_a_tiles_question_is_about_its_own_product(talk, services):
    shopper = await talk(product_id=JACKET)
    await shopper.say("坚果多少钱")
    about = CardAction(do="about", lines=[CartLine(product_id=JACKET)])
    message = Message(id="m", text="多少钱", product_id=JACKET, action=about)
    assert goods(await services.turns.take(shopper.conversation_id, message))[0][0] == JACKET


async def test_a_quotes_line_has_its_picture_link_and_choices(shopper):
    turn = await press(shopper, "quote", {"product_id": "shirt", "options": [("color", "Red")]})
    [item] = turn.quote_items
    assert (item.url, item.image) == (
        "https://shop.example/p/shirt",
        "https://cdn.example/shirt.jpg",
    )
    color, size = item.options
    assert (color.chosen, color.values, color.clashing) == ("Red", ("Red", "Blue"), ())
    assert (size.chosen, size.sold_out, size.clashing) == (None, ("M",), ("L",))
    exact = await press(
        shopper, "quote", {"product_id": "shirt", "options": [("size", "L"), ("color", "Blue")]}
    )
    assert (item.most, exact.quote_items[0].most) == (None, 5)
    assert (await shopper.say("what is the shirt made of?")).cards[0].url == item.url


async def test_a_paid_order_leaves_a_fresh_cart_and_a_pending_one_does_not(shopper):
    services, cap = shopper.services, {"product_id": "cap", "quantity": 2}
    quote = (await press(shopper, "add", cap)).quote
    await services.orders.redeem("A1", quote.token)
    await services.background.drain()
    assert (await services.conversations.get(shopper.conversation_id)).ordered == ()

    for status in ("paid", "shipped"):
        await services.orders.update("A1", Report(status=status))
        await services.background.drain()
    [order] = (await services.conversations.get(shopper.conversation_id)).ordered
    assert (order.number, order.quote_id, order.after) == ("A1", quote.id, 2)
    assert goods(await press(shopper, "add", {"product_id": "cap"})) == [("cap", "", 1)]
    assert len(goods(await press(shopper, "add", {"product_id": "cap2"}))) == 2


async def test_a_reply_lists_the_addresses_that_the_merchant_wrote(wire, demo_shop):
    guide = Article(questions=("安装视频在哪里看",), answer="请看 https://video.example/a?b=1。")
    services = await wire(demo_shop.model_copy(update={"articles": (guide,)}))
    turn = await (await Shopper.arrive(services)).say("安装视频在哪里看")
    assert turn.reply.links == ("https://video.example/a?b=1",)


@pytest.mark.parametrize("questions", [["How do I pay?"], ["I'll take the shirt in blue"]])
async def test_no_link_is_promised_by_a_shop_that_has_none(wire, tmp_path, questions):
    shop = small_shop(tmp_path / "shop", settings="language: en\n", catalog=SHIRTS)
    shopper = await Shopper.arrive(await wire(shop))
    for question in questions:
        reply = (await shopper.say(question)).reply
        assert "link" not in reply.text
        assert "product page" not in reply.text
