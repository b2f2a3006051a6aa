"""An experiment's specification, its stored form and its errors."""

from datetime import datetime
from functools import cached_property
from math import fsum
from typing import Literal, Self

from pydantic import Field, model_validator

from agents.entries import Detail, Style
from coordinator.experiments.assignment import bucket, choose
from shop.files.templates import Wordings
from shop.frozen import Frozen

Kind = Literal["team", "templates", "external"]


class Arm(Frozen):
    """One variant of the assistant.

    Its settings reach agents as a `Style`, and never affect a price.
    """

    name: str = Field(min_length=1, max_length=64, pattern=r"^ *[^\x00-\x20][^\x00-\x1f]*$")
    kind: Kind
    weight: float = Field(1, ge=0, le=10**6, description="Relative to the other arms' weights.")
    tone: Literal["warm", "plain", "lively"] | None = None
    model: str | None = Field(None, min_length=1, max_length=255)
    plan_detail: Detail | None = Field(None, description="How much of a plan the widget shows.")
    templates: dict[str, dict[str, Wordings]] = Field({}, description="As in templates.yaml.")

    @model_validator(mode="after")
    def _sets_only_what_applies(self) -> Self:
        if self.kind == "external" and self.style is not None:
            raise ValueError("an external arm is answered elsewhere, so it can set nothing here")
        if self.kind == "templates" and self.model is not None:
            raise ValueError("a templates arm uses no model")
        return self

    @cached_property
    def style(self) -> Style | None:
        options = {name: getattr(self, name) for name in Style.model_fields.keys() - {"use_model"}}
        style = Style(use_model=self.kind != "templates", **options)
        return None if style == Style() else style


class ExperimentSpec(Frozen):
    arms: tuple[Arm, ...] = Field(min_length=1, max_length=8, description="The control first.")
    coverage: float = Field(1, ge=0, le=1, description="The share of buyers who take part.")
    shadow: float = Field(0, ge=0, le=1, description="The share of turns put to the single prompt.")
    planned_buyers: int = Field(5000, ge=100, le=10**9, description="Intervals are tightest here.")

    @model_validator(mode="after")
    def _can_be_split(self) -> Self:
        if len({arm.name for arm in self.arms}) < len(self.arms):
            raise ValueError("two arms have the same name")
        if not any(arm.weight for arm in self.arms):
            raise ValueError("every arm's weight is 0")
        return self


class CoverageChange(Frozen):
    at: datetime
    coverage: float


class Experiment(ExperimentSpec):
    key: str
    started_at: datetime
    stopped_at: datetime | None = None
    replaced: str | None = Field(None, description="The experiment that starting this one stopped.")
    coverage_changes: tuple[CoverageChange, ...] = Field((), description="From the first lowering.")

    @cached_property
    def shares(self) -> list[float]:
        total = fsum(arm.weight for arm in self.arms)
        return [arm.weight / total for arm in self.arms]

    @cached_property
    def counts_guests(self) -> bool:
        """Whether guests count.

        With an external arm they cannot, as its orders name only buyers.
        """
        return all(arm.kind != "external" for arm in self.arms)

    def assign(self, unit: str) -> Arm | None:
        number = choose(bucket(self.key, unit), self.shares, self.coverage)
        return None if number is None else self.arms[number]

    def left_out(self, unit: str, at: datetime) -> bool:
        """Return whether a lowered coverage kept this buyer from their arm at that time."""
        earlier = [change.coverage for change in self.coverage_changes if change.at <= at]
        return bool(earlier) and choose(bucket(self.key, unit), self.shares, earlier[-1]) is None

    def arm(self, name: str | None) -> Arm | None:
        return next((arm for arm in self.arms if arm.name == name), None)

    def was_running(self, at: datetime) -> bool:
        return self.started_at <= at and (self.stopped_at is None or at <= self.stopped_at)


class UnknownExperiment(Exception):
    def __init__(self, key: str) -> None:
        super().__init__(f"no experiment has the key {key!r}")


class UnknownArm(Exception):
    def __init__(self, name: str) -> None:
        super().__init__(f"no running experiment has an arm named {name!r}")


class ExperimentStopped(Exception):
    def __init__(self, key: str) -> None:
        super().__init__(f"{key!r} has been stopped; start another under a new key")


class ExperimentUnderWay(Exception):
    def __init__(self) -> None:
        super().__init__(
            "only coverage and shadow can change once an experiment has started, "
            "since anything else would spoil its evidence; start another under a new key"
        )


class CannotRun(Exception):
    """The specification needs a model or a template that this shop lacks."""
