"""Webhooks that did not arrive."""

from fastapi import APIRouter
from pydantic import Field

from coordinator.desk.handoff_state import MERCHANT
from gateway.http.auth import MERCHANT_ONLY, STAFF_ONLY, CurrentStaff
from gateway.http.dependencies import DeskDep, WebhooksDep
from integrations.webhooks import Failure
from shop.frozen import Frozen

router = APIRouter(prefix="/v1/desk/webhooks")


class Deliveries(Frozen):
    configured: bool
    disabled: bool = Field(description="The endpoint answered 410, and is sent nothing more.")
    failures: list[Failure]


@router.get("", dependencies=STAFF_ONLY)
async def list_failures(webhooks: WebhooksDep) -> Deliveries:
    return Deliveries(
        configured=webhooks.configured,
        disabled=await webhooks.disabled(),
        failures=await webhooks.failures(),
    )


@router.post("/enable", status_code=204, dependencies=MERCHANT_ONLY)
async def enable_webhooks(webhooks: WebhooksDep, desk: DeskDep) -> None:
    await webhooks.enable()
    await desk.activity_log.record(MERCHANT, "enabled_webhooks")


@router.post("/{event_id}/resend")
async def resend_event(
    event_id: str, webhooks: WebhooksDep, desk: DeskDep, by: CurrentStaff
) -> Failure:
    failure = await webhooks.resend(event_id)
    await desk.activity_log.record(by, "resent_webhook", event_id)
    return failure
