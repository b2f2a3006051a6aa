"""A client for a merchant's endpoint that signs and verifies with Standard Webhooks."""

import asyncio
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import httpx2
from pydantic_core import to_json
from standardwebhooks import Webhook, WebhookVerificationError


class SignedEndpoint:
    """Signs with each of the space-separated `secrets`, so that they can be rotated."""

    def __init__(self, url: str, secrets: str, deadline: float) -> None:
        self._url = url
        self._signers = list(map(Webhook, secrets.split()))
        self._deadline = deadline
        self._client = httpx2.AsyncClient(timeout=None, headers={"User-Agent": "Zhanggui"})

    async def post(self, message_id: str, payload: dict[str, Any], now: datetime) -> str | None:
        """Send a message, and return None if it was accepted or else the cause of failure.

        The endpoint may have acted on a message that failed.
        """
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
        """Return why a received message fails verification, or None if it is genuine."""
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
