"""A cart that is only the local reader's best guess is asked about, and never quoted."""

import pytest

from tests.agents.service.understanding.test_carts import JACKET, NUTS, after, goods

VAGUE = "我同事刚才路过瞅了一眼也眼馋，随便给他划拉个XL的凑合穿穿呗"


@pytest.fixture
async def asked(talk):
    shopper = await talk(product_id=JACKET)
    turn = await after(shopper, f"M码两件|{VAGUE}")
    assert turn.quote is None
    assert "(M) ×2\n岚屿防风防水冲锋衣 (XL) ×1" in turn.reply.text
    return shopper, turn


@pytest.mark.parametrize("answer", ["是的", "1"])
async def test_a_yes_has_it_quoted(asked, answer):
    shopper, _ = asked
    assert goods(await shopper.say(answer)) == {f"{JACKET} M": 2, f"{JACKET} XL": 1}


async def test_its_buttons_confirm_it_or_undo_it(asked):
    shopper, turn = asked
    assert goods(await shopper.say(turn.quick_replies[-1])) == {f"{JACKET} M": 2}


async def test_a_no_brings_back_the_cart_as_it_was(asked):
    shopper, _ = asked
    assert goods(await shopper.say("不对")) == {f"{JACKET} M": 2}


@pytest.mark.parametrize("text", ["再加一盒坚果", "一共多少钱", "下单", "便宜点"])
async def test_it_stays_unquoted_until_it_is_confirmed(asked, text):
    shopper, _ = asked
    turn = await shopper.say(text)
    assert turn.quote is None
    assert "(XL) ×1" in turn.reply.text


async def test_later_edits_are_kept_with_it(asked):
    shopper, _ = asked
    expected = {f"{JACKET} M": 2, f"{JACKET} XL": 1, NUTS: 1}
    assert goods(await after(shopper, "再加一盒坚果|是的")) == expected


@pytest.mark.parametrize("text", ["发北京运费多少", "有什么优惠", "坚果多少钱"])
async def test_no_other_question_has_it_quoted(asked, text):
    shopper, _ = asked
    assert f"{JACKET} XL" not in goods(await shopper.say(text))


async def test_more_goods_do_not_settle_which_goods_were_meant(talk):
    shopper = await talk()
    assert (await after(shopper, "来一台洗烘一体机|再加一盒坚果")).quote is None
    assert goods(await shopper.say("第二个")) == {"WM_09": 1, NUTS: 1}


async def test_a_number_that_no_cart_has_is_a_quantity_and_undoes_nothing(asked):
    shopper, _ = asked
    assert goods(await after(shopper, "2|是的")) == {f"{JACKET} M": 2, f"{JACKET} XL": 2}


async def test_a_place_that_was_named_with_it_is_kept(talk):
    shopper = await talk(product_id=NUTS)
    assert (await shopper.say("每人一盒，来两盒寄到香港")).quote is None
    assert (await shopper.say("是的")).quote.shipping == 1500
