"""The merchant's own system for orders, behind a signed endpoint, and the demo's pretend one."""

import secrets
from collections.abc import Callable

import httpx2
from pydantic import ValidationError

from shop.after_sales.actions import Action, ActionFailed, Receipt
from shop.clock import Clock
from shop.endpoints.signed import NotAccepted, SignedEndpoint
from shop.model.after_sales import Kind
from shop.orders import Order

TIMEOUT_SECONDS = 10
PRETEND = "pretend"  # the reference of every receipt from the pretend warehouse

_TRY_AGAIN = ("408", "429")


class Warehouse(SignedEndpoint):
    """Implements `Executor`. The answer to a request is its receipt."""

    def __init__(
        self,
        url: str,
        secret: str,
        clock: Clock,
        transport: httpx2.AsyncBaseTransport | None = None,
    ) -> None:
        super().__init__(url, secret, TIMEOUT_SECONDS, transport)
        self._clock = clock

    def supports(self, kind: Kind, order: Order) -> bool:
        return True

    async def carry_out(self, action: Action) -> Receipt:
        now, kind = self._clock(), f"{action.change.kind}.requested"
        try:
            payload = {"type": kind, "timestamp": now, "data": _data(action)}
            return Receipt.model_validate_json(await self.ask(action.id, payload, now))
        except ValidationError:
            raise ActionFailed("malformed") from None
        except NotAccepted as error:
            if str(error).startswith("4") and str(error) not in _TRY_AGAIN:
                return Receipt(status="refused", reason=f"HTTP {error}")
            raise ActionFailed(str(error)) from None


class PretendWarehouse(Warehouse):
    """Speaks the same contract within the process, and agrees to every request."""

    def __init__(self, clock: Clock, in_use: Callable[[], bool]) -> None:
        secret = f"whsec_{secrets.token_hex(16)}"
        super().__init__("https://demo.invalid", secret, clock, httpx2.MockTransport(self._answer))
        self._in_use = in_use

    def supports(self, kind: Kind, order: Order) -> bool:
        return self._in_use()

    def _answer(self, request: httpx2.Request) -> httpx2.Response:
        return httpx2.Response(200, json={"status": "done", "reference": PRETEND})


def _data(action: Action) -> dict[str, object]:
    order, change = action.order, action.change
    items = [
        line.model_dump(include={"product_id", "variant_id", "sku", "title"}) | {"quantity": units}
        for line, units in change.units(order)
    ]
    return change.model_dump(exclude={"kind"}) | {
        "request_id": action.id,
        "order_label": order.label,
        "items": items,
        "postal": action.postal,
        "refund": action.refund,
        "currency": order.currency,
    }
