"""What a named person may do to a claim at the desk."""

from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from claims.carriers.replies import CarrierReply
from claims.claim import Claim, ClaimApproval, ClaimPayment, Irreversible
from claims.errors import BadDecision, ClaimHasMoved
from claims.state_machine import ClaimService
from claims.transition import Transition
from shop.frozen import Frozen
from shop.orders.reports import Amount, Id

Note = Annotated[str, Field(max_length=2000)]


class Approve(Frozen):
    """Approve a step. It repeats the action and amount, so a stale approval is refused."""

    do: Literal["approve"]
    action: Irreversible
    amount: Amount
    amount_today: Amount | None = Field(
        None, description="The claim's `review.today`. Needed while the claim is `in_doubt`."
    )


class Refuse(Frozen):
    do: Literal["refuse"]
    clause: Note = Field(pattern=r"\S", description="The buyer is told it.")


class Settle(Frozen):
    """Record a settlement made by hand. The claim becomes `accepted`, never `paid`."""

    do: Literal["settle"]
    amount: Amount = Field(gt=0)
    note: Note = ""


class Retry(Frozen):
    do: Literal["retry"]


class Call(Frozen):
    """What the carrier said on the phone."""

    do: Literal["call"]
    agreed: bool
    ticket: str | None = Field(None, pattern=r"^[A-Za-z0-9-]{4,40}$")
    amount: Amount | None = None
    pay_by: date | None = None
    read_back: bool = Field(False, description="The numbers were read back, and confirmed.")
    note: Note = ""


class Receive(Frozen):
    """A carrier's money, as the bank statement shows it."""

    do: Literal["receive"]
    amount: Amount
    reference: Id
    at: AwareDatetime | None = None


Decision = Annotated[Approve | Refuse | Settle | Retry | Call | Receive, Field(discriminator="do")]


async def decide(claims: ClaimService, claim_id: str, decision: Decision, by: str) -> Claim:
    """Apply a staff decision and return the claim. Repeating a decision changes nothing."""
    told = decision.model_dump(mode="json", exclude={"note", "clause"})
    if told.get("amount_today") is None:
        told.pop("amount_today", None)
    if isinstance(decision, Approve):
        await claims.review(await claims.repository.get(claim_id))

    async def apply(step: Transition) -> None:
        claim = step.claim
        earlier = [link.facts for link in claim.archive.links if link.event == "decided"]
        if objection := _objection(claim, decision):
            if earlier[-1:] == [told]:
                return
            raise ClaimHasMoved(objection)
        words = getattr(decision, "note", None) or getattr(decision, "clause", None)
        step.note("decided", words, by, **told)
        _carry_out(claims, step, decision, by)

    return await claims.advance_now(await claims.repository.change(claim_id, apply))


def _objection(claim: Claim, decision: Decision) -> str | None:
    match decision:
        case Receive():
            fresh = claim.kind == "carrier" and decision.reference not in claim.received
            return None if fresh else "only a carrier claim takes money, once for each reference"
        case _ if claim.closed_at:
            return "the claim is closed"
        case Approve(action=action, amount=amount, amount_today=seen):
            if (claim.awaits, claim.wanted, claim.amount) != ("approval", action, amount):
                return "the claim does not await that step for that amount; read it again"
            if (review := claim.review) and review.in_doubt and seen != review.today:
                return (
                    f"the price has changed, and {review.today} is owed today; "
                    "approve with that as `amount_today`, retry at today's price, or refuse"
                )
        case Retry() if claim.state != "escalation" and not _in_doubt(claim):
            return "only a claim that is with staff can be tried again"
        case Call() if claim.awaits != "call":
            return "the claim awaits no call"
    return None


def _in_doubt(claim: Claim) -> bool:
    return claim.awaits == "approval" and claim.review is not None and claim.review.in_doubt


def _carry_out(claims: ClaimService, step: Transition, decision: Decision, by: str) -> None:
    claim = step.claim
    match decision:
        case Approve():
            claim.approval = ClaimApproval(action=decision.action, amount=decision.amount, by=by)
            step.go("negotiation")
        case Refuse() | Settle():
            amount = decision.amount if isinstance(decision, Settle) else 0
            claims.scenario(claim.kind).settle(step, amount)
            claim.amount, step.news = amount or claim.amount, claim.kind == "price_protection"
            step.close("accepted" if amount else "refused", "staff", by)
        case Retry():
            claim.failures, claim.reason, claim.tried = 0, None, []
            unpriced = claim.repricing.gap if claim.repricing else claim.parcel is None
            step.go("evidence" if unpriced or _in_doubt(claim) else "clause_matching")
        case Call():
            claims.carriers.hear(step, _heard(decision))
        case Receive():
            at: datetime = step.now if decision.at is None else decision.at
            claims.carriers.receive(
                step, decision.reference, ClaimPayment(amount=decision.amount, at=at)
            )


def _heard(call: Call) -> CarrierReply:
    if not call.agreed:
        return CarrierReply("denied")
    if not call.read_back or call.amount is None:
        raise BadDecision("give the amount, and read the numbers back to the carrier first")
    return CarrierReply("agreed", ticket=call.ticket, amount=call.amount, pay_by=call.pay_by)
