"""The examples in the rule files."""

import pytest

from compliance import AdFilter
from compliance.ads.rulebook import rulebook

RULES = [rule for pack in rulebook().packs.values() for rule in pack]
FILTER = AdFilter()


def test_every_rule_has_examples_both_ways():
    assert [rule.advice for rule in RULES if not (rule.flags and rule.passes)] == []


@pytest.mark.parametrize(("text", "rule"), [(text, rule) for rule in RULES for text in rule.flags])
def test_a_rule_flags_its_examples(text, rule):
    assert rule.advice in [finding.advice for finding in FILTER.check(text).findings]


@pytest.mark.parametrize("text", [text for rule in RULES for text in rule.passes])
def test_near_misses_pass(text):
    assert FILTER.check(text).findings == ()


def test_every_replacement_is_reached_and_lawful():
    for rule in RULES:
        for phrase, lawful in rule.swaps.items():
            rewrites = [FILTER.check(phrase + rest).rewrite for rest in ("", " ¥99")]
            assert rewrites[0] == lawful or rewrites[1] == f"{lawful} ¥99", phrase
