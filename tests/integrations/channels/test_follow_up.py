import pytest

PRICE = "冲锋衣多少钱"


@pytest.fixture
async def reminding(connect):
    return await connect(channel_follow_up_hours=1)


async def test_there_is_none_unless_it_is_set(phone):
    await phone.say(PRICE)
    assert [text for _ in range(24) for text in await phone.wait(hours=1)] == []


async def test_there_is_one_with_no_price_and_a_way_out(reminding):
    await reminding.say(PRICE)
    assert await reminding.wait(minutes=59) == []
    [reminder] = await reminding.wait(minutes=1)
    assert "退订" in reminder
    assert "¥" not in reminder
    await reminding.say("两件呢")
    assert await reminding.wait(hours=1) == []


async def test_it_waits_for_the_hours_that_the_customer_keeps(connect):
    phone = await connect(channel_follow_up_hours=10)  # which would be midnight
    await phone.say(PRICE)
    hours = [hour for hour in range(1, 30) if await phone.wait(hours=1)]
    assert hours == [23]


@pytest.mark.parametrize("word", ["退订", "Stop.", "отписаться"])
async def test_an_opt_out_is_confirmed_and_kept(reminding, word):
    assert len(await reminding.say(word)) == 1
    assert "¥419.00" in (await reminding.say(PRICE))[0]
    assert await reminding.wait(hours=1) == []


async def test_nobody_is_reminded_who_saw_no_price(reminding):
    await reminding.say("你好")
    assert await reminding.wait(hours=1) == []


async def test_nobody_is_reminded_who_has_ordered(reminding):
    await reminding.say(PRICE)
    lines = await reminding.services.conversations.lines(await reminding.conversation())
    await reminding.services.orders.redeem("o1", lines[-1].quote.token)
    assert await reminding.wait(hours=1) == []
