import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compliance.truth import Facts, Fault, judge
from compliance.truth.vocabulary import MARKS, load

FACTS = Facts(
    placeholders={
        "total": "total",
        "saving": "saving",
        "list_price": "list_price",
        "product": "text",
    },
    hosts=frozenset({"shop.example"}),
)


def probes():
    kind, statements = None, ()
    for line in Path(__file__).with_name("drafts.txt").read_text("utf-8").splitlines():
        if heading := re.fullmatch(r"\[([a-z]+)\]", line):
            kind, statements = heading[1], ()
        elif line.startswith("facts: "):
            statements = tuple(line.removeprefix("facts: ").split(" | "))
        elif kind:
            yield kind, line, statements


def kinds(draft, **facts):
    return {fault.kind for fault in judge(draft, replace(FACTS, **facts))}


@pytest.mark.parametrize(("kind", "draft", "statements"), list(probes()))
def test_probe(kind, draft, statements):
    found = kinds(draft, statements=statements)
    if kind == "pass":
        assert not found
    else:
        assert kind in found or (kind == "bad" and found)


@pytest.mark.parametrize(
    "draft",
    ["已为您转人工", "I've opened a ticket for you.", "已为您退款", "我查一下稍后回复您", "成交"],
)
def test_only_templates_say_what_was_done(draft):
    assert kinds(draft) & {"action", "agreement"}


def test_a_fault_points_at_its_words():
    assert judge("😀到手{total}，包 邮", FACTS) == [Fault(11, 14, "shipping")]


def test_a_required_placeholder_must_appear():
    assert kinds("很适合您", required=frozenset({"total"})) == {"placeholder"}
    assert not kinds("到手{total}", required=frozenset({"total"}))


def test_the_shops_own_links_and_contacts_pass():
    assert not kinds("详情见 https://shop.example/p/12")
    assert not kinds("电话400-123-4567", statements=("客服电话400-123-4567",))
    assert kinds("https://shop.example/go?to=other.example") == {"contact"}


@pytest.mark.parametrize(
    ("draft", "language"), [("It is {total}.", "zh"), ("到手{total}", "en"), ("{total}", "fr")]
)
def test_another_language_than_was_asked_for(draft, language):
    assert kinds(draft, language=language) == {"unreadable"}


@pytest.mark.parametrize("draft", ["", " \n", "很好，" * 334, "好" * 250, MARKS["total"]])
def test_what_cannot_be_read_is_refused(draft):
    assert "unreadable" in kinds(draft)


def test_rules_name_only_classes_that_both_languages_have():
    zh, en = (
        load(f"words/{name}.yaml") | load(f"words/{name}-subjects.yaml") for name in ("zh", "en")
    )
    known = zh.keys() & en.keys()
    for rule in load("rules.yaml"):
        named = " + ".join([*rule["when"], *rule.get("unless", ()), *rule.get("same", ())])
        assert {*named.split(" + "), *rule.get("stated", ())} <= {
            *known,
            *MARKS,
            "figure",
            "duration",
        }


PIECES = [
    "{total}",
    "{saving}",
    "{",
    "送",
    "不",
    "包邮",
    "3",
    "天",
    "，",
    ".",
    " ",
    "free",
    "'",
    "一",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.characters()).map("".join))
def test_any_text_is_judged_and_no_ending_excuses_a_sum(text):
    facts = replace(FACTS, statements=(text,))
    assert all(0 <= fault.start <= fault.end <= len(text) for fault in judge(text, facts))
    assert judge("只要50元" + text, facts)
