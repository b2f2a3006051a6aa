import re
from collections import Counter
from pathlib import Path

import pytest
import yaml

from compliance import AdFilter, Policy
from compliance.ads.classifier.corpus import digest, read_examples, samples_of
from compliance.ads.classifier.model import SHARED, ClaimWeights
from compliance.ads.classifier.train import train
from compliance.ads.rulebook import rulebook

ROOT = Path(__file__).parents[3]
FILTER = AdFilter()
EXAMPLES = read_examples()
RETURNS = "铺子交给我们打理每年到手九个点的租金"


def test_the_weights_are_those_of_the_examples():
    weights = ClaimWeights.load()
    stale = "Run `python -m compliance.ads.classifier.train`"
    assert weights.digest == digest(samples_of(EXAMPLES)), stale
    assert weights.models.keys() == {SHARED, *rulebook().by_category}


def test_no_claim_stands_twice_and_every_topic_is_a_concept():
    counts = Counter(example.text for example in EXAMPLES if example.category)
    assert [text for text, count in counts.items() if count > 1] == []
    book = rulebook()
    named = [*(rule.topics for rule in book.by_category.values()), *book.leftovers.values()]
    assert set().union(*named) <= book.concepts.keys()


def test_training_twice_gives_the_same_file(tmp_path):
    samples = samples_of(EXAMPLES[::60])
    train(samples).save(tmp_path / "first")
    train(samples).save(tmp_path / "second")
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()


@pytest.mark.parametrize(
    ("claim", "article"),
    [
        (RETURNS, "广告法第2[56]条"),
        ("报上生辰帮你看今年的吉凶", "广告法第9条第8项"),
        ("帮孩子养护眼角膜", "广告法第17条"),
        ("机关大院的干部常年采购", "广告法第9条第1至3项"),
        ("今晚一过就要涨价了", "明码标价"),
    ],
)
def test_a_claim_that_no_rule_or_example_holds_is_found_and_dropped(claim, article):
    assert claim not in {example.text for example in EXAMPLES}
    review = FILTER.check(f"欢迎光临。{claim}。")
    (finding,) = review.findings
    assert (review.text[finding.start : finding.end], finding.source) == (claim, "classifier")
    assert re.match(article, finding.article)
    assert review.rewrite == "欢迎光临。"


@pytest.mark.parametrize(
    "policy", [Policy(packs={"regulated": False}), Policy(allowed_names=(RETURNS,))]
)
def test_the_shops_policy_holds_for_the_classifier_too(policy):
    assert AdFilter(policy).check(RETURNS).verdict == "pass"


def test_every_built_in_wording_passes():
    files = [*ROOT.glob("agents/*/templates/zh.yaml"), ROOT / "coordinator/last_resort.yaml"]
    wordings = [
        re.sub(r"\{\{.*?\}\}|\{%.*?%\}", "", str(wording), flags=re.S)
        for file in files
        for key, wording in yaml.load(file.read_bytes(), yaml.CSafeLoader).items()
        if not re.search("prompt|brief|system", key)
    ]
    assert len(wordings) > 200
    assert [text for text in wordings if FILTER.check(text).findings] == []
