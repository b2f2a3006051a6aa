"""A/B experiments. Staff may read them; only the merchant starts and stops them."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Path, Query, Response

from coordinator.experiments.experiment import Experiment, ExperimentSpec, Kind
from coordinator.experiments.observations import Traffic
from coordinator.experiments.report import ExperimentReport, as_csv
from gateway.http.auth import MERCHANT_ONLY, STAFF_ONLY
from gateway.http.dependencies import ExperimentRouterDep, ExperimentsDep
from gateway.http.schemas import NULL_IS_ABSENT
from shop.frozen import Frozen
from shop.orders.reports import Id

router = APIRouter(prefix="/v1/experiments", tags=["experiments"])

ExperimentKey = Annotated[str, Path(max_length=64, pattern=r"^\w[\w.-]*$")]
Language = Annotated[str | None, Query(max_length=8, description="Of the verdict: zh or en.")]


class Visitor(Frozen):
    buyer_id: Id


class Assignment(Frozen):
    """Both are null for a buyer outside the coverage, and for everyone after a stop."""

    arm: str | None = None
    kind: Kind | None = None


@router.get("", dependencies=STAFF_ONLY)
async def list_experiments(experiment_router: ExperimentRouterDep) -> list[Experiment]:
    """Newest first."""
    return list((await experiment_router.all()).values())


@router.put("/{key}", dependencies=MERCHANT_ONLY)
async def start_experiment(
    key: ExperimentKey,
    body: Annotated[ExperimentSpec, NULL_IS_ABSENT],
    experiment_router: ExperimentRouterDep,
) -> Experiment:
    """Starts it, and stops any other. Sent again, it may change `coverage` and `shadow`."""
    return await experiment_router.start(key, body)


@router.post("/{key}/stop", dependencies=MERCHANT_ONLY)
async def stop_experiment(key: ExperimentKey, experiment_router: ExperimentRouterDep) -> Experiment:
    """Takes effect from the next turn, in open conversations too. It cannot be undone."""
    return await experiment_router.stop(key)


@router.post("/{key}/assignments", dependencies=MERCHANT_ONLY)
async def assign_buyer(
    key: ExperimentKey, body: Visitor, experiments: ExperimentsDep
) -> Assignment:
    """Ask as a buyer opens the chat, whichever bot then answers: asking counts them."""
    arm = await experiments.recorder.assign(key, body.buyer_id)
    return Assignment() if arm is None else Assignment(arm=arm.name, kind=arm.kind)


@router.get("/{key}", dependencies=STAFF_ONLY)
async def read_report(
    key: ExperimentKey,
    experiments: ExperimentsDep,
    traffic: Traffic = "real",
    language: Language = None,
) -> ExperimentReport:
    return await experiments.report(key, traffic, language)


class Csv(Response):
    media_type = "text/csv"


@router.get("/{key}/report.csv", dependencies=STAFF_ONLY, response_class=Csv)
async def export_report(
    key: ExperimentKey,
    experiments: ExperimentsDep,
    traffic: Traffic = "real",
    language: Language = None,
) -> Response:
    text = as_csv(await experiments.report(key, traffic, language))
    saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(key)}.csv"}
    return Csv(text, headers=saved_as)
