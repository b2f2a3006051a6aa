"""What the shop does not have is never priced, and never takes the place of what was chosen."""

import pytest

JACKET, TEE, BOOTS = "SKU_88921", "SKU_88923", "SKU_88926"


def lines(turn):
    return [(line.variant_id, line.quantity) for line in turn.quote.lines]


@pytest.mark.parametrize(
    ("asked", "then"),
    [
        ("有M码吗", ("L", 1)),
        ("do you have M?", ("L", 1)),
        ("XL有5件现货吗", ("L", 1)),
        ("有XL码吗", ("XL", 1)),
    ],
)
async def test_a_size_that_was_asked_after_is_chosen_only_if_it_is_there(
    talk, services, asked, then
):
    await services.shops.patch_product(JACKET, variant_id="M", stock=0)
    await services.shops.patch_product(JACKET, variant_id="XL", stock=2)
    shopper = await talk(product_id=JACKET)
    await shopper.say("L码多少钱")
    await shopper.say(asked)

    assert lines(await shopper.say("下单")) == [then]


async def test_another_size_keeps_the_colour_of_the_one_that_was_sold_out(talk):
    shopper = await talk(product_id=TEE)
    assert "缺货" in (await shopper.say("黑色XL有吗")).reply.text
    assert lines(await shopper.say("那L码多少钱")) == [("黑色/L", 1)]


@pytest.mark.parametrize(
    ("page", "text"),
    [
        (JACKET, "二手的多少钱"),
        (JACKET, "这件儿童款多少钱"),
        (JACKET, "加绒的多少钱"),
        (JACKET, "红色的多少钱"),
        (JACKET, "租一天多少钱"),
        (None, "二手冲锋衣多少钱"),
        ("WM_06", "带烘干的多少钱"),
        (JACKET, "how much is a second-hand one"),
        (JACKET, "how much for a refurbished jacket"),
        (JACKET, "how much is it in red"),
    ],
)
async def test_a_version_that_is_not_sold_gets_no_price_until_they_ask_for_ours(talk, page, text):
    shopper = await talk(product_id=page)
    turn = await shopper.say(text)

    assert (turn.quote, turn.cards) == (None, ())
    assert "¥" not in turn.reply.text
    assert (await shopper.say("yes" if text.isascii() else "是的")).quote


@pytest.mark.parametrize(
    ("page", "text"),
    [
        (JACKET, "灰色的多少钱"),
        (JACKET, "女款多少钱"),
        (JACKET, "全新的多少钱"),
        (JACKET, "带帽子的多少钱"),
        (JACKET, "我老公穿的多少钱"),
        (JACKET, "不是二手的吧，多少钱"),
        ("WM_07", "带烘干的多少钱"),
        (JACKET, "how much is it in grey"),
        (JACKET, "how much is it on black friday"),
    ],
)
async def test_words_that_fit_the_product_do_not_stop_its_price(talk, page, text):
    assert (await (await talk(product_id=page)).say(text)).quote


@pytest.mark.parametrize(
    ("page", "text"),
    [(JACKET, "有二手的吗"), (JACKET, "do you have a bag for it"), (BOOTS, "45的有吗")],
)
async def test_what_is_not_sold_is_not_called_in_stock(talk, page, text):
    reply = (await (await talk(product_id=page)).say(text)).reply.text
    assert reply.startswith(("抱歉", "Sorry"))


async def test_a_colour_may_go_without_its_last_character(talk):
    shopper = await talk(product_id="COS_03")
    await shopper.say("枫叶红多少钱")
    assert lines(await shopper.say("再来一支豆沙")) == [("枫叶红", 1), ("豆沙色", 1)]


async def test_a_product_that_is_asked_for_as_a_gift_does_not_replace_the_cart(talk):
    turn = await (await talk(product_id=BOOTS)).say("能不能送双袜子")
    assert [line.product_id for line in turn.quote.lines] == [BOOTS]
