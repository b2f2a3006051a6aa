"""How often the report declares a false winner, and how soon it finds a true one."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from math import sqrt
from statistics import quantiles

import numpy

from coordinator.experiments.experiment import Experiment
from coordinator.experiments.report import ExperimentReport, report

RUNS, LOOKS = 1000, 100
EXPERIMENT = Experiment(
    key="trial",
    arms=[{"name": "A", "kind": "team"}, {"name": "B", "kind": "team"}],
    started_at=datetime.now(UTC),
)


def looks(
    chance: numpy.random.Generator, rates: tuple[float, float], step: int
) -> Iterator[ExperimentReport]:
    """The product's own report, after every `step` buyers."""
    tally = defaultdict(Counter)
    for _ in range(LOOKS):
        first = int(chance.binomial(step, 0.5))
        for arm, buyers, rate in zip("AB", (first, step - first), rates, strict=True):
            tally[arm].update(buyers=buyers, converted=int(chance.binomial(buyers, rate)))
        yield report(EXPERIMENT, tally, "real", "CNY", "en")


def z_test_sees_a_winner(seen: ExperimentReport) -> bool:
    """The baseline: an ordinary test at 5%, wrongly made at every look."""
    one, other = seen.arms
    pooled = (one.converted + other.converted) / (one.buyers + other.buyers)
    error = sqrt(pooled * (1 - pooled) * (1 / one.buyers + 1 / other.buyers))
    return abs(other.conversion - one.conversion) > 1.96 * error


def false_winners(chance: numpy.random.Generator, rate: float, step: int) -> None:
    ours = theirs = alarms = 0
    for _ in range(RUNS):
        run = list(looks(chance, (rate, rate), step))
        ours += any(seen.verdict.winner for seen in run)
        theirs += any(map(z_test_sees_a_winner, run))
        alarms += any(seen.sample_ratio.alarm for seen in run)
    print(
        f"A/A at {rate:5.1%}, {step * LOOKS:7,} buyers: false winners {ours / RUNS:.1%}, "
        f"repeated z-tests {theirs / RUNS:.1%}, false ratio alarms {alarms / RUNS:.1%}"
    )


def true_winner(chance: numpy.random.Generator, rates: tuple[float, float]) -> None:
    samples = []
    for _ in range(RUNS):
        found = next((seen for seen in looks(chance, rates, 50) if seen.verdict.winner), None)
        if found and found.verdict.winner == "B":
            samples.append(sum(arm.buyers for arm in found.arms))
    marks = quantiles(samples, n=20)
    print(
        f"{rates[0]:.1%} against {rates[1]:.1%}: found in {len(samples) / RUNS:.1%} of runs; "
        f"buyers in all: median {marks[9]:,.0f}, 80% by {marks[15]:,.0f}, 95% by {marks[18]:,.0f}"
    )


def main() -> None:
    chance = numpy.random.default_rng(0)
    false_winners(chance, 0.114, 50)
    false_winners(chance, 0.114, 1000)
    false_winners(chance, 0.02, 200)
    true_winner(chance, (0.114, 0.187))


if __name__ == "__main__":
    main()
