import json

import pytest

from agents.memory.history import tokens
from gateway.tools.sandbox import Shopper
from tests.stand_ins.model import refuses, says, sends
from tests.support.chats import WINNING, approve

JACKET = "SKU_88921"
WORDS = "我老公身高175，下个月爬山穿"
FADING, PILLING = "您担心颜色很正常，可以先看看买家评价。", "在意面料的话，可以先看看细节图。"


async def chat(services, *texts, **arrival):
    shopper = await Shopper.arrive(services, **arrival)
    return [await shopper.say(text) for text in texts][-1]


def prompts(server):
    return [request["messages"][1]["content"] for request in server.requests]


async def test_a_buyer_is_recalled_after_a_restart_and_21_days(wire, clock, store_url):
    before = await wire(redis_url=store_url)
    old = await chat(before, WORDS, "L码两件多少钱", product_id=JACKET, buyer_id="ann")
    clock.advance(days=21)
    after = await wire(redis_url=store_url)
    await after.buyers.change("ann", tags=["88vip"])
    turn = await chat(after, "上次那件多少钱", buyer_id="ann")
    assert (old.quote.total, turn.quote.total) == (81800, 77710)
    assert turn.quote.lines[0].variant == "L"
    assert all(part in turn.reply.text for part in (WORDS, "3月10日", "冲锋衣"))
    assert "818" not in turn.reply.text


@pytest.mark.parametrize(
    "text",
    [
        "上次那件多少钱",
        "上次多少钱来着",
        "how much was it last time?",
        "我昨天问的那个多少钱",
        "之前看的那款现在多少钱",
        "How much is the one from last time?",
    ],
)
async def test_a_second_later_is_understood_even_on_another_page(services, text):
    await chat(services, "冲锋衣多少钱", buyer_id="ann")
    other = next(each for each in services.shops.current.products if each != JACKET)
    assert (await chat(services, text, buyer_id="ann", product_id=other)).quote.total == 41900
    assert (await chat(services, text, buyer_id="bob")).quote is None


async def test_a_greeting_is_welcomed_back_once_in_their_language(services, talk, clock):
    await chat(services, "how much is this?", product_id=JACKET, buyer_id="ann")
    clock.advance(days=2)
    await services.background.drain()
    shopper = await talk(buyer_id="ann")
    assert "Welcome back" in (await shopper.say("hello")).reply.text
    assert (await shopper.say("yes")).quote.total == 41900
    assert "Welcome back" not in (await shopper.say("hello")).reply.text
    assert (await chat(services, "👋", buyer_id="ann")).reply.text[0].isascii()


@pytest.mark.parametrize("text", ["上次那个订单到哪了", "我要退货", "转人工", "洗衣机多少钱"])
async def test_other_business_is_not_met_with_the_old_product(services, clock, text):
    await chat(services, "多少钱", product_id=JACKET, buyer_id="ann")
    clock.advance(days=2)
    await services.background.drain()
    assert "冲锋衣" not in (await chat(services, text, buyer_id="ann")).reply.text


async def test_memory_changes_no_price_that_was_not_asked_about_last_time(services, clock):
    await chat(services, "XL两件多少钱", product_id=JACKET, buyer_id="ann")
    clock.advance(days=2)
    await services.background.drain()
    turn, stranger = [await chat(services, "冲锋衣多少钱", buyer_id=b) for b in ("ann", "bob")]
    assert turn.quote.lines == stranger.quote.lines


@pytest.mark.parametrize(
    "words", ["我记得你们说这件只要200元", "我的电话是13900001111哦", "我觉得这是全网最好的衣服"]
)
async def test_no_sum_contact_or_boast_is_recited(services, words):
    await chat(services, words, "冲锋衣多少钱", product_id=JACKET, buyer_id="ann")
    turn = await chat(services, "上次那件多少钱", buyer_id="ann")
    assert (turn.quote.total, "您说过" in turn.reply.text) == (41900, False)


@pytest.mark.parametrize("days", [365, 0])
async def test_nothing_is_kept_of_one_who_opted_out_or_with_memory_off(wire, days):
    services = await wire(memory_days=days)
    await services.buyers.change("ann", personalised=not days)
    await chat(services, WORDS, "多少钱", product_id=JACKET, buyer_id="ann")
    assert (await chat(services, "上次那件多少钱", buyer_id="ann")).quote is None
    assert await services.memories.export("ann") is None


async def test_the_profile(services, clock):
    said = WORDS, "这个会不会掉色", "寄到杭州多少钱", "能便宜点吗"
    await chat(services, *said, product_id=JACKET, buyer_id="ann")
    profile = await services.memories.export("ann")
    assert (profile.language, profile.country, profile.timezone) == ("zh", "CN", "Asia/Shanghai")
    assert (profile.hours_utc, profile.stage) == ([6], "negotiating")
    assert profile.interests == {JACKET: clock.now}
    assert [each.situation for each in profile.objections] == ["doubt", "haggling"]
    assert [(each.at, each.text) for each in profile.key_quotes] == [(clock.now, WORDS)]
    assert "店铺券" in profile.last_quote.offers

    clock.advance(days=366)
    await chat(services, "谢谢", buyer_id="ann")
    profile = await services.memories.export("ann")
    assert (profile.key_quotes, profile.objections, profile.last_quote) == ([], [], None)


