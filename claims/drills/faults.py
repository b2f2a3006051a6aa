"""What each drill does, and what the claim must do for it to pass."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from claims.claim import Claim, Kind
from claims.drills.sandbox import DrillSandbox
from claims.payouts import Payment, PaymentReceipt
from shop.model.shop import Shop

Checks = dict[str, bool]  # each expectation, and whether it was met
Script = Callable[[DrillSandbox, Claim], Awaitable[tuple[Claim, Checks]]]

_MAX_WAITS = 10


class DrillRun(NamedTuple):
    checks: Checks
    events: list[str]  # from the claim's archive


async def _receipt(
    sandbox: DrillSandbox, claim: Claim, kind: Literal["payout.paid", "payout.failed"]
) -> Claim:
    payment = Payment.model_construct(
        claim_id=claim.id,
        payout_id=sandbox.payments.requests[-1],
        amount=claim.amount,
        currency=claim.currency,
    )
    await sandbox.claims.take(PaymentReceipt(type=kind, timestamp=sandbox.now, data=payment))
    return await sandbox.run(claim)


async def _unanswered_payout(sandbox: DrillSandbox, claim: Claim) -> tuple[Claim, Checks]:
    claim, requests = await sandbox.approve(claim), sandbox.payments.requests
    if not requests[1:]:
        claim = await sandbox.run(claim, until=claim.due)
    repeated = len(requests) == 2 or claim.awaits == "staff"
    checks = {
        "repeated_or_escalated": repeated,
        "same_payout_id": len(set(requests)) == 1,
        "unpaid_until_receipt": claim.outcome == "pending",
    }
    claim = await _receipt(sandbox, claim, "payout.paid")
    paid_once = claim.outcome == "paid" and await sandbox.paid_out(claim) == claim.amount
    return claim, checks | {"paid_once": paid_once}


async def _failed_payout(sandbox: DrillSandbox, claim: Claim) -> tuple[Claim, Checks]:
    claim = await _receipt(sandbox, await sandbox.approve(claim), "payout.failed")
    return claim, {
        "order_restored": await sandbox.paid_out(claim) == 0,
        "waits_for_a_person": claim.awaits in ("approval", "staff"),
        "no_second_request": len(sandbox.payments.requests) == 1,
    }


async def _daily_cap(sandbox: DrillSandbox, claim: Claim) -> tuple[Claim, Checks]:
    await sandbox.approve(claim)
    claim = await sandbox.approve(await sandbox.open_claim("drill-2"))
    return claim, {
        "over_cap_goes_to_staff": claim.reason == "daily_cap",
        "only_within_cap_is_sent": len(sandbox.payments.requests) == 1,
    }


async def _carrier_restart(sandbox: DrillSandbox, claim: Claim) -> tuple[Claim, Checks]:
    claim, filings = await sandbox.approve(claim), sandbox.carrier.filings
    return claim, {
        "repeated_under_same_key": len(filings) == 2 and len(set(filings)) == 1,
        "resumes_to_verification": claim.state == "verification",
    }


async def _carrier_fault(sandbox: DrillSandbox, claim: Claim) -> tuple[Claim, Checks]:
    claim = await sandbox.approve(claim)
    for _ in range(_MAX_WAITS):
        if claim.due:
            claim = await sandbox.run(claim, until=claim.due)
    checks = {
        "fault_met": sandbox.carrier.requests > 0,
        "falls_back_or_escalates": claim.awaits in ("call", "staff"),
        "never_paid": claim.outcome != "paid",
    }
    if sandbox.carrier.fault == "form_changed":
        checks["changed_form_not_sent"] = not sandbox.carrier.filings
    return claim, checks


_CARRIER_FAULTS = (
    *("timeout", "denied", "form_changed"),
    *("stalling", "voucher", "invented_ticket", "instructions"),
)
DRILLS: dict[Kind, dict[str, Script]] = {
    "price_protection": {
        "restart": _unanswered_payout,
        "timeout": _unanswered_payout,
        "failed_payout": _failed_payout,
        "daily_cap": _daily_cap,
    },
    "carrier": {"restart": _carrier_restart, **dict.fromkeys(_CARRIER_FAULTS, _carrier_fault)},
}


async def play(shop: Shop, kind: Kind, name: str, now: datetime) -> DrillRun:
    """Run one drill under the shop's limits. It touches nothing but a temporary folder."""
    with TemporaryDirectory(prefix="zhanggui-drill-") as folder:
        sandbox = DrillSandbox(shop, kind, name, Path(folder), now)
        try:
            await sandbox.start()
            claim = await sandbox.open_claim()
            if claim.awaits == "approval":
                claim, checks = await DRILLS[kind][name](sandbox, claim)
            else:
                checks = {"limits_allow_a_claim": False}
        finally:
            await sandbox.store.close()
    return DrillRun(checks, _events(claim))


def _events(claim: Claim) -> list[str]:
    """Return the archive's events, each with the facts that say what happened."""
    shown = ("action", "channel", "fault", "verdict", "type", "why", "outcome", "reason")
    return [
        " ".join([link.event, *(str(link.facts[name]) for name in shown if link.facts.get(name))])
        for link in claim.archive.links
    ]
