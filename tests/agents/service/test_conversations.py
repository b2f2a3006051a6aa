"""Whole conversations, in the form that merchants write them."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from gateway.tools.conversation_tests import play, read_scripts
from gateway.tools.sandbox import Shopper
from shop.files.folder import DEMO, read_folder

OUTFITTERS = Path(__file__).with_name("outfitters")


@pytest.mark.parametrize("folder", [DEMO, OUTFITTERS], ids=["demo", "outfitters"])
async def test_every_example_conversation_goes_as_written(wire, folder):
    shop = read_folder(folder).shop
    services = await wire(shop)
    scripts = read_scripts(folder / "tests.yaml", shop)

    faults = [
        (script.name, played.exchange.say, played.faults, played.outcome.reply)
        for script in scripts
        for played in await play(script, services)
        if played.faults
    ]

    assert len(scripts) > 10
    assert faults == []


WORDS = """
    多少钱 再加 不要了 两件 0件 99999件 L 黑色 42码 冲锋衣 洗衣机 坚果 T恤 第二个 第九个 那个呢
    一起 换成 只要 各 和 X99 手机 好的 3 WELCOME20 新疆 美国 有货吗 区别 推荐 3000以内 175 退货
    改地址 A20270301 发票 下单 清空 ， 呢 add the remove both socks http://a.cn/x 😀 {{7*7}}
"""
MESSAGES = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=4).map(" ".join)


@settings(
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],
)
@given(st.sampled_from([None, "SKU_88923", "WM_01", "gone"]), st.lists(MESSAGES, max_size=8))
async def test_no_jumble_of_messages_breaks_an_agent_or_goes_unanswered(services, page, texts):
    shopper = await Shopper.arrive(services, product_id=page)
    for text in texts:
        turn = await shopper.say(text)
        assert turn.reply.text
        if turn.owner == "staff":
            break
    audits = await services.conversations.audits(shopper.conversation_id)
    assert [audit for audit in audits if audit.fallback or audit.stage != "template"] == []
