import json
from dataclasses import replace

import pytest
from jinja2 import Environment

from agents.copywriter.templates import built_in
from gateway.tools.sandbox import Shopper
from tests.stand_ins.model import drips, hangs, refuses, says, sends

JACKET = "SKU_88921"


async def ask_price(services, **who):
    return await (await Shopper.arrive(services, product_id=JACKET, **who)).say("这件多少钱")


def with_profile(shop, **changes):
    return shop.model_copy(update={"profile": shop.profile.model_copy(update=changes)})


async def test_the_model_words_the_pitch_and_code_fills_the_price(wire_with_model, model_server):
    services = await wire_with_model()
    turn = await ask_price(services, tags=["88vip"])
    assert turn.reply.source == "model"
    assert turn.reply.text.startswith("亲，这件到手价¥398.05，")
    assert "¥50.00" in turn.reply.text  # the offers are still told, by code
    prompt = json.dumps(model_server.requests, ensure_ascii=False)
    assert not [secret for secret in ("398", "499", "380", "这件多少钱") if secret in prompt]

    assert (await ask_price(services, tags=["88vip"])).reply.source == "model"
    assert len(model_server.requests) == 1


@pytest.mark.parametrize(
    "draft",
    [
        "只要199元",
        "{total}太贵的话，¥1给你",
        "{total}，五十块拿走",
        "{total}，给您打一折",
        "{total}，50包邮",
        "到手{total}，已为您转人工",
        "到手{total}，我查一下稍后回复您",
        "全网最低价{total}",
        "<think>底价420</think>好的",
        "成交",
        "{total.__class__}",
    ],
)
async def test_a_bad_draft_is_not_sent_and_the_audit_says_why(wire_with_model, model_server, draft):
    services, model_server.answer = await wire_with_model(), says(draft)
    shopper = await Shopper.arrive(services, product_id=JACKET)
    turn = await shopper.say("多少钱")
    assert (turn.reply.source, turn.quote.total) == ("template", 41900)
    [audit] = await services.conversations.audits(shopper.conversation_id)
    assert audit.fallback == "guard"
    assert audit.refusals[0].what == "model"


@pytest.mark.parametrize("answer", [refuses(429, "60"), hangs, drips, says(" "), sends("{")])
async def test_whatever_the_model_does_the_price_arrives(wire_with_model, model_server, answer):
    model_server.answer = answer
    turn = await ask_price(await wire_with_model(model_deadline=0.2))
    assert (turn.reply.source, turn.quote.total) == ("template", 41900)
    assert "¥419.00" in turn.reply.text
    assert "provider" not in turn.reply.text


async def test_an_open_breaker_adds_no_call_to_the_model_or_store(wire_with_model, model_server):
    services = await wire_with_model()
    services.model.breaker.failed(retry_after=60)
    services.store.count = None  # reserving tokens would raise
    assert (await ask_price(services)).quote.total == 41900
    assert model_server.requests == []


async def test_in_strict_mode_the_model_only_chooses(wire_with_model, model_server, demo_shop):
    templates = {"zh": {"price.total": ("甲 {{ total }}", "乙 {{ total }}")}}
    shop = with_profile(demo_shop, strict=True).model_copy(update={"templates": templates})
    services = await wire_with_model(shop)
    assert (await ask_price(services)).reply.text.startswith("甲 ¥419.00")  # free text is ignored

    model_server.answer = says("2")
    shopper = await Shopper.arrive(services, product_id=JACKET)
    replies = [(await shopper.say("多少钱")).reply for _ in range(2)]
    assert [(reply.text[0], reply.source) for reply in replies] == [
        ("乙", "template"),
        ("甲", "template"),
    ]


@pytest.mark.parametrize(
    "wording",
    [
        "{{ totl }}",
        "{% if %}",
        "{{ total.__class__.__mro__ }}",
        "{{ total }}{% for a in 'x' * 99999 %}{% for b in 'x' * 99999 %}{% endfor %}{% endfor %}",
        "{{ total }}{{ shop * total['$money'] }}",
    ],
)
async def test_a_merchants_broken_template_gives_way_to_ours(wire, demo_shop, wording):
    shop = demo_shop.model_copy(update={"templates": {"zh": {"price.total": (wording,)}}})
    text = (await ask_price(await wire(shop))).reply.text
    assert "¥419.00" in text
    assert "class" not in text


async def test_a_title_stays_text(wire, demo_shop):
    jacket = replace(demo_shop.products[JACKET], title="{{ 7 * 7 }} {total} 冲锋衣")
    shop = demo_shop.model_copy(update={"products": demo_shop.products | {JACKET: jacket}})
    assert "{{ 7 * 7 }} {total} 冲锋衣" in (await ask_price(await wire(shop))).reply.text


def test_chinese_and_english_have_the_same_templates_and_all_parse():
    library = built_in()
    zh, en = ({key.partition("@")[0] for key in library[language]} for language in ("zh", "en"))
    assert zh == en
    for key, wordings in (each for language in ("zh", "en") for each in library[language].items()):
        assert all(Environment().parse(each).body or key.endswith(".short") for each in wordings)
