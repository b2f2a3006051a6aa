import random

import pytest
from growthbook import Experiment as Theirs
from growthbook import GrowthBook

from coordinator.experiments.assignment import bucket
from coordinator.experiments.experiment import Experiment


def experiment(weights, coverage=1):
    arms = [{"name": str(n), "kind": "team", "weight": w} for n, w in enumerate(weights)]
    return Experiment(
        key="双11-trial", arms=arms, coverage=coverage, started_at="2027-01-01T00:00Z"
    )


def buyer_ids(count):
    pick = random.Random(7)
    letters = "abcXYZ019-_@ é买家王小明𠮷😀🛒👩‍👧"
    return [f"{''.join(pick.choices(letters, k=pick.randint(1, 8)))}{n}" for n in range(count)]


@pytest.mark.parametrize(
    ("seed", "unit", "expected"),
    [("seed", "a", 0.0505), ("foo", "def", 0.2019), ("exp", "买家😀", 0.288)],
)
def test_known_buckets(seed, unit, expected):
    assert bucket(seed, unit) == expected


def test_ten_thousand_ids_get_the_arm_that_growthbook_gives():
    weights, coverage = [0.1, 0.2, 0.7], 0.8
    ours = experiment(weights, coverage)
    theirs = Theirs(
        key=ours.key, variations=["0", "1", "2"], weights=weights, coverage=coverage, hashVersion=2
    )
    oracle, seen = GrowthBook(), set()
    for buyer_id in buyer_ids(10_000):
        oracle.set_attributes({"id": buyer_id})
        result, arm = oracle.run(theirs), ours.assign(buyer_id)
        assert (arm and arm.name) == (result.value if result.inExperiment else None), buyer_id
        seen.add(arm and arm.name)
    assert seen == {"0", "1", "2", None}


def test_a_ramp_only_adds_buyers():
    narrow, wide = experiment([1, 3], 0.2), experiment([25, 75], 0.9)
    early = {each: arm.name for each in buyer_ids(2000) if (arm := narrow.assign(each))}
    assert 340 < len(early) < 460
    assert {each: wide.assign(each).name for each in early} == early
