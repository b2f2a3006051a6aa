"""The contract of whatever carries a request out: a connected store, or a signed endpoint."""

from typing import Literal, Protocol

from pydantic import ConfigDict

from shop.after_sales.addresses import PostalAddress
from shop.after_sales.requests import ChangeRequest
from shop.frozen import Frozen
from shop.model.after_sales import Kind
from shop.orders import Order


class ActionFailed(Exception):
    """A temporary failure, after which the action may have been carried out all the same."""


class Action(Frozen):
    id: str  # the idempotency key, which is the same on every retry
    order: Order
    change: ChangeRequest
    refund: int | None = None  # for a return, if it is known
    postal: PostalAddress | None = None  # the new address, if it could be split into fields


class Receipt(Frozen):
    model_config = ConfigDict(extra="ignore")

    status: Literal["done", "refused", "pending"]
    reason: str = ""  # for staff; the shopper never reads it
    reference: str = ""  # the other system's own
    note: str = ""  # for the shopper once it is done, such as where to send a return


class Executor(Protocol):
    def supports(self, kind: Kind, order: Order) -> bool: ...

    async def carry_out(self, action: Action) -> Receipt:
        """Act at most once for an id, or raise ActionFailed. Both that and `pending` are retried.

        An order that is already as wanted is `done`. One that has left, in whole or in part, can be
        neither cancelled nor readdressed, and is `refused`.
        """
