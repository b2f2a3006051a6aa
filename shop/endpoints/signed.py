"""One of the merchant's own systems, spoken with in Standard Webhooks."""

import asyncio
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import httpx2
from pydantic_core import to_json
from standardwebhooks import Webhook, WebhookVerificationError


class SignedEndpoint:
    """`secrets` are separated by spaces. Each signs, so that one can replace another."""

    def __init__(self, url: str, secrets: str, deadline: float) -> None:
        self._url = url
        self._signers = list(map(Webhook, secrets.split()))
        self._deadline = deadline
        self._client = httpx2.AsyncClient(timeout=None, headers={"User-Agent": "Zhanggui"})

    async def post(self, message_id: str, payload: dict[str, Any], now: datetime) -> str | None:
        """Why it was not taken, if it was not. It may have been acted on all the same."""
        body = to_json(payload)
        signatures = (signer.sign(message_id, now, body.decode()) for signer in self._signers)
        headers = {
            "content-type": "application/json",
            "idempotency-key": message_id,
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signatures),
        }
        try:
            async with (
                asyncio.timeout(self._deadline),
                self._client.stream("POST", self._url, content=body, headers=headers) as response,
            ):
                return None if response.is_success else str(response.status_code)
        except TimeoutError:
            return "timeout"
        except httpx2.HTTPError:
            return "unreachable"

    def verification_error(self, body: bytes, headers: Mapping[str, str]) -> str | None:
        """Why a message is not taken to be from that system, if it is not."""
        cause = "there is no secret"
        for signer in self._signers:
            try:
                signer.verify(body, dict(headers), json_parse=False)
                return None
            except WebhookVerificationError as error:
                cause = str(error).lower()
        return cause

    async def close(self) -> None:
        await self._client.aclose()
