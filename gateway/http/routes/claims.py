"""Claims: the payment system's receipts, and the desk's page."""

from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import Field

from claims import decisions, rollout, scan, stages
from claims.audit_log import AuditLog
from claims.claim import (
    Awaited,
    Channel,
    Claim,
    ClaimReview,
    Irreversible,
    Kind,
    Outcome,
    State,
)
from claims.errors import BadDecision, ForgedReceipt
from claims.payouts import PaymentReceipt
from claims.repository import Shelf
from coordinator.desk.handoff_state import MERCHANT
from gateway.http.auth import MERCHANT_ONLY, STAFF_ONLY, CurrentStaff
from gateway.http.dependencies import ClaimsDep, OrdersDep
from gateway.http.schemas import PathId
from shop.frozen import Frozen
from shop.model.claim_rules import Stage
from shop.orders.errors import UnknownOrder
from shop.orders.reports import Id

router = APIRouter(tags=["claims"])
desk = APIRouter(prefix="/v1/desk/claims", dependencies=STAFF_ONLY)

_PAGE = 200

Person = Annotated[
    str | None, Query(max_length=40, description="Who is acting, if it is the merchant's key.")
]


class ClaimsOverview(Frozen):
    id: str
    kind: Kind
    order_id: str
    order_label: str
    buyer_id: str | None
    conversation_id: str | None
    state: State
    outcome: Outcome
    amount: int
    currency: str
    awaits: Awaited | None
    wanted: Irreversible | None = Field(description="The step to approve, if it awaits approval.")
    channel: Channel | None
    reason: str | None
    gap: str | None = Field(description="Why what is owed cannot be told.")
    review: ClaimReview | None = Field(description="How what is owed today differs from the claim.")
    in_doubt: bool = Field(description="An approval must repeat `review.today`.")
    proofs: list[str]
    opened_at: datetime
    due: datetime | None
    clause: str | None
    answers: list[str] = Field(description="To the rebuttals that are likely.")
    draft: str | None = Field(description="The message, script or complaint in hand.")


class NewClaim(Frozen):
    kind: Kind
    order_id: Id


class DrillResult(Frozen):
    passed: bool = Field(
        True, description="False records a failure on your own systems. True cannot pass a drill."
    )


class StageOverride(Frozen):
    stage: Stage = Field(description="The one that claims.yaml asks for.")
    reason: decisions.Note = Field(pattern=r"\S")


def summary_of(claim: Claim) -> ClaimsOverview:
    links, texts = claim.archive.links, claim.archive.texts
    drafts = [text.words for n, text in texts.items() if links[n].event in ("drafted", "write")]
    return ClaimsOverview(
        **claim.model_dump(include=set(ClaimsOverview.model_fields)),
        gap=claim.repricing.gap if claim.repricing else None,
        in_doubt=claim.review is not None and claim.review.in_doubt,
        clause=claim.match.wording if claim.match else None,
        answers=list(claim.match.answers.values()) if claim.match else [],
        draft=drafts[-1] if drafts and not claim.closed_at else None,
    )


def _named(by: str, name: str | None) -> str:
    if by != MERCHANT:
        return by
    if name is None or not name.strip():
        raise BadDecision("this needs a named person: use a staff key, or add ?name=")
    return f"{name.strip()} ({MERCHANT})"


_RECEIPT: dict[str, Any] = {"type": "object", "required": list(PaymentReceipt.model_fields)}


@router.post(
    "/v1/claims/receipts",
    openapi_extra={"requestBody": {"content": {"application/json": {"schema": _RECEIPT}}}},
)
async def take_receipt(request: Request, claims: ClaimsDep) -> dict[str, Any]:
    """Signed as Standard Webhooks by the payment system. The same receipt again changes nothing."""
    payments = claims.protection.payments
    if payments is None:
        raise ForgedReceipt("no payment system is set, so no receipt can be checked")
    claim = await claims.take(payments.receipt(await request.body(), request.headers))
    return claim.panel()


@desk.get("")
async def list_claims(
    claims: ClaimsDep, shelf: Shelf = "staff", offset: Annotated[int, Query(ge=0)] = 0
) -> list[ClaimsOverview]:
    """Up to 200 from `offset`: those that await staff oldest first, the others newest first."""
    ids = await claims.repository.ids(shelf)
    return list(map(summary_of, await claims.listed(ids[offset : offset + _PAGE])))


@desk.post("")
async def open_claim(body: NewClaim, orders: OrdersDep, claims: ClaimsDep) -> ClaimsOverview:
    """The order's claim of this kind, opened if there is none."""
    order = await orders.get(body.order_id)
    if order is None:
        raise UnknownOrder(body.order_id)
    opening = claims.pursue(order) if body.kind == "carrier" else claims.ask(order, None)
    return summary_of(await opening)


@desk.get("/eligible")
async def list_eligible_orders(
    claims: ClaimsDep, kind: Kind = "price_protection", product_id: str | None = None
) -> list[scan.Eligible]:
    """The newest 500 orders on which a claim could be made, and none has been."""
    return await scan.scan(claims, kind, product_id)


@desk.get("/report")
async def get_rollout_report(claims: ClaimsDep) -> list[rollout.Readiness]:
    return await stages.promote_ready(claims.repository)


@desk.put("/drills/{kind}/{drill}")
async def run_drill(
    kind: Kind,
    drill: str,
    claims: ClaimsDep,
    by: CurrentStaff,
    body: DrillResult | None = None,
    name: Person = None,
) -> rollout.Drill:
    """Runs the fault on a throw-away store, and records what the claim did."""
    repository, vetoed = claims.repository, body is not None and not body.passed
    result = await rollout.run_drill(repository, kind, drill, _named(by, name), vetoed=vetoed)
    if kind in repository.shops.current.requested_stages():
        await stages.promote_ready(repository)
    return result


@desk.put("/stages/{kind}", dependencies=MERCHANT_ONLY)
async def override_gates(
    kind: Kind, body: StageOverride, claims: ClaimsDep, name: Person = None
) -> rollout.Readiness:
    """Puts a waiting step up in force before its gates pass, and records who, when and why."""
    repository, by = claims.repository, _named(MERCHANT, name)
    return await stages.override(repository, kind, body.stage, by, body.reason.strip())


@desk.get("/{claim_id}")
async def get_claim(claim_id: PathId, claims: ClaimsDep) -> ClaimsOverview:
    return summary_of(await claims.review(await claims.repository.get(claim_id)))


@desk.get("/{claim_id}/archive")
async def export_archive(claim_id: PathId, claims: ClaimsDep) -> AuditLog:
    """`zhanggui claims verify` checks it."""
    return (await claims.repository.get(claim_id)).archive


@desk.post("/{claim_id}/decisions")
async def decide_claim(
    claim_id: PathId,
    body: decisions.Decision,
    claims: ClaimsDep,
    by: CurrentStaff,
    name: Person = None,
) -> ClaimsOverview:
    return summary_of(await decisions.decide(claims, claim_id, body, _named(by, name)))


router.include_router(desk)
