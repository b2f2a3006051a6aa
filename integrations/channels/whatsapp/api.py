"""The WhatsApp Cloud API: verifying Meta's webhooks, sending messages and fetching media."""

import asyncio
import hmac
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

import httpx2
from pydantic import BaseModel, Field, ValidationError

from integrations.channels.channel import (
    Channel,
    ChannelAddress,
    FileUnavailable,
    SendStatus,
    Verdict,
)
from integrations.channels.whatsapp.errors import verdict_on
from integrations.channels.whatsapp.updates import NAME

TIMEOUT, TYPING_TIMEOUT, FILE_TIMEOUT = 10, 2, 25  # seconds
LARGEST_FILE = 20 << 20  # it passes through a worker's memory
_NEVER_LEFT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout)


class NotFromMeta(Exception):
    pass


class _Accepted(BaseModel):
    id: str


class _Refused(BaseModel):
    code: int


class _Answer(BaseModel):
    messages: list[_Accepted] = []
    error: _Refused | None = None


class _MediaFile(BaseModel):
    url: str
    mime_type: str = Field(pattern=r"^[ -~]{1,200}$")
    file_size: int = 0


@dataclass(frozen=True)
class WhatsAppConfig:
    api_url: str
    token: str = field(repr=False)
    app_secret: str = field(repr=False)
    verify_token: str = field(repr=False)
    template: str | None  # the approved template that asks a customer to write again
    template_languages: tuple[str, ...]


class WhatsApp(Channel):
    name = NAME
    max_length = 4096
    window = timedelta(hours=24)

    def __init__(self, config: WhatsAppConfig) -> None:
        self._config = config
        self._client = httpx2.AsyncClient(
            base_url=config.api_url,
            headers={b"Authorization": b"Bearer " + config.token.encode()},
            timeout=httpx2.Timeout(None, connect=TIMEOUT / 2, pool=TIMEOUT / 4),
        )

    def check_subscription(self, mode: str, token: str) -> None:
        expected = self._config.verify_token.encode()
        if not (mode == "subscribe" and expected and hmac.compare_digest(token.encode(), expected)):
            raise NotFromMeta("hub.verify_token is not ZHANGGUI_WHATSAPP_VERIFY_TOKEN")

    def check_signature(self, body: bytes, signature: str) -> None:
        signed = hmac.digest(self._config.app_secret.encode(), body, "sha256").hex()
        if not hmac.compare_digest(signature.encode(), f"sha256={signed}".encode()):
            raise NotFromMeta("X-Hub-Signature-256 was not made with ZHANGGUI_WHATSAPP_APP_SECRET")

    async def send(self, to: ChannelAddress, text: str, reference: str) -> SendStatus:
        return await self._message(to, reference, "text", {"body": text})

    async def send_reopen_prompt(
        self, to: ChannelAddress, language: str, reference: str
    ) -> SendStatus:
        name, approved = self._config.template, self._config.template_languages
        if name is None:
            cause = "ZHANGGUI_WHATSAPP_TEMPLATE is not set"
            return SendStatus(verdict="undeliverable", reference=reference, cause=cause)
        code = next((each for each in approved if each.split("_")[0] == language), approved[0])
        template = {"name": name, "language": {"code": code}}
        return await self._message(to, reference, "template", template)

    async def show_typing(self, to: ChannelAddress, message_id: str) -> None:
        body = {"status": "read", "message_id": message_id, "typing_indicator": {"type": "text"}}
        with suppress(httpx2.HTTPError, TimeoutError):
            await self._post(to, body, TYPING_TIMEOUT)

    async def fetch(self, file: str) -> tuple[bytes, str]:
        try:
            async with asyncio.timeout(FILE_TIMEOUT):
                found = _MediaFile.model_validate_json((await self._client.get(file)).content)
                if found.file_size > LARGEST_FILE:
                    raise FileUnavailable(f"the file is over {LARGEST_FILE >> 20} MB")
                response = await self._client.get(found.url)
                return response.raise_for_status().content, found.mime_type
        except (httpx2.HTTPError, TimeoutError, ValidationError):
            raise FileUnavailable("WhatsApp did not give the file; it may have expired") from None

    async def close(self) -> None:
        await self._client.aclose()

    async def _message(
        self, to: ChannelAddress, reference: str, kind: str, content: dict[str, Any]
    ) -> SendStatus:
        whom = {"to" if to.user == to.phone else "recipient": to.user}
        body = {**whom, "type": kind, kind: content, "biz_opaque_callback_data": reference}
        try:
            response = await self._post(to, body, TIMEOUT)
        except _NEVER_LEFT:
            return SendStatus(verdict="retry", reference=reference, cause="unreachable")
        except (httpx2.HTTPError, TimeoutError):
            return SendStatus(verdict="unclear", reference=reference)
        return _result(response, reference)

    async def _post(
        self, to: ChannelAddress, body: dict[str, Any], seconds: float
    ) -> httpx2.Response:
        async with asyncio.timeout(seconds):
            body = {"messaging_product": "whatsapp"} | body
            return await self._client.post(f"{to.account}/messages", json=body)


def _result(response: httpx2.Response, reference: str) -> SendStatus:
    try:
        answer = _Answer.model_validate_json(response.content)
    except ValidationError:  # a proxy's page, say
        answer = _Answer()
    if response.is_success:
        message_id = answer.messages[0].id if answer.messages else ""
        return SendStatus(verdict="accepted", reference=reference, message_id=message_id)
    status, code = response.status_code, answer.error.code if answer.error else None
    by_status: dict[int, Verdict] = {401: "alert", 429: "retry"}
    otherwise = by_status.get(status, "unclear" if status >= 500 else "undeliverable")
    cause = f"HTTP {status}" if code is None else str(code)
    return SendStatus(verdict=verdict_on(code, otherwise), reference=reference, cause=cause)
