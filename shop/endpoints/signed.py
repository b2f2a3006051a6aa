"""A client for a merchant's endpoint that signs and verifies with Standard Webhooks."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Any

import httpx2
from pydantic_core import to_json
from standardwebhooks import Webhook, WebhookVerificationError

_MAX_ANSWER_BYTES = 64 * 1024


class NotAccepted(Exception):
    """The message is the cause: an HTTP status, `timeout`, `unreachable` or `malformed`."""


class SignedEndpoint:
    """Signs with each of the space-separated `secrets`, so that they can be rotated."""

    def __init__(
        self,
        url: str,
        secrets: str,
        deadline: float,
        transport: httpx2.AsyncBaseTransport | None = None,
    ) -> None:
        self._url = url
        self._signers = list(map(Webhook, secrets.split()))
        self._deadline = deadline
        headers = {"User-Agent": "Zhanggui", "Accept-Encoding": "identity"}
        self._client = httpx2.AsyncClient(timeout=None, headers=headers, transport=transport)

    async def post(self, message_id: str, payload: dict[str, Any], now: datetime) -> str | None:
        """Send a message, and return None if it was accepted or else the cause of failure.

        The endpoint may have acted on a message that failed.
        """
        try:
            async with self._sent(message_id, payload, now):
                return None
        except NotAccepted as error:
            return str(error)

    async def ask(self, message_id: str, payload: dict[str, Any], now: datetime) -> bytes:
        """Send a message and return the answer's body, or raise NotAccepted."""
        answer = b""
        async with self._sent(message_id, payload, now) as response:
            async for chunk in response.aiter_bytes():
                if len(answer := answer + chunk) > _MAX_ANSWER_BYTES:
                    raise NotAccepted("malformed")
        return answer

    @asynccontextmanager
    async def _sent(
        self, message_id: str, payload: dict[str, Any], now: datetime
    ) -> AsyncIterator[httpx2.Response]:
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
                if not response.is_success:
                    raise NotAccepted(response.status_code)
                yield response
        except TimeoutError:
            raise NotAccepted("timeout") from None
        except httpx2.HTTPError:
            raise NotAccepted("unreachable") from None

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
