"""The interface of a store platform. Ids are the store's own; amounts are minor units."""

import hmac
from base64 import b64encode
from collections.abc import Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from typing import Generic, Literal, NamedTuple, Protocol, TypeVar

from integrations.stores import BadSignature
from integrations.stores.address import AddressFormat, Countries, ShippingAddress
from language.numbers.money import to_major, to_minor
from shop.after_sales.actions import Action, Receipt
from shop.frozen import Frozen
from shop.model.cart import Destination
from shop.model.catalog import Product
from shop.model.quote import Quote, QuoteLine
from shop.model.store_rules import StoreRules
from shop.orders.reports import StoreReport

T_co = TypeVar("T_co", covariant=True)

Refusal = Literal[
    "out_of_stock", "unavailable", "one_only", "replaced", "code", "terms", "address", "email",
    "sign_in", "amount", "other",
]  # fmt: skip


class PlatformDown(Exception):
    """A temporary failure. If `unsure`, the store may have carried out the request."""

    def __init__(self, cause: str, *, unsure: bool = False) -> None:
        super().__init__(cause)
        self.unsure = unsure


class PermissionMissing(PlatformDown):
    """The credentials are wrong or fall short, which the merchant can mend."""


class PlatformRefused(Exception):
    """The store rejected the request, and a retry will not help. A shopper is told `reason`."""

    def __init__(self, cause: str, reason: Refusal = "other") -> None:
        super().__init__(cause)
        self.reason = reason


class Storefront(Frozen):
    """The store's settings that bear on every order."""

    name: str = ""
    currency: str
    tax_included: bool
    origin: str = ""  # where shoppers' browsers are
    unit: int = 1  # the least amount that it can charge
    country: str = ""  # its own
    state: str = ""
    taxes_by_address: bool = False  # its prices include tax, and follow the tax at an address
    sells_to: Countries = Countries()
    ships_to: Countries = Countries()
    takes_guests: bool = True

    def serves(self, country: str, *, shipped: bool) -> bool:
        return country in self.sells_to and (not shipped or country in self.ships_to)


class StoreRate(Frozen):
    """What the store's own checkout charges to ship one cart to one address."""

    fee: int
    name: str
    method: str  # the store's id for it, which decides its tax


class Preview(NamedTuple):
    """What the store's own checkout makes of a cart at an address."""

    rate: StoreRate | None = None  # None if it has no delivery there
    # By line id: its price with the tax at the address, over that with the store's own.
    tax_ratios: Mapping[str, Fraction] | None = None


class StoreCode(NamedTuple):
    """A code in a quote that the store has too, and so must count."""

    code: str  # as the store spells it
    offer_id: str
    imported: bool  # if not, the folder's terms hold, whatever the store says of it
    limited: bool


class Purchase(NamedTuple):
    """A quote, for the store to charge."""

    order_id: str
    quote: Quote
    placed_at: datetime
    customer_id: str | None
    address: ShippingAddress | None
    shipping_name: str
    note: str
    choices: Mapping[str, Mapping[str, str]]  # by line id: the options of an "any size" variant
    codes: Sequence[StoreCode]
    shipped: bool
    rate: StoreRate | None = None
    unit: int = 1
    gifts: Sequence[QuoteLine] = ()  # those from the catalogue, as lines that cost nothing

    @property
    def lines(self) -> tuple[QuoteLine, ...]:
        return *self.quote.lines, *self.gifts


class Placed(Frozen):
    """An order that waits for payment in the store."""

    id: str
    number: str = ""  # if the store gives one before payment
    payment_url: str
    currency: str
    total: int  # without what the store adds: tax on top, and shipping that was left to it


class StoreOrder(NamedTuple):
    id: str
    report: StoreReport
    ours: str | None  # our order's id, if it was placed from a quote
    currency: str  # of the report's amounts
    destination: Destination | None = None  # if the shopper could change it at the store


class StoreChange(NamedTuple):
    """What a webhook is about. Its contents are never used: the thing is read afresh."""

    kind: Literal["product", "stock", "order", "rules"]
    id: str


class Customer(NamedTuple):
    id: str
    tags: tuple[str, ...] | None  # None if the store could not say


class ResultPage(NamedTuple, Generic[T_co]):
    items: Sequence[T_co]
    cursor: str | None  # of the next page


class OrderActions(Protocol):
    """After-sales actions on the store's order. Each reads it afresh, and is safe to repeat."""

    async def order_of(self, placed_id: str) -> str | None:
        """Return the id of the order that a placed one is or became, or None if it has none yet."""

    async def cancel(self, store_id: str, action: Action) -> Receipt: ...

    async def destination(self, store_id: str) -> Destination | None: ...

    async def readdress(self, store_id: str, action: Action) -> Receipt: ...

    async def open_return(self, store_id: str, action: Action) -> Receipt: ...


class Platform(Protocol):
    """A page's item is an id, if reading the whole of it takes a request of its own."""

    name: str
    has_checkout: bool  # whether its payment page takes an address, and adds shipping and tax
    lists_returns: bool  # whether its staff see an open return without being told

    @property
    def actions(self) -> OrderActions: ...

    async def storefront(self) -> Storefront: ...

    async def missing_permissions(self) -> Sequence[str]: ...

    async def rules(self, front: Storefront, products: Mapping[str, Product]) -> StoreRules:
        """Return its coupons, shipping zones and policies, and those that cannot be reproduced."""

    async def subscribe(self, url: str) -> int:
        """Create or repair the webhooks, and return how many needed it."""

    async def catalog(self, cursor: str | None, currency: str) -> ResultPage[Product]:
        """Return a page of all the products, however many requests that takes."""

    async def products(
        self, since: datetime | None, cursor: str | None, currency: str
    ) -> ResultPage[Product | str]:
        """Return a page of the products that have changed, or of all."""

    async def product_count(self) -> int: ...

    async def product_ids(self, cursor: str | None) -> ResultPage[str]:
        """Return a page of ids, in rising order."""

    async def category_paths(self) -> set[str] | None:
        """Return every category, if one can be moved or renamed without changing its products."""

    async def product(self, product_id: str, currency: str) -> Product | None: ...

    async def stocked_products(self, stock_id: str) -> set[str]: ...

    async def changed_orders(
        self, since: datetime, cursor: str | None
    ) -> ResultPage[StoreOrder | str]: ...

    async def order(self, store_id: str) -> StoreOrder | None: ...

    async def address_format(self, country: str) -> AddressFormat: ...

    async def preview(self, purchase: Purchase, front: Storefront) -> Preview | None:
        """Return None if the store's payment page works these out by itself."""

    async def place(self, purchase: Purchase, earlier: Placed | None) -> Placed:
        """Create the order, or finish the `earlier` one whose reply was lost."""

    async def find(self, purchase: Purchase) -> list[Placed]:
        """Return the unpaid orders left by earlier attempts whose replies were lost."""

    async def awaits_payment(self, placed_id: str) -> bool: ...

    async def withdraw(self, placed_id: str) -> bool:
        """Make the order unpayable. Return False if the shopper has already checked out."""

    def parse_webhook(self, headers: Mapping[str, str], body: bytes) -> StoreChange | None: ...

    async def customer(
        self, query: Sequence[tuple[str, str]], identity: str, now: datetime
    ) -> Customer | None:
        """Return the customer whom the store has signed for, in the query or in `identity`."""


def rounding_slack(purchase: Purchase) -> int:
    """Return the most by which a store's rounding of each line can change the total."""
    return (len(purchase.quote.lines) + 2) * purchase.unit


def refused(reason: str) -> Receipt:
    return Receipt(status="refused", reason=reason)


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
