"""Turns an experiment's totals into figures, confidence intervals and a verdict."""

import csv
import io
from collections import Counter
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import yaml
from pydantic import Field

from coordinator.experiments import statistics
from coordinator.experiments.experiment import Arm, Experiment, Kind
from coordinator.experiments.observations import ArmTotals, Traffic
from coordinator.experiments.recorder import LATENCY
from coordinator.experiments.statistics import Interval, SampleSums
from shop.frozen import Frozen
from shop.parsing.values import escape_formula

Finding = Literal[
    "too_early", "inconclusive", "winner", "sample_ratio_mismatch", "one_arm", "simulated"
]


class Difference(Frozen):
    """This arm minus the control. The interval stays valid however often the report is read."""

    low: float
    estimate: float
    high: float


class ArmReport(Frozen):
    name: str
    kind: Kind
    share: float
    buyers: int = 0
    converted: int = 0
    conversion: float | None
    conversion_difference: Difference | None = None
    orders: int = 0
    orders_without_total: int = 0
    revenue: int = 0
    revenue_per_buyer: int | None
    revenue_difference: Difference | None = None
    cancelled_within_24h: int = 0
    turns: int = 0
    handoffs: int = 0
    fallbacks: int = 0
    guard_refusals: int = 0
    plans: int = 0
    plan_edits: int = Field(0, description="Constraints changed after products were put forward.")
    steps_per_plan: float | None = Field(None, description="The shopper's turns in a plan.")
    p50_ms: float | None
    p95_ms: float | None
    model_tokens: int = 0


class ShadowReport(Frozen):
    """The single-prompt baseline beside the agents, on the turns that both answered."""

    turns: int = 0
    unanswered: int = Field(0, description="Calls that failed or were skipped; in no other figure.")
    price_turns: int = 0
    right_prices: int = 0
    team_right_prices: int = 0
    violations: int = 0
    team_violations: int = 0
    model_tokens: int = 0
    p50_ms: float | None
    p95_ms: float | None


class ExperimentVerdict(Frozen):
    finding: Finding
    winner: str | None = None
    text: str


class SampleRatio(Frozen):
    p_value: float
    alarm: bool


class ExperimentReport(Frozen):
    experiment: Experiment
    traffic: Traffic
    currency: str
    verdict: ExperimentVerdict
    sample_ratio: SampleRatio
    arms: list[ArmReport]
    shadow: ShadowReport


def report(
    experiment: Experiment, arm_totals: ArmTotals, traffic: Traffic, currency: str, language: str
) -> ExperimentReport:
    arms = [_arm(experiment, arm, arm_totals) for arm in experiment.arms]
    p_value = statistics.ratio_p_value([arm.buyers for arm in arms], experiment.shares)
    ratio = SampleRatio(p_value=p_value, alarm=p_value < statistics.RATIO_ALARM)
    shadow = _within(sum(arm_totals.values(), Counter()), "shadow/")
    return ExperimentReport(
        experiment=experiment,
        traffic=traffic,
        currency=currency,
        verdict=_verdict(experiment, arms, ratio, traffic, language),
        sample_ratio=ratio,
        arms=arms,
        shadow=ShadowReport(**_measured(shadow, ShadowReport)),
    )


def as_csv(report: ExperimentReport) -> str:
    """Return a CSV row for each arm, with a byte-order mark so that Excel reads Chinese."""
    common = {"experiment": report.experiment.key, "traffic": report.traffic}
    last = {"currency": report.currency, "verdict": report.verdict.text}
    rows = [common | _flat(arm) | last for arm in report.arms]
    text = io.StringIO()
    sheet = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerows([rows[0].keys(), *(map(_inert, row.values()) for row in rows)])
    return "\ufeff" + text.getvalue()


def _flat(arm: ArmReport) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for name, value in arm.model_dump().items():
        if name.endswith("_difference"):
            row |= {f"{name}_{end}": value and value[end] for end in Difference.model_fields}
        else:
            row[name] = value
    return row


def _inert(cell: object) -> object:
    return escape_formula(cell) if isinstance(cell, str) else cell


