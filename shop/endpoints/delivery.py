"""Delivery availability and arrival dates, from shipping.yaml or the merchant's endpoint."""

import asyncio
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Literal

import httpx2
from pydantic import BaseModel, ValidationError

from shop.frozen import Frozen
from shop.model.cart import CartLine, Destination
from shop.model.shipping import ShippingTable
from shop.model.shop import Shop

_MAX_ANSWER_BYTES = 256 * 1024

Status = Literal["available", "out_of_stock", "undeliverable", "unknown"]


class Availability(Frozen):
    status: Status
    arrives_by: date | None = None


class EndpointUnavailable(Exception):
    """The endpoint gave no usable answer in time. The message is the kind of failure."""


class _Line(BaseModel):
    id: int
    status: Status
    arrives_by: date | None = None


class _EndpointAnswer(BaseModel):
    lines: list[_Line]


def from_table(table: ShippingTable, destination: Destination, today: date) -> Availability:
    """Return availability by the shipping table, using the slowest row that could apply."""
    rates = table.rates_for(destination)
    if not rates:
        return Availability(status="undeliverable")
    if table == ShippingTable():
        return Availability(status="unknown")
    days = [rate.days for rate in rates if rate.days is not None]
    arrives_by = today + timedelta(min(max(days), 3650)) if len(days) == len(rates) else None
    return Availability(status="available", arrives_by=arrives_by)


class DeliveryEndpoint:
    def __init__(self, url: str, token: str | None, deadline: float) -> None:
        self._url = url
        self._deadline = deadline
        headers = {"User-Agent": "Zhanggui", "Accept-Encoding": "identity"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        self._client = httpx2.AsyncClient(timeout=None, headers=headers)

    async def ask(
        self, shop: Shop, lines: Sequence[CartLine], destination: Destination
    ) -> list[Availability]:
        """Return each line's availability from one call. A line left unanswered is `unknown`."""
        asked = [
            line.model_dump(exclude={"options"}) | {"id": number, "sku": _sku(shop, line)}
            for number, line in enumerate(lines)
        ]
        try:
            async with asyncio.timeout(self._deadline):
                body = await self._post({"destination": destination.model_dump(), "lines": asked})
            answer = _EndpointAnswer.model_validate_json(body)
        except TimeoutError:
            raise EndpointUnavailable("timeout") from None
        except httpx2.HTTPError:
            raise EndpointUnavailable("unreachable") from None
        except ValidationError:
            raise EndpointUnavailable("malformed") from None
        by_line = {
            line.id: Availability(**line.model_dump(exclude={"id"})) for line in answer.lines
        }
        return [by_line.get(number, Availability(status="unknown")) for number in range(len(lines))]

    async def close(self) -> None:
        await self._client.aclose()

    async def _post(self, question: dict[str, object]) -> bytes:
        async with self._client.stream("POST", self._url, json=question) as response:
            if response.status_code != httpx2.codes.OK:
                raise EndpointUnavailable("refused")
            body = b""
            async for chunk in response.aiter_raw():
                if len(body := body + chunk) > _MAX_ANSWER_BYTES:
                    raise EndpointUnavailable("malformed")
            return body


def _sku(shop: Shop, line: CartLine) -> str:
    product = shop.products.get(line.product_id)
    variant = product.variant(line.variant_id or "") if product else None
    return variant.sku if variant else ""