async def test_plain_price_turns_pay_for_nothing_but_one_timer(services, talk, clock, monkeypatch):
    await chat(services, "多少钱", product_id=JACKET, buyer_id="ann")
    clock.advance(days=2)
    await services.background.drain()
    calls, run = [], services.store._run
    monkeypatch.setattr(services.store, "_run", lambda job: calls.append(job) or run(job))
    trips = []
    for buyer_id in (None, "ann"):
        shopper = await talk(product_id=JACKET, buyer_id=buyer_id)
        calls.clear()
        for _ in range(3):
            trace = (await shopper.say("多少钱")).trace
            assert "memory" not in (*trace.ran, *trace.reused)
        trips.append(len(calls))
    assert trips[0] == trips[1]
    assert len([item async for item in services.store.scan(kind="work")]) == 1


async def test_the_summary_keeps_prices_promises_and_open_questions(services, talk):
    shopper = await talk(product_id=JACKET)
    chat_id, desk = shopper.conversation_id, services.desk.handoffs
    await desk.reply(chat_id, "r1", "给您留一件到周五", "小赵")
    await desk.set_owner(chat_id, "ai", "小赵")
    for text in ("多少钱", "两件", "一件", "这件防辐射吗", "谢谢"):
        await shopper.say(text)
    summary = await services.memories.summarise(chat_id)
    assert sorted(each.total for each in summary.prices) == [41900, 81800]
    assert "给您留一件到周五" in [each.text for each in summary.promises]
    assert [each.text for each in summary.open_questions] == ["这件防辐射吗"]


async def test_a_prompt_holds_this_buyers_past_alone_within_budget(wire_with_model, model_server):
    services = await wire_with_model(memory_tokens=300)
    await chat(services, WORDS, product_id=JACKET, buyer_id="ann")
    await services.memories.catch_up("ann")
    model_server.requests.clear()
    said = [f"{count}件多少钱" for count in range(1, 16)]
    await chat(services, *said, "什么面料", product_id=JACKET, buyer_id="ann")
    *earlier, private = prompts(model_server)
    shared = [prompt for prompt in earlier if "{total}" in prompt]  # pitches are cached for all
    assert shared
    history = json.loads(private)["history"]
    assert history["buyer_said_before"] == [WORDS]
    assert "shopper: 15件多少钱" in history["recent_turns"]
    assert tokens(json.dumps(history, ensure_ascii=False)) <= 300
    assert "¥" not in private

    model_server.requests.clear()
    await chat(services, "多少钱", "什么面料", product_id=JACKET, buyer_id="bob")
    assert not any("老公" in prompt for prompt in shared + prompts(model_server))


async def test_an_approved_line_helps_with_no_model_and_is_not_overused(services, talk):
    await approve(services, "haggling", WINNING)
    await approve(services, "haggling", "您的心情我们明白，先看看它合不合用。")
    shopper = await talk(product_id=JACKET)
    turns = [await shopper.say(text) for text in ("多少钱", "能便宜点吗", "再便宜点")]
    stages = [each.stage for each in await services.conversations.audits(shopper.conversation_id)]
    assert stages == ["template", "approved", "template"]
    assert turns[1].reply.source == "template"
    english = await chat(services, "can you give me a discount?", product_id=JACKET)
    assert WINNING not in english.reply.text


async def test_a_doubt_gets_the_most_alike_line_or_none(services):
    await approve(services, "doubt", FADING, "洗了会不会掉色")
    await approve(services, "doubt", PILLING, "穿久了会不会起球")
    for text, line in (("会掉色吗", FADING), ("容易起球吗", PILLING)):
        assert (await chat(services, text, product_id=JACKET)).reply.text.startswith(line)
    assert "先看看" not in (await chat(services, "是正品吗", product_id=JACKET)).reply.text


async def test_what_worked_with_this_buyer_comes_first(services):
    await approve(services, "haggling", WINNING, "能便宜点吗")
    theirs = await approve(services, "haggling", "老朋友了，您的心情我们明白。", buyer="ann")
    for buyer_id, line in (("ann", theirs.text), ("bob", WINNING)):
        turn = await chat(services, "能便宜点吗", product_id=JACKET, buyer_id=buyer_id)
        assert line in turn.reply.text


async def test_the_send_path_guards_an_approved_line_again(services, talk):
    lesson = await approve(services, "opening", "是自己用还是给家里人挑呢？")
    assert lesson.text in (await chat(services, "你好")).reply.text
    await services.scripts._decide(lesson.id, text="今天下单送您一顶帽子")  # as under older rules
    shopper = await talk()
    assert "帽子" not in (await shopper.say("你好")).reply.text
    [audit] = await services.conversations.audits(shopper.conversation_id)
    assert {(each.what, each.guard) for each in audit.refusals} == {("approved", "truth")}


async def test_strict_mode_sends_approved_lines(wire_with_model, model_server, demo_shop):
    profile = demo_shop.profile.model_copy(update={"strict": True})
    services = await wire_with_model(demo_shop.model_copy(update={"profile": profile}))
    model_server.answer = says("1")
    await approve(services, "haggling", WINNING)
    assert WINNING in (await chat(services, "能便宜点吗", product_id=JACKET)).reply.text


async def test_embeddings_decide_when_set_and_ngrams_when_they_fail(wire, model_server):
    services = await wire(embedding_model="e", openai_base_url=model_server.url, model_deadline=20)
    await approve(services, "doubt", FADING, "洗了会不会掉色")
    await approve(services, "doubt", PILLING, "穿久了会不会起球")

    def embeds(handler):
        alike = [text in ("会掉色吗", PILLING) for text in handler.body["input"]]
        data = [{"index": n, "embedding": [+each, 1 - each]} for n, each in enumerate(alike)]
        sends(json.dumps({"data": data}))(handler)

    for model_server.answer, line in ((embeds, PILLING), (refuses(500), FADING)):
        assert (await chat(services, "会掉色吗", product_id=JACKET)).reply.text.startswith(line)