def _arm(experiment: Experiment, arm: Arm, arm_totals: ArmTotals) -> ArmReport:
    figures, control = arm_totals[arm.name], arm_totals[experiment.arms[0].name]
    fields, buyers = _measured(figures, ArmReport), figures["buyers"]
    if figures is not control and statistics.enough(_conversions(control), _conversions(figures)):
        alpha = statistics.ALPHA / (len(experiment.arms) - 1)  # each arm is another chance to err
        for name, sample in (("conversion", _conversions), ("revenue", _revenues)):
            interval: Interval = statistics.difference(
                sample(control), sample(figures), experiment.planned_buyers, alpha
            )
            fields[f"{name}_difference"] = interval._asdict()
    return ArmReport(
        name=arm.name,
        kind=arm.kind,
        share=experiment.shares[experiment.arms.index(arm)],
        conversion=figures["converted"] / buyers if buyers else None,
        revenue_per_buyer=(2 * figures["revenue"] + buyers) // (2 * buyers) if buyers else None,
        steps_per_plan=figures["plan_turns"] / figures["plans"] if figures["plans"] else None,
        **fields,
    )


def _conversions(figures: Counter[str]) -> SampleSums:
    return SampleSums(figures["buyers"], figures["converted"], figures["converted"])


def _revenues(figures: Counter[str]) -> SampleSums:
    return SampleSums(figures["buyers"], figures["revenue"], figures["revenue_squares"])


def _within(figures: Counter[str], prefix: str) -> Counter[str]:
    return Counter({k.removeprefix(prefix): n for k, n in figures.items() if k.startswith(prefix)})


def _measured(figures: Counter[str], kind: type[Frozen]) -> dict[str, Any]:
    bands = {int(band): turns for band, turns in _within(figures, LATENCY).items()}
    return {name: figures[name] for name in figures.keys() & kind.model_fields.keys()} | {
        "p50_ms": statistics.percentile(bands, 0.5),
        "p95_ms": statistics.percentile(bands, 0.95),
    }


def _verdict(
    experiment: Experiment,
    arms: list[ArmReport],
    ratio: SampleRatio,
    traffic: Traffic,
    language: str,
) -> ExperimentVerdict:
    words = _wordings().get(language, _wordings()["en"])
    control, *others = arms
    rivals = [arm for arm in others if arm.share]
    gaps = {arm.name: arm.conversion_difference for arm in rivals if arm.conversion_difference}
    ahead = [name for name, gap in gaps.items() if gap.low > 0]
    behind = [name for name, gap in gaps.items() if gap.high < 0]

    winner = None
    finding: Finding = "too_early" if experiment.stopped_at is None else "inconclusive"
    if traffic == "simulated":
        return ExperimentVerdict(finding="simulated", text=words["simulated"])
    if ratio.alarm:
        return ExperimentVerdict(
            finding="sample_ratio_mismatch", text=words["sample_ratio_mismatch"]
        )
    if not rivals:
        return ExperimentVerdict(finding="one_arm", text=words["one_arm"])
    if ahead:
        finding, winner = "winner", max(ahead, key=lambda name: gaps[name].estimate)
    elif len(behind) == len(rivals):
        finding, winner = "winner", control.name

    sentences = [words[finding].format(winner=winner)]
    for name, gap in gaps.items():
        low, high = sorted(f * 100 for f in (abs(gap.low), abs(gap.high)))
        key = "ahead" if name in ahead else "behind" if name in behind else "unsure"
        ends = {"low": low, "high": high, "down": -gap.low * 100, "up": gap.high * 100}
        sentences.append(words[key].format(arm=name, control=control.name, **ends))
    if len(gaps) < len(rivals):
        least = {"buyers": statistics.MIN_BUYERS, "converted": statistics.MIN_CONVERTED}
        sentences.append(words["too_few"].format(**least))
    return ExperimentVerdict(finding=finding, winner=winner, text=words["between"].join(sentences))


@cache
def _wordings() -> dict[str, dict[str, str]]:
    words: dict[str, dict[str, str]] = yaml.safe_load(
        files(__package__).joinpath("verdicts.yaml").read_bytes()
    )
    return words
