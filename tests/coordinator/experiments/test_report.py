import csv
import io
from collections import Counter, defaultdict

import pytest

from coordinator.experiments.experiment import Experiment
from coordinator.experiments.report import as_csv, report
from coordinator.experiments.statistics import band_of, chi_squared_tail, percentile

AT = "2027-01-01T00:00Z"


def judged(*counts, names="ABC", traffic="real", language="en", stopped_at=None):
    """Each of `counts` is an arm's (converted, buyers). Every sale is of 100."""
    arms = [{"name": name, "kind": "team"} for name in names[: len(counts)]]
    tally = defaultdict(Counter)
    for name, (sales, buyers) in zip(names, counts, strict=False):
        tally[name].update(buyers=buyers, converted=sales)
        tally[name].update(revenue=sales * 100, revenue_squares=sales * 100**2)
    experiment = Experiment(key="k", arms=arms, started_at=AT, stopped_at=stopped_at)
    return report(experiment, tally, traffic, "CNY", language)


def test_the_interval_matches_a_worked_example():
    result = judged((250, 2500), (300, 2500))
    arm = result.arms[1]
    assert arm.conversion_difference.high == pytest.approx(0.02 + 0.02685, abs=1e-5)
    assert arm.revenue_difference.low == pytest.approx(2 - 2.685, abs=1e-3)
    assert (arm.conversion, arm.revenue_per_buyer) == (0.12, 12)
    assert result.verdict.text == (
        "It is too early to tell. “B” may convert anything from 0.7 fewer to 4.7 more buyers "
        "in 100 than “A”."
    )


@pytest.mark.parametrize(
    ("counts", "finding", "winner"),
    [
        ([(0, 0), (0, 0)], "too_early", None),
        ([(0, 99), (90, 99)], "too_early", None),
        ([(0, 5000), (19, 5000)], "too_early", None),
        ([(285, 2500), (467, 2500)], "winner", "B"),
        ([(467, 2500), (285, 2500)], "winner", "A"),
        ([(467, 2500), (285, 2500), (460, 2500)], "too_early", None),
        ([(250, 2500), (322, 2500)], "winner", "B"),
        ([(250, 2500), (322, 2500), (250, 2500)], "too_early", None),  # two chances to err
        ([(285, 2500), (567, 3000)], "sample_ratio_mismatch", None),
        ([(285, 2500)], "one_arm", None),
    ],
)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_verdicts(counts, finding, winner, language):
    verdict = judged(*counts, language=language).verdict
    assert (verdict.finding, verdict.winner) == (finding, winner)


def test_a_stopped_or_simulated_trial_says_so():
    assert judged((10, 200), (12, 200), stopped_at=AT).verdict.finding == "inconclusive"
    verdict = judged((285, 2500), (467, 2500), traffic="simulated").verdict
    assert (verdict.finding, verdict.winner) == ("simulated", None)


@pytest.mark.parametrize(("freedom", "value"), [(1, 10.828), (2, 13.816), (4, 18.467), (7, 24.322)])
def test_chi_squared_matches_its_table(freedom, value):
    assert chi_squared_tail(value, freedom) == pytest.approx(0.001, rel=1e-3)


def test_a_percentile_is_within_a_twentieth():
    bands = Counter(band_of(milliseconds) for milliseconds in range(1, 1001))
    assert 950 <= percentile(bands, 0.95) <= 950 * 1.05
    assert percentile({}, 0.5) is None


def test_the_export_holds_no_formula_and_keeps_negative_numbers():
    text = as_csv(judged((467, 2500), (285, 2500), names=['=SUM(1,"2")', " @甲"]))
    assert text.startswith("\ufeff")
    first, second = csv.DictReader(io.StringIO(text[1:]))
    assert (first["name"], second["name"]) == ('\'=SUM(1,"2")', "' @甲")
    assert first["conversion_difference_low"] == ""
    assert float(second["conversion_difference_estimate"]) == pytest.approx(-0.0728)
