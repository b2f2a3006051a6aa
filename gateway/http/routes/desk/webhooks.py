"""Webhooks that did not arrive."""

from fastapi import APIRouter
from pydantic import Field

from coordinator.desk.handoff_state import MERCHANT
from gateway.http.auth import MERCHANT_ONLY, STAFF_ONLY, CurrentStaff, ServicesDep
from integrations.webhooks import Failure
from shop.frozen import Frozen

router = APIRouter(prefix="/v1/desk/webhooks")


class Deliveries(Frozen):
    configured: bool
    disabled: bool = Field(description="The endpoint answered 410, and is sent nothing more.")
    failures: list[Failure]


@router.get("", dependencies=STAFF_ONLY)
async def list_failures(services: ServicesDep) -> Deliveries:
    webhooks = services.webhooks
    return Deliveries(
        configured=webhooks.configured,
        disabled=await webhooks.disabled(),
        failures=await webhooks.failures(),
    )


@router.post("/enable", status_code=204, dependencies=MERCHANT_ONLY)
async def enable_webhooks(services: ServicesDep) -> None:
    await services.webhooks.enable()
    await services.desk.activity_log.record(MERCHANT, "enabled_webhooks")


@router.post("/{event_id}/resend")
async def resend_event(event_id: str, services: ServicesDep, by: CurrentStaff) -> Failure:
    failure = await services.webhooks.resend(event_id)
    await services.desk.activity_log.record(by, "resent_webhook", event_id)
    return failure
