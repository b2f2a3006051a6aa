"""When a quote is reused, kept, honoured or replaced, through whole turns."""

from unittest.mock import AsyncMock

import pytest

from gateway.tools.sandbox import Shopper

JACKET = "SKU_88921"


@pytest.fixture
async def member(talk):
    return await talk(product_id=JACKET, buyer_id="ann", tags=["88vip"])


async def test_a_price_names_the_total_and_the_offers_that_made_it(member):
    turn = await member.say("多少钱")

    assert turn.quote.total == 39805
    for said in (
        "到手价 ¥398.05",
        "¥499.00",
        "店铺券减 ¥30.00",
        "¥50.00",
        "¥20.95",
        "按 S",
        "包邮",
    ):
        assert said in turn.reply.text


async def test_a_guest_hears_of_the_member_rate_only_as_a_condition(talk):
    turn = await (await talk(product_id=JACKET)).say("到手多少")

    assert turn.quote.total == 41900
    assert "仅限 88VIP 会员" in turn.reply.text
    assert "398" not in turn.reply.text


async def test_asking_again_reuses_the_quote_until_it_expires(member, clock):
    first, again = await member.say("多少钱"), await member.say("多少钱")
    clock.advance(minutes=15)
    renewed, reused = await member.say("多少钱"), await member.say("多少钱")

    assert first.quote == again.quote != renewed.quote == reused.quote
    assert ["pricing" in t.trace.reused for t in (again, renewed, reused)] == [True, False, True]
    assert first.reply.text != again.reply.text


async def test_a_price_takes_one_read_and_small_talk_none(member, services):
    services.ledger.read = read = AsyncMock(wraps=services.ledger.read)

    await member.say("你好")
    assert read.await_count == 0
    await member.say("多少钱")
    assert read.await_count == 1


async def test_a_new_tag_changes_the_price(member, services):
    await member.say("多少钱")
    await services.buyers.change("ann", tags=[])

    assert (await member.say("多少钱")).quote.total == 41900


async def test_taking_it_keeps_the_quote_across_other_talk(member):
    quoted = await member.say("L码多少钱")
    await member.say("谢谢")
    taken = await member.say("我要下单")

    assert taken.quote == quoted.quote
    assert quoted.quote.checkout_url in taken.reply.text


async def test_a_live_quote_is_honoured_and_an_expired_one_openly_replaced(member, services, clock):
    quoted = await member.say("L码多少钱")
    await services.shops.patch_product(JACKET, price=59900)
    honoured = await member.say("我要下单")
    clock.advance(minutes=16)
    replaced = await member.say("我要下单")

    assert honoured.quote == quoted.quote
    assert "仍按原报价" in honoured.reply.text
    assert replaced.quote.total == 49305
    assert "之前报的是 ¥398.05，现在是 ¥493.05" in replaced.reply.text


async def test_a_lower_price_replaces_a_live_quote(member, services):
    await member.say("L码多少钱")
    await services.shops.patch_product(JACKET, price=39900)

    assert (await member.say("我要下单")).quote.total == 30305


async def test_a_spent_or_revoked_quote_is_never_offered_again(member, services, clock):
    first = await member.say("L码，我要下单")
    await services.orders.redeem("1", first.quote.token, "ann")
    second = await member.say("我要下单")
    clock.advance(seconds=1)
    await services.quote_controls.revoke([JACKET])
    clock.advance(seconds=1)
    third = await member.say("我要下单")

    assert len({turn.quote.id for turn in (first, second, third)}) == 3
    assert "已经用于下单" in second.reply.text
    assert "已经用于下单" not in third.reply.text


async def test_a_quote_whose_code_was_spent_elsewhere_is_not_honoured(member, services):
    elsewhere = await Shopper.arrive(services, product_id=JACKET, buyer_id="ann")
    await member.say("L码多少钱")
    assert (await member.say("WELCOME20")).quote.total == 37905
    await services.orders.redeem("1", (await elsewhere.say("WELCOME20")).quote.token, "ann")
    turn = await member.say("我要下单")

    assert turn.quote.total == 39805
    assert "您已经用过了" in turn.reply.text


async def test_a_removed_product_gets_no_price_and_an_offer_of_staff(member, services):
    await member.say("多少钱")
    await services.shops.delete_product(JACKET)
    turn = await member.say("多少钱")

    assert turn.quote is None
    assert "人工" in turn.reply.text
    assert "¥" not in turn.reply.text


async def test_with_no_mandate_asking_for_less_never_moves_the_price(member, demo_shop):
    await member.services.shops.publish(demo_shop.model_copy(update={"mandates": ()}))
    turns = [await member.say("再少一点吧") for _ in range(5)]

    assert {turn.quote.total for turn in turns} == {39805}
    assert not any("380" in turn.reply.text for turn in turns)


async def test_the_model_sees_the_product_and_the_angle_but_no_amount(
    wire_with_model, model_server
):
    services = await wire_with_model()
    await services.buyers.change("shy", tags=["88vip"], personalised=False)
    await (await Shopper.arrive(services, product_id=JACKET, tags=["88vip"])).say("多少钱")
    await (await Shopper.arrive(services, product_id=JACKET, buyer_id="shy")).say("多少钱")
    pitched, plain = (str(request) for request in model_server.requests)

    assert "省心的售后" in pitched
    assert "省心的售后" not in plain
    assert "三层压胶" in plain
    assert not any(amount in pitched for amount in ("398", "499", "380"))
