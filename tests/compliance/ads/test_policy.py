from datetime import date

import pytest
import yaml
from pydantic import ValidationError

from compliance import AdFilter, Policy

POLICY = Policy.model_validate(
    yaml.load(
        """
        terms: ["\ufeff尾货", A 货]
        allowed_names: [极品飞车]
        packs: {platform: off, english: "true"}
        medical_categories: [医疗器械]
        evidence:
          - {claim: 2025年浙江销量第一, source: 行业协会年报, expires: 2026-06-30}
          - {claim: 药到病除, source: 店主自述, expires: 2026-06-30}
        """.replace("\ufeff", "\\ufeff"),
        yaml.BaseLoader,
    )
)
SHOP = AdFilter(POLICY)


def test_a_policy_survives_json():
    assert Policy.model_validate_json(POLICY.model_dump_json()) == POLICY


def test_a_blank_field_is_an_empty_one():
    assert Policy.model_validate({"terms": "", "packs": None}) == Policy()


@pytest.mark.parametrize("text", ["外贸尾✨貨", "不是ａ货"])
def test_a_shops_terms_are_folded_like_the_text(text):
    assert [finding.category for finding in SHOP.check(text).findings] == ["shop_term"]
    assert AdFilter().check(text).verdict == "pass"


def test_an_allowed_name_excuses_only_itself():
    assert [finding.start for finding in SHOP.check("极品飞车是极品").findings] == [5]


def test_a_pack_can_be_switched_off():
    assert SHOP.check("好评返现").verdict == "pass"
    assert AdFilter().check("好评返现").verdict == "block"


def test_medical_goods_may_name_a_disease_but_not_promise_a_cure():
    assert SHOP.check("辅助治疗颈椎病", category="医疗器械").verdict == "pass"
    assert SHOP.check("辅助治疗颈椎病", category="枕头").verdict == "block"
    assert SHOP.check("根治颈椎病", category="医疗器械").verdict == "block"


@pytest.mark.parametrize(
    ("text", "today", "verdict"),
    [
        ("2025年浙江销量第一", date(2026, 6, 30), "pass"),
        ("2025年浙江销量第一", date(2026, 7, 1), "needs_evidence"),
        ("2025年全国销量第一", date(2026, 6, 30), "needs_evidence"),
        ("药到病除", date(2026, 6, 30), "block"),
    ],
)
def test_evidence_covers_its_own_provable_claim_until_it_expires(text, today, verdict):
    assert SHOP.check(text, today=today).verdict == verdict


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"packs": {"platfrom": "no"}}, "unknown pack platfrom; the packs are absolute, "),
        ({"term": ["尾货"]}, "Extra inputs"),
        ({"terms": ["✨"]}, "could never be found"),
        ({"evidence": [{"claim": "首创", "source": " ", "expires": "2026-01-01"}]}, "source"),
    ],
)
def test_a_mistake_is_named(given, message):
    with pytest.raises(ValidationError, match=message):
        Policy.model_validate(given)
