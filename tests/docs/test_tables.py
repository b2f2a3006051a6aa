"""The examples in the manual's tables are true."""

import re
from operator import itemgetter

import pytest

from compliance import AdFilter
from compliance.truth import Facts, judge
from shop.promotions.grammar.parser import read_rule
from tests.docs.manual import table, text_of

JACKET = "SKU_88921"


async def test_the_negotiation(talk):
    shopper = await talk(product_id=JACKET, buyer_id="ann")
    for message, _, price in table("bargaining.md", "the demo's signed-in buyer"):
        turn = await shopper.say(message)
        assert turn.quote.total == int(re.sub(r"\D", "", price)), message
    assert "/checkout/" in turn.reply.text


async def test_the_plan(talk):
    shopper = await talk()
    turns = [await shopper.say(row[0]) for row in table("planner.md", "the demo's shopper")]
    where, first, dearer, earlier, summary, confirmed = turns
    assert "Which city" in where.reply.text
    assert len(first.cards) == 3
    assert dearer.cards != first.cards == earlier.cards
    assert first.cards[0].title in summary.reply.text
    assert [turn for turn in turns if "/checkout/" in turn.reply.text] == [confirmed]


async def test_each_kind_of_constraint_is_understood(talk):
    kinds = re.findall(r'(\w+) \("(.+?)"\)', text_of("planner.md"))
    assert kinds
    for kind, example in kinds:
        shopper = await talk()
        goods = "outdoor clothing" if kind == "option" else "a washing machine"
        before = await shopper.say(f"Recommend {goods} under 4000")
        after = await shopper.say(example)
        assert after.plan["constraints"] != before.plan["constraints"], example


@pytest.mark.parametrize("row", table("promotions.md", "kind"), ids=itemgetter(0))
def test_the_wordings_of_each_kind_of_offer(row):
    kind, chinese, english = row
    several = kind not in ("tiers", "a cap")  # there, the comma is part of one wording
    rules = [
        read_rule(wording, currency)
        for cell, currency in ((chinese, "CNY"), (english, "USD"))
        for wording in (cell.split(", ") if several else [cell])
    ]
    assert len(set(map(type, rules))) == 1


@pytest.mark.parametrize("row", table("guard.md", "fault"), ids=itemgetter(0))
def test_what_the_guard_refuses(row):
    fault, drafts, _ = row
    facts = Facts(placeholders={"total": "total", "saving": "saving"})
    for draft in drafts.replace("`", "").split(", "):
        if re.search('["{]', draft):  # the rest are descriptions
            assert fault.strip("`") in {each.kind for each in judge(draft.strip('"'), facts)}, draft


def test_the_filters_verdicts():
    for verdict, _, example in table("compliance.md", "verdict"):
        assert AdFilter().check(example).verdict == verdict.strip("`")
