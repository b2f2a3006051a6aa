"""The merchant's payment system: signed requests out, signed receipts back."""

import asyncio
from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Literal

import httpx2
from pydantic import AwareDatetime, BaseModel, Field, ValidationError
from pydantic_core import to_json
from standardwebhooks import Webhook, WebhookVerificationError

from agents.claims.claim import Claim
from agents.claims.refusals import BadReceipt, ForgedReceipt

TIMEOUT = 10  # seconds

Name = Annotated[str, Field(min_length=1, max_length=255)]


class Payment(BaseModel):
    claim_id: Name
    payout_id: Name | None = None
    amount: int = Field(ge=0, lt=10**13, strict=True)
    currency: Name
    reference: Name | None = None  # the payment system's own


class Receipt(BaseModel):
    type: Literal["payout.paid", "payout.failed", "payment.received"]
    timestamp: AwareDatetime  # when the money moved
    data: Payment


class PaymentSystem:
    def __init__(self, url: str, secrets: str) -> None:
        self._url = url
        self._signers = list(map(Webhook, secrets.split()))

    async def request(self, claim: Claim, payout_id: str, now: datetime) -> str | None:
        """Why it was not taken, if it was not. It may have been paid all the same."""
        data = claim.model_dump(include={"order_id", "order_label", "amount", "currency"}) | {
            "payout_id": payout_id,
            "claim_id": claim.id,
            "intent": claim.intent.digest,
            "approved_by": claim.approval.by if claim.approval else None,
        }
        body = to_json({"type": "payout.requested", "timestamp": now, "data": data})
        signatures = (signer.sign(payout_id, now, body.decode()) for signer in self._signers)
        headers = {
            "content-type": "application/json",
            "idempotency-key": payout_id,
            "webhook-id": payout_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signatures),
        }
        try:
            async with (
                asyncio.timeout(TIMEOUT),
                httpx2.AsyncClient(timeout=None) as client,
                client.stream("POST", self._url, content=body, headers=headers) as response,
            ):
                return None if response.is_success else str(response.status_code)
        except TimeoutError:
            return "timeout"
        except httpx2.HTTPError:
            return "unreachable"

    def receipt(self, body: bytes, headers: Mapping[str, str]) -> Receipt:
        cause = ""
        for signer in self._signers:
            try:
                signer.verify(body, dict(headers), json_parse=False)
                return Receipt.model_validate_json(body)
            except WebhookVerificationError as error:
                cause = str(error).lower()
            except ValidationError as error:
                first = error.errors()[0]
                raise BadReceipt(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
        raise ForgedReceipt(f"sign a receipt with ZHANGGUI_PAYOUT_SECRET: {cause}")
