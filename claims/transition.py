"""One step of a claim: all that a single versioned commit changes."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from blackboard.changes import Record
from claims.claim import Awaited, Claim, ExternalWrite, Irreversible, Outcome, State
from shop.model.shop import Shop
from shop.orders import Order


@dataclass
class Transition:
    claim: Claim
    order: Order
    shop: Shop
    now: datetime
    today: date  # in the shop's time zone
    used_today: int  # of the daily cap
    read: tuple[Record, Record, Record]  # the claim, its order and the day, as they were
    counted: list[str] = field(default_factory=list)  # for metrics
    news: bool = False  # the buyer should hear of it

    def note(
        self, event: str, words: str | None = None, by: str | None = None, **facts: Any
    ) -> None:
        claim = self.claim
        where = {"claim_id": claim.id, "at": self.now, "state": claim.state}
        claim.archive.add(None if claim.erased else words, event=event, by=by, facts=facts, **where)

    def go(self, state: State) -> None:
        """Move to `state`, with the next step due at once."""
        self.claim.state, self.claim.awaits, self.claim.due = state, None, self.now

    def wait(self, awaited: Awaited, until: datetime | None = None) -> None:
        self.claim.awaits, self.claim.due = awaited, until

    def approved(self, action: Irreversible) -> bool:
        """Whether a named person has confirmed this step for this amount. If not, it waits."""
        claim, approval = self.claim, self.claim.approval
        if approval and (approval.action, approval.amount) == (action, claim.amount):
            return True
        claim.wanted = action
        self.wait("approval")
        return False

    def intend(self, action: str, words: str | None = None) -> None:
        """Record a request to the outside (an outbox entry), for the next step to send."""
        claim = self.claim
        claim.write = ExternalWrite(key=f"{claim.id}-{len(claim.archive.links)}", action=action)
        trace = {"intent": claim.intent.digest, "channel": claim.channel, "amount": claim.amount}
        self.note("write", words, None, **claim.write.model_dump(), **trace)
        self.go("negotiation")

    def reserve(self) -> bool:
        """Reserve the amount under today's cap, or escalate. Return whether it fits."""
        claim = self.claim
        self.release()
        if self.used_today + claim.amount > claim.intent.per_day:
            self.escalate("daily_cap")
            return False
        self.used_today += claim.amount
        claim.reserved = self.today, claim.amount
        return True

    def release(self) -> None:
        if self.claim.reserved and self.claim.reserved[0] == self.today:
            self.used_today -= self.claim.reserved[1]
        self.claim.reserved = None

    def fail(self, why: str) -> None:
        """Count a failed verification, then replan, or escalate if there were too many."""
        claim = self.claim
        claim.failures += 1
        claim.outcome, claim.proofs = "pending", []
        self.note("failed", why=why)
        if claim.failures >= claim.intent.failures:
            self.escalate("failures")
        else:
            self.replan()

    def replan(self) -> None:
        self.go("clause_matching")
        self.note("replanned")
        self.counted.append("replanned")

    def escalate(self, reason: str) -> None:
        self.claim.state, self.claim.reason = "escalation", reason
        self.wait("staff")
        self.note("escalated", reason=reason)
        self.counted.append("escalated")

    def close(self, outcome: Outcome, reason: str | None = None, by: str | None = None) -> None:
        claim = self.claim
        claim.state, claim.outcome, claim.reason = "archive", outcome, reason
        claim.awaits, claim.due, claim.closed_at = None, None, self.now
        if outcome == "refused":
            self.release()
        self.note("closed", None, by, outcome=outcome, amount=claim.amount, reason=reason)
        self.counted.append(outcome)
