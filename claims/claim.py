"""A claim as it is stored. Amounts are minor units."""

from datetime import date, datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from claims.audit_log import AuditLog, fingerprint
from shop.frozen import Frozen
from shop.model.claim_rules import Carrier, ClaimableGoods, PayoutLimits, Remedy
from shop.model.claim_rules import Kind as Kind

State = Literal[
    "intent", "evidence", "clause_matching", "negotiation", "verification", "archive", "escalation"
]
Outcome = Literal["pending", "accepted", "paid", "refused"]
Awaited = Literal[
    "buyer", "approval", "payment_system", "receipt", "carrier", "call", "money", "staff"
]
Channel = Literal["payment_system", "api", "form", "chat", "phone", "complaint"]
Irreversible = Literal["pay", "file", "complain"]

FOR_STAFF: tuple[Awaited, ...] = ("approval", "payment_system", "call", "staff")


class ClaimIntent(PayoutLimits):
    """The stage and limits that a claim opened under. Later edits do not change them."""

    @property
    def digest(self) -> str:
        return fingerprint(self.model_dump(mode="json"))

    def may(self, action: str) -> bool:
        if self.stage == "controlled":
            return action in self.allow
        return self.stage != "shadow"


class ClaimPolicy(Frozen):
    """The shop's price protection, as it stood on a date."""

    as_of: datetime
    days: int
    except_goods: ClaimableGoods
    except_promotions: tuple[str, ...]
    articles: tuple[str, ...]


class Repricing(Frozen):
    """The evidence for price protection."""

    at: datetime
    shop_version: int
    policy: ClaimPolicy
    prices: dict[str, int] = {}  # by line id: what all of its units would cost
    excluded: tuple[str, ...] = ()  # line ids
    gap: str | None = None  # why there are no prices
    available: dict[str, int] = {}  # by line id, where stock or a limit allows fewer than it has
    offers: tuple[str, ...] = ()  # those in the prices that the order did not use
    asked_at: datetime | None = None  # when the claim was opened, if that was before `at`


class ClaimReview(Frozen):
    """How a fresh repricing differs from what was claimed."""

    reason: str = Field(
        description="`fell`, `ended`, `revoked`, `changed`, or why today's amount cannot be told."
    )
    claimed: int
    today: int

    @property
    def in_doubt(self) -> bool:
        """Whether the claimed price may have been a mistake, which only staff can say."""
        return self.reason not in ("fell", "ended", "revoked")


class ClaimedParcel(Frozen):
    """The evidence against a carrier."""

    at: datetime
    carrier: Carrier  # its terms as they then stood
    promised: date


class ClauseMatch(Frozen):
    clause: str
    wording: str  # the clause, as it is cited
    amount: int = 0
    shares: dict[str, int] = {}  # by line id
    refunded_apart: int = 0  # the order's other refunds, which the amount allows for
    answers: dict[str, str] = {}  # each likely rebuttal, and the answer to it


class ClaimApproval(Frozen):
    action: Irreversible
    amount: int
    by: str


class ExternalWrite(Frozen):
    """A request to the outside, recorded before it is sent. Sent again, it has the same key."""

    key: str
    action: str


class Promise(BaseModel):
    """What a carrier has said, none of which is proof until it is checked."""

    ticket: str | None = None
    amount: int | None = None  # None until it agrees
    remedy: Remedy = "cash"
    pay_by: datetime | None = None


class ClaimPayment(Frozen):
    amount: int
    at: datetime


class Claim(BaseModel):
    id: str
    kind: Kind
    order_id: str
    order_label: str  # the number that its buyer knows
    currency: str
    buyer_id: str | None = None
    conversation_id: str | None = None  # where the buyer hears of it
    erased: bool = False
    intent: ClaimIntent
    opened_at: datetime

    state: State = "intent"
    outcome: Outcome = "pending"
    amount: int = 0
    awaits: Awaited | None = None
    due: datetime | None = None  # when it next moves by itself
    reason: str | None = None  # why it went to staff, or was refused
    closed_at: datetime | None = None
    failures: int = 0

    repricing: Repricing | None = None
    parcel: ClaimedParcel | None = None
    match: ClauseMatch | None = None
    review: ClaimReview | None = None
    agreed: bool = False  # by the buyer
    wanted: Irreversible | None = None  # the step that awaits approval
    approval: ClaimApproval | None = None
    reserved: tuple[date, int] | None = None  # against that day's cap
    write: ExternalWrite | None = None  # the one whose result is not yet known

    channel: Channel | None = None
    tried: list[Channel] = []
    answered: list[str] = []  # on this channel
    promise: Promise = Promise()
    received: dict[str, ClaimPayment] = {}  # by the payment's reference
    proofs: list[str] = []

    archive: AuditLog = AuditLog()

    def panel(self) -> dict[str, Any]:
        """Return the fields that the buyer may see."""
        standing = {"id", "state", "outcome", "awaits", "amount", "currency"}
        return self.model_dump(mode="json", include={*standing, "order_id", "order_label"})
