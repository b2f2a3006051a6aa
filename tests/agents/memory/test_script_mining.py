from datetime import timedelta

import pytest

from agents.memory.chat_exports import read_export
from agents.memory.script_mining import ScriptMiner
from agents.memory.scripts import UnfitLine
from tests.support.chats import LOSING, SELLER, WINNING, export, haggle


@pytest.fixture
def learn(services, tmp_path):
    async def learnt(*chats):
        miner = ScriptMiner(services.classifier.read, services.scripts.source_of)
        for turns in chats:
            (tmp_path / "chat.txt").write_text(export(*turns), encoding="utf-8")
            list(miner.mine(read_export(tmp_path / "chat.txt"), {SELLER}))
        await services.scripts.propose(miner.scripts())
        return await services.scripts.listed()

    return learnt


async def test_only_what_worked_is_proposed_with_its_failures(learn):
    chats = (
        haggle("阿强", WINNING, "好的，我这就下单"),
        haggle("阿珍", WINNING, "那算了"),
        haggle("阿明", WINNING, "")[:2],
        haggle("阿芳", LOSING, "还是太贵了"),
    )
    for _ in range(2):  # learning again counts nothing twice
        [script] = await learn(*chats)
        assert (script.text, script.times("good"), script.times("failed")) == (WINNING, 1, 2)


async def test_all_five_situations(learn):
    scripts = await learn(
        (
            ("Maria", "hello"),
            (SELLER, "Hi Maria, is it for yourself or for your shop?"),
            ("Maria", "how much is the jacket?"),
            (SELLER, "It is $12.50 each for this model."),
            ("Maria", "is the quality any good?"),
            (SELLER, "Fair question. Have a look at what other buyers wrote first."),
            ("Maria", "great, thanks"),
            ("Maria", "how long does delivery take?"),
            (SELLER, "Which day do you need it by?"),
            ("Maria", "Friday. Perfect."),
            timedelta(days=20),
            (SELLER, "Good to be in touch again! How did the fair go?"),
            ("Maria", "can you give me a discount?"),
            (SELLER, "I can do $11 if you call +44 7700 900123 today."),
            ("Maria", "deal"),
        )
    )
    assert {each.situation: each.text for each in scripts} == {
        "opening": "Hi [name], is it for yourself or for your shop?",
        "doubt": "Fair question. Have a look at what other buyers wrote first.",
        "delivery": "Which day do you need it by?",
        "return": "Good to be in touch again! How did the fair go?",
        "haggling": "I can do [amount] if you call [contact] today.",
    }


@pytest.mark.parametrize(
    "text", ["给您便宜20元", "[name]您好呀", "王总您好", "这是全网最好的", "再送您一顶帽子"]
)
async def test_an_unfit_line_cannot_be_approved(services, learn, text):
    [script] = await learn(haggle("阿强", WINNING, "好的"))
    with pytest.raises(UnfitLine):
        await services.scripts.approve(script.id, text, services.ads(services.shops.current), "x")
    assert await services.scripts.approved("haggling") == []


async def test_learning_again_undoes_no_decision(services, learn):
    [script] = await learn(haggle("阿强", WINNING, "好的"))
    await services.scripts.reject(script.id, "x")
    assert [each.state for each in await learn(haggle("阿珍", WINNING, "好的"))] == ["rejected"]


async def test_a_line_goes_with_the_last_buyer_who_vouched_for_it(services, learn):
    await learn(haggle("+86 139 0000 1111", WINNING, "好的"), haggle("阿珍", WINNING, "好的"))
    await services.scripts.forget("whatsapp:8613900001111")
    assert [each.times("good") for each in await services.scripts.listed()] == [1]
    await services.scripts.forget("阿珍")
    assert await services.scripts.listed() == []
