import pytest

from blackboard.changes import Work
from coordinator.desk import questions
from coordinator.desk.questions import anonymised
from coordinator.desk.similarity import SAME_QUESTION_THRESHOLD, question_similarity
from shop.model.knowledge import Article


async def ask(services, text, conversation_id):
    data = {"text": text, "conversation_id": conversation_id, "buyer_id": None}
    await services.desk.questions.record(Work(f"{conversation_id}/{text}", "unanswered", data))


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("可以礼品包装吗", "请问你们有没有禮品包裝？", True),
        ("能上门安装吗", "支持上门安装不", True),
        ("支持花呗吗", "支持白条吗", False),
        ("Do you offer gift cards?", "can i have a GIFT CARD please", True),
        ("do you ship to canada", "do you ship to france", False),
        ("？？", "！", False),
    ],
)
def test_likeness(one, other, alike):
    assert (question_similarity(one, other) >= SAME_QUESTION_THRESHOLD) is alike


def test_contacts_and_long_numbers_are_masked():
    text = "😀打１３８１２３４５６７８或a@b.cn，微信 abc_123，证件11010119900307123X，买165的"
    assert anonymised(text) == "😀打***或***，微信 ***，证件***，买165的"


@pytest.mark.parametrize(
    ("asked", "kept"),
    [
        ("我叫张伟，住北京市朝阳区建国路88号3单元502室，能刻字吗", "我叫***，住***，能刻字吗"),
        ("李娜 13812345678 张江路100弄12号301 能刻字吗", "*** *** *** 能刻字吗"),
        ("收件人：欧阳娜，万科城市花园5栋2单元1203，护照E123456", "收件人：***，***，护照***"),
        ("my name is john smith, 12 elm st apt 4, gift wrap?", "my name is ***, ***, gift wrap?"),
        (
            "Fit it for Sarah O'Connor at 221B Baker Street, London NW1 6XE?",
            "Fit it for *** at ***?",
        ),
        *[(same, same) for same in ("我想知道5号电池能用吗", "is the 2 TB hard drive waterproof")],
    ],
)
def test_names_and_addresses_are_masked(asked, kept):
    assert anonymised(asked) == anonymised(kept) == kept


async def test_the_most_frequent_come_first_and_a_conversation_counts_once(services):
    for text, chat in [("有实体店吗", "a"), *[("可以礼品包装吗", "a")] * 2, ("有礼品包装么", "b")]:
        await ask(services, text, chat)
    groups = await services.desk.questions.listed()
    assert [(group.count, group.wordings[0].text) for group in groups] == [
        (2, "可以礼品包装吗"),
        (1, "有实体店吗"),
    ]


async def test_a_flood_pushes_out_no_frequent_question(services, monkeypatch, clock):
    monkeypatch.setattr(questions, "MAX_GROUPS", 5)
    for chat in "ab":
        await ask(services, "有实体店吗", chat)
    for number in range(10):
        clock.advance(seconds=1)
        await ask(services, f"word{number}", "c")
    texts = [group.wordings[0].text for group in await services.desk.questions.listed()]
    assert texts == ["有实体店吗", "word9", "word8", "word7", "word6"]
    clock.advance(days=31)
    assert await services.desk.questions.listed() == []


async def test_an_answer_added_at_the_desk_is_given_to_the_next_shopper(services, talk):
    asked, answer = "这件衣服可以刺绣名字吗", "可以绣名字，下单时请备注。"
    await (await talk(product_id="SKU_88921")).say(asked)
    await services.background.drain()
    [group] = await services.desk.questions.listed()
    await services.desk.questions.answer(group.id, Article(questions=(asked,), answer=answer), "李")

    assert await services.desk.questions.listed() == []
    assert answer in (await (await talk(product_id="SKU_88921")).say(asked)).reply.text
