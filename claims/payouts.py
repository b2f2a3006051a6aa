"""The merchant's payment system: signed requests out, signed receipts back."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal

from pydantic import AwareDatetime, BaseModel, ValidationError

from claims.claim import Claim
from claims.errors import BadReceipt, ForgedReceipt
from shop.endpoints.signed import SignedEndpoint
from shop.orders.reports import Amount, Id

TIMEOUT = 10  # seconds


class Payment(BaseModel):
    claim_id: Id
    payout_id: Id | None = None
    amount: Amount
    currency: Id
    reference: Id | None = None  # the payment system's own


class PaymentReceipt(BaseModel):
    type: Literal["payout.paid", "payout.failed", "payment.received"]
    timestamp: AwareDatetime  # when the money moved
    data: Payment


class PaymentSystem(SignedEndpoint):
    def __init__(self, url: str, secrets: str) -> None:
        super().__init__(url, secrets, TIMEOUT)

    async def request(self, claim: Claim, payout_id: str, now: datetime) -> str | None:
        """Request a payout. Return None, or the fault, after which it may still be paid."""
        data = claim.model_dump(include={"order_id", "order_label", "amount", "currency"}) | {
            "payout_id": payout_id,
            "claim_id": claim.id,
            "intent": claim.intent.digest,
            "approved_by": claim.approval.by if claim.approval else None,
        }
        payload = {"type": "payout.requested", "timestamp": now, "data": data}
        return await self.post(payout_id, payload, now)

    def receipt(self, body: bytes, headers: Mapping[str, str]) -> PaymentReceipt:
        if cause := self.verification_error(body, headers):
            raise ForgedReceipt(f"sign a receipt with ZHANGGUI_PAYOUT_SECRET: {cause}")
        try:
            return PaymentReceipt.model_validate_json(body)
        except ValidationError as error:
            first = error.errors()[0]
            raise BadReceipt(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
