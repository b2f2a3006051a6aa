"""A carrier's API, web form and text chat. Only addresses from claims.yaml are ever called."""

import asyncio
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, NamedTuple

import httpx2
from pydantic import BaseModel, Field, ValidationError
from selectolax.lexbor import LexborHTMLParser

from claims.carriers.replies import LONGEST, TICKET, CarrierReply, read_reply, verdict_of
from claims.claim import Channel
from language.numbers.money import to_major
from shop.model.claim_rules import Carrier, CarrierForm

_LONGEST_BODY = 256 * 1024
_API_FIELDS = ("text", "reference", "tracking", "amount", "currency")  # of a filing, to an API


class ChannelUnavailable(Exception):
    """A carrier's channel failed. The message names the kind of fault, and holds no secret."""


class Filing(NamedTuple):
    """One message to a carrier, and the claim that it is about."""

    key: str
    text: str
    reference: str
    tracking: str
    amount: int
    currency: str
    today: date


class _Ruling(BaseModel):
    status: Literal["approved", "pending", "rejected"]
    ticket: str | None = None
    amount: int | None = Field(None, ge=0, strict=True)
    method: Literal["cash", "voucher"] = "cash"
    pay_by: date | None = None
    message: str = ""

    def reply(self) -> CarrierReply:
        verdict = "stalled"
        if self.status == "approved":
            verdict = "agreed" if self.method == "cash" else "voucher"
        elif self.status == "rejected":
            said = verdict_of(self.message[:LONGEST])
            verdict = said if said.startswith("rebuttal.") else "denied"
        ticket = self.ticket if TICKET.fullmatch(self.ticket or "") else None
        return CarrierReply(verdict, self.message[:LONGEST], ticket, self.amount, self.pay_by)


class _ChatReply(BaseModel):
    text: str


@dataclass(frozen=True)
class CarrierClient:
    tokens: Mapping[str, str]  # by the carrier's name
    deadline: float  # seconds for one exchange
    transport: httpx2.AsyncBaseTransport | None = None  # a drill's, in place of the network

    async def send(self, carrier: Carrier, channel: Channel, filing: Filing) -> CarrierReply:
        async with self._client(None if channel == "form" else carrier) as client:
            client.headers["Idempotency-Key"] = filing.key
            if channel == "form" and carrier.form:
                return await _fill_in(client, carrier.form, filing)
            if channel == "api" and carrier.api:
                claim = {name: getattr(filing, name) for name in _API_FIELDS}
                answer = await _fetch(client, "POST", carrier.api, json=claim)
                return _Ruling.model_validate_json(answer.content).reply()
            line = {"session": filing.reference, "message_id": filing.key, "text": filing.text}
            answer = await _fetch(client, "POST", carrier.chat or "", json=line)
            said = _ChatReply.model_validate_json(answer.content)
            return read_reply(said.text, filing.currency, filing.today)

    async def look_up(self, carrier: Carrier, ticket: str, filing: Filing) -> CarrierReply | None:
        """Return the ticket's status, or None if the carrier has no such ticket for the parcel."""
        if carrier.lookup is None:
            raise ChannelUnavailable("no_lookup")
        try:
            async with self._client(carrier) as client:
                answer = await _fetch(client, "GET", carrier.lookup.replace("{ticket}", ticket))
                whole = rf"{re.escape(filing.tracking)}(?![0-9])"
                if not filing.tracking or not re.search(whole, answer.text):
                    return None
                if "json" in answer.headers.get("content-type", ""):
                    return _Ruling.model_validate_json(answer.content).reply()
                return read_reply(_visible(answer), filing.currency, filing.today)
        except ChannelUnavailable as fault:
            if str(fault) == "404":
                return None
            raise

    @asynccontextmanager
    async def _client(self, carrier: Carrier | None) -> AsyncIterator[httpx2.AsyncClient]:
        headers = {"User-Agent": "Zhanggui (AI assistant)", "Accept-Encoding": "identity"}
        if carrier and carrier.name in self.tokens:
            headers["Authorization"] = f"Bearer {self.tokens[carrier.name]}"
        try:
            async with (
                httpx2.AsyncClient(
                    timeout=None, headers=headers, transport=self.transport
                ) as client,
                asyncio.timeout(self.deadline),
            ):
                yield client
        except TimeoutError:
            raise ChannelUnavailable("timeout") from None
        except (httpx2.HTTPError, httpx2.InvalidURL):
            raise ChannelUnavailable("unreachable") from None
        except ValidationError:
            raise ChannelUnavailable("malformed") from None


async def _fill_in(client: httpx2.AsyncClient, form: CarrierForm, filing: Filing) -> CarrierReply:
    """Submit the carrier's form, unless it has lost a field or requires an unknown one."""
    page = LexborHTMLParser((await _fetch(client, "GET", form.url)).text)
    ours = filing._asdict() | {"amount": to_major(filing.amount, filing.currency)}
    filled = {theirs: str(ours[name]) for name, theirs in form.fields.items()}
    for found in page.css("form"):
        inputs = {node.attributes["name"] or "": node.attributes for node in found.css("[name]")}
        required = {name for name, traits in inputs.items() if "required" in traits}
        if required <= filled.keys() <= inputs.keys():
            hidden = {
                n: t.get("value") or "" for n, t in inputs.items() if t.get("type") == "hidden"
            }
            target = _same_origin_url(form.url, found.attributes.get("action") or "")
            answer = await _fetch(client, "POST", target, data=hidden | filled)
            if answer.is_redirect:
                answer = await _fetch(
                    client, "GET", _same_origin_url(target, answer.headers["location"])
                )
            return read_reply(_visible(answer), filing.currency, filing.today)
    raise ChannelUnavailable("form_changed")


def _same_origin_url(known: str, link: str) -> str:
    """Resolve a link against a known page, and refuse one that leaves its origin."""
    home = httpx2.URL(known)
    target = home.join(link)
    if (target.scheme, target.netloc) != (home.scheme, home.netloc):
        raise ChannelUnavailable("form_changed")
    return str(target)


async def _fetch(client: httpx2.AsyncClient, method: str, url: str, **body: Any) -> httpx2.Response:
    async with client.stream(method, url, **body) as response:
        if not (response.is_success or ("data" in body and response.has_redirect_location)):
            raise ChannelUnavailable(str(response.status_code))
        content = b""
        async for chunk in response.aiter_raw():
            if len(content := content + chunk) > _LONGEST_BODY:
                raise ChannelUnavailable("malformed")
    kept = {name: response.headers.get(name, "") for name in ("content-type", "location")}
    return httpx2.Response(response.status_code, headers=kept, content=content)


def _visible(answer: httpx2.Response) -> str:
    page = LexborHTMLParser(answer.text)
    page.strip_tags(["script", "style", "nav", "header", "footer"])
    return page.body.text(separator=" ", strip=True) if page.body else ""
