import pytest

from integrations.channels.plain_text import split
from tests.stand_ins.meta import accepts, accepts_silently, fails, message, status
from tests.stand_ins.model import hangs_up

PRICE = "冲锋衣多少钱"


def counted(phone, outcome):
    labels = {"channel": "whatsapp", "outcome": outcome}
    return phone.services.metrics.registry.get_sample_value("zhanggui_channel_sends_total", labels)


async def undelivered(phone):
    lines = await phone.services.conversations.lines(await phone.conversation())
    return [line.id for line in lines if line.model_dump().get("undelivered")]


async def test_staff_replies_go_out_without_the_ai_notice(phone):
    [notice] = await phone.say("转人工")
    assert notice.endswith("AI生成")
    assert await phone.staff_say("您好，我是店长") == ["您好，我是店长"]
    assert counted(phone, "accepted") == 2
    assert await undelivered(phone) == []


async def test_a_list_of_cards_is_readable_as_text(phone):
    [reply] = await phone.say("洗衣机多少钱")
    cards = (await phone.services.conversations.lines(await phone.conversation()))[-1].cards
    assert cards
    assert [reply.count(card.title) for card in cards] == [1] * len(cards)


@pytest.mark.parametrize("code", [130429, 131056, 4, 80007, 131000, 131016, 131057, 133004])
async def test_a_busy_api_is_tried_again_after_a_pause_and_in_order(phone, meta, code):
    meta.answer = fails(code)
    await phone.say("转人工")
    meta.answer = accepts
    assert await phone.wait(seconds=1) == []
    await phone.staff_say("一")
    await phone.staff_say("二")
    assert await phone.wait(seconds=6) == ["一", "二"]


async def test_an_undeliverable_message_is_given_up_and_staff_are_told(phone, meta):
    meta.answer = fails(131026)
    await phone.say(PRICE)
    await phone.wait(hours=1)
    assert (len(meta.attempts), await phone.tickets()) == (1, ["channel.undelivered"])
    assert await undelivered(phone) == [2]


@pytest.mark.parametrize("code", [299, 131005])
async def test_a_missing_permission_raises_an_alert(phone, meta, code):
    meta.answer = fails(code)
    await phone.say("你好")
    assert (counted(phone, "alert"), await phone.tickets()) == (1, ["channel.account"])


async def test_a_refused_token_raises_an_alert_and_tries_end(connect):
    phone = await connect(whatsapp_token="expired")
    await phone.say("你好")
    for _ in range(15):
        await phone.wait(minutes=30)
    assert (counted(phone, "alert"), await phone.tickets()) == (12, ["channel.account"])


async def test_an_unclear_send_waits_for_its_status_and_is_not_repeated(phone, meta):
    meta.answer = accepts_silently
    await phone.say(PRICE)
    meta.answer = accepts
    await phone.wait(seconds=30)
    await phone.deliver(statuses=[status(meta.accepted[0], "read")])
    await phone.wait(minutes=5)
    assert len(meta.attempts) == 1


async def test_an_unclear_send_with_no_status_is_repeated(phone, meta):
    meta.answer = hangs_up
    await phone.say(PRICE)
    meta.answer = accepts
    assert await phone.wait(seconds=50) == []
    assert len(await phone.wait(seconds=11)) == 1


async def test_a_failure_reported_later_is_tried_again_once(phone, meta):
    [reply] = await phone.say(PRICE)
    reports = [status(meta.accepted[0], "failed", 131000), status(meta.accepted[0], "sent")]
    for report in (*reports, *reports):
        await phone.deliver(statuses=[report, {"id": "wamid.other", "status": "sent"}])
        await phone.wait(seconds=4)
    await phone.wait(minutes=2)
    assert meta.texts() == [reply, reply]


@pytest.fixture
async def delayed(phone, meta):
    """A price is waiting to be tried again."""
    meta.answer = fails(130429)
    await phone.say(PRICE)
    meta.answer = accepts
    return phone


async def test_a_delayed_reply_does_not_talk_over_staff(delayed, meta):
    await delayed.services.desk.handoffs.set_owner(
        (await delayed.conversation()).id, "staff", "mei"
    )
    await delayed.wait(seconds=0)
    await delayed.services.desk.handoffs.set_owner((await delayed.conversation()).id, "ai", "mei")
    await delayed.wait(minutes=1)
    assert (meta.texts(), counted(delayed, "outdated")) == ([], 1)
    assert await undelivered(delayed) == [2]


async def test_a_delayed_price_gives_way_to_a_newer_message(delayed, clock):
    clock.advance(seconds=5)
    await delayed.deliver(messages=[message("两件", clock())])
    assert await delayed.wait(seconds=1.2) == []
    [reply] = await delayed.wait(seconds=1)
    assert "¥818.00" in reply


async def test_a_delayed_price_is_not_sent_once_it_has_expired(delayed):
    [reply] = await delayed.wait(minutes=16)
    assert "已过期" in reply
    assert "419" not in reply


async def test_outside_the_window_a_template_knocks_and_the_text_waits(connect, meta):
    phone = await connect(whatsapp_template="news", whatsapp_template_languages="en_US, zh_CN")
    await phone.say(PRICE)
    await phone.wait(hours=25)
    assert await phone.staff_say("到货了") + await phone.staff_say("还要吗") == []
    templates = [sent["template"] for sent in meta.attempts[1:]]
    assert templates == [{"name": "news", "language": {"code": "zh_CN"}}]
    await phone.wait(hours=1)
    assert await phone.say("在") == ["到货了", "还要吗"]


async def test_with_no_template_staff_are_told_that_the_text_is_held(phone, meta):
    await phone.say(PRICE)
    meta.answer = fails(131047)
    await phone.staff_say("到货了")
    await phone.wait(hours=1)
    assert (len(meta.attempts), await phone.tickets()) == (2, ["channel.held"])
    meta.answer = accepts
    assert await phone.say("在") == ["到货了"]


async def test_splitting_and_pacing_are_settings(connect):
    phone = await connect(channel_split_at=40, channel_pause_seconds=6)
    parts = await phone.say(PRICE)
    assert len(parts) == 1
    assert await phone.wait(seconds=5) == []
    parts += await phone.wait(seconds=1)
    assert [part.endswith("AI生成") for part in parts] == [True, True]


def test_a_text_past_the_limit_is_cut_between_words_and_loses_nothing():
    text = "A price of $1,234.00 stays whole. " * 300
    parts = split(text, 4000, 4000)
    assert max(map(len, parts)) <= 4000
    assert " ".join(parts) == text.strip()
