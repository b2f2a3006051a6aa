"""What load balancers, Prometheus and verifiers of quotes ask for."""

from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from blackboard.store import StoreUnavailable
from coordinator.conversations.repository import digest
from coordinator.metrics import experiment_readings, shop_readings, store_readings
from gateway.http.auth import Anyone
from gateway.http.dependencies import (
    ClockDep,
    ExperimentsDep,
    KeyringDep,
    MetricsDep,
    SettingsDep,
    ShopsDep,
    StoreDep,
)

router = APIRouter(tags=["health"])


@router.get("/healthz")
async def alive() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/readyz")
async def ready(shops: ShopsDep) -> dict[str, str]:
    """503 while the store is away, or has been emptied."""
    await shops.fresh()
    return {"status": "ready"}


@router.get("/.well-known/jwks.json")
async def public_keys(keyring: KeyringDep) -> dict[str, Any]:
    return keyring.jwks()


@router.get("/metrics", name="metrics", response_class=PlainTextResponse)
async def read_metrics(
    settings: SettingsDep,
    clock: ClockDep,
    store: StoreDep,
    experiments: ExperimentsDep,
    shops: ShopsDep,
    metrics: MetricsDep,
    caller: Anyone,
) -> Response:
    token = settings.metrics_token
    if token is None or not caller.holds(digest(token.get_secret_value())):
        caller.need_merchant()
    now, backlog, reports, held = clock(), None, [], []
    with suppress(StoreUnavailable):  # that is when the counts are most wanted
        backlog = await store.backlog(now)
        reports = await experiments.running_reports()
        held = [shop_readings(shops.current, await shops.status())]
    readings = [*store_readings(backlog, now), *experiment_readings(reports), *held]
    return Response(metrics.exposition(readings), media_type=CONTENT_TYPE_LATEST)
