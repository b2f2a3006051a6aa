"""The interface of a store platform. Ids are the store's own; amounts are minor units."""

import hmac
from base64 import b64encode
from collections.abc import Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Generic, Literal, NamedTuple, Protocol, TypeVar

from pydantic import ConfigDict, Field

from integrations.stores import BadSignature
from language.numbers.money import to_major, to_minor
from shop.frozen import Frozen
from shop.model.catalog import Product
from shop.model.quote import Quote
from shop.orders.reports import StoreReport

T = TypeVar("T")
Filled = Annotated[str, Field(min_length=1)]


class PlatformDown(Exception):
    """A temporary failure. If `unsure`, the store may have carried out the request."""

    def __init__(self, cause: str, *, unsure: bool = False) -> None:
        super().__init__(cause)
        self.unsure = unsure


class PermissionMissing(PlatformDown):
    """The credentials are wrong or fall short, which the merchant can mend."""


class PlatformRefused(Exception):
    """The store rejected the request, and a retry will not help."""


class Storefront(NamedTuple):
    name: str
    currency: str
    tax_included: bool
    origin: str  # where shoppers' browsers are
    missing: tuple[str, ...] = ()  # permissions


class ShippingAddress(Frozen):
    model_config = ConfigDict(extra="ignore", str_strip_whitespace=True, str_max_length=200)

    first_name: Filled
    last_name: Filled
    email: str = Field(pattern=r"^[\w.%+'-]+@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+$")
    phone: str = ""
    address_1: Filled
    city: Filled = Field(max_length=64)
    state: str = Field("", max_length=64)
    postcode: str = ""
    country: str = Field(pattern="^[A-Z]{2}$")

    @staticmethod
    def is_country(code: str) -> bool:
        """Return whether a CLDR territory is a country, not a region or a placeholder."""
        return code.isalpha() and code not in ("EU", "EZ", "QO", "UN", "XA", "XB", "ZZ")


class Purchase(NamedTuple):
    """A redeemed quote, for the store to charge."""

    order_id: str
    quote: Quote
    placed_at: datetime
    customer_id: str | None
    address: ShippingAddress | None
    shipping_name: str
    note: str


class Placed(Frozen):
    """An order that waits for payment in the store."""

    id: str
    number: str = ""  # if the store gives one before payment
    payment_url: str
    currency: str
    total: int  # without what the store adds: tax on top, and shipping that was left to it


class StoreOrder(NamedTuple):
    report: StoreReport
    ours: str | None  # our order's id, if it was placed from a quote
    currency: str  # of the report's amounts


class StoreChange(NamedTuple):
    """What a webhook is about. Its contents are never used: the thing is read afresh."""

    kind: Literal["product", "stock", "order"]
    id: str


class Customer(NamedTuple):
    id: str
    tags: tuple[str, ...] | None  # None if the store could not say


class ResultPage(NamedTuple, Generic[T]):
    items: Sequence[T]
    cursor: str | None  # of the next page


class Platform(Protocol):
    name: str
    asks_address: bool  # whether the store's payment page leaves it to ours

    async def storefront(self) -> Storefront: ...

    async def subscribe(self, url: str) -> int:
        """Create or repair the webhooks, and return how many needed it."""

    async def products(self, cursor: str | None, currency: str) -> ResultPage[Product]:
        """Return a page of products, in rising order of id."""

    async def product(self, product_id: str, currency: str) -> Product | None: ...

    async def stocked_products(self, stock_id: str) -> set[str]: ...

    async def changed_orders(self, since: datetime, cursor: str | None) -> ResultPage[str]: ...

    async def order(self, store_id: str) -> StoreOrder | None: ...

    async def place(self, purchase: Purchase) -> Placed: ...

    async def find(self, purchase: Purchase) -> list[Placed]:
        """Return the unpaid orders left by earlier attempts whose replies were lost."""

    async def withdraw(self, placed_id: str) -> bool:
        """Make the order unpayable. Return False if the shopper has already checked out."""

    def parse_webhook(self, headers: Mapping[str, str], body: bytes) -> StoreChange | None: ...

    async def customer(
        self, query: Sequence[tuple[str, str]], identity: str, now: datetime
    ) -> Customer | None:
        """Return the customer whom the store has signed for, in the query or in `identity`."""


def signature(secret: str, message: bytes) -> bytes:
    return hmac.digest(secret.encode(), message, "sha256")


def check_signature(expected: str, given: str) -> None:
    if not hmac.compare_digest(expected.encode(), given.encode(errors="replace")):
        raise BadSignature


def check_webhook(secret: str, body: bytes, given: str) -> None:
    check_signature(b64encode(signature(secret, body)).decode(), given)


def minor(amount: str | Decimal | None, currency: str) -> int:
    """Return an amount in minor units, rounded, as a store may keep more decimals."""
    charged = Decimal(amount or 0).quantize(to_major(1, currency), "ROUND_HALF_UP")
    return to_minor(charged, currency)
