"""What load balancers, Prometheus and verifiers of quotes ask for."""

from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from blackboard.store import StoreUnavailable
from coordinator.conversations.repository import digest
from coordinator.metrics import experiment_readings, shop_readings, store_readings
from gateway.http.auth import Anyone, ServicesDep

router = APIRouter(tags=["health"])


@router.get("/healthz")
async def alive() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/readyz")
async def ready(services: ServicesDep) -> dict[str, str]:
    """503 while the store is away, or has been emptied."""
    await services.shops.fresh()
    return {"status": "ready"}


@router.get("/.well-known/jwks.json")
async def public_keys(services: ServicesDep) -> dict[str, Any]:
    return services.signer.jwks()


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(services: ServicesDep, caller: Anyone) -> Response:
    token = services.settings.metrics_token
    if token is None or not caller.holds(digest(token.get_secret_value())):
        caller.need_merchant()
    now, backlog, reports, held = services.clock(), None, [], []
    with suppress(StoreUnavailable):  # that is when the counts are most wanted
        backlog = await services.store.backlog(now)
        reports = await services.experiments.running_reports()
        held = [shop_readings(services.shops.current, await services.shops.status())]
    readings = [*store_readings(backlog, now), *experiment_readings(reports), *held]
    return Response(services.metrics.exposition(readings), media_type=CONTENT_TYPE_LATEST)
