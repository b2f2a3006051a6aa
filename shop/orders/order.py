"""The stored order. Amounts are minor units, or None if unknown."""

from datetime import date, datetime
from typing import Literal

from pydantic import Field

from blackboard.changes import Record
from blackboard.keys import Key
from shop.frozen import Frozen
from shop.ledger import LEDGER
from shop.model.quote import PurchaseLimit, Quote, Spend
from shop.orders.contacts import Contacts

Status = Literal["pending", "paid", "shipped", "delivered", "cancelled"]
Source = Literal["quote", "elsewhere", "import"]

ALL_ORDERS = Key(LEDGER, "orders")  # scored by when each was placed, in milliseconds


class OrderLine(Frozen):
    id: str = ""  # as in the quote
    product_id: str = ""  # an export may name a product by its title alone
    variant_id: str | None = None
    sku: str = ""
    title: str = ""
    quantity: int = 1
    paid: int | None = None  # for the whole line, after every offer and payout
    paid_out: int = 0  # as price protection
    returned: int = 0
    refunded: int | None = 0  # owed in all for the returned units


class OrderFlag(Frozen):
    """A stock level or limit that the order exceeded, through a late payment or buyer id."""

    type: Literal["out-of-stock", "coupon-spent", "over-purchase-limit"]
    id: str = Field(description="Of the product, or of the promotion.")


class FieldStamp(Frozen):
    """The time and status of the report that last set a field."""

    at: datetime
    status: Status


class OrderView(Frozen):
    """The fields of an order that the API shows."""

    id: str
    number: str = ""  # a hosted store's own, which is the one that its buyer knows
    status: Status
    pay_later: bool = Field(False, description="Accepted before payment, so it never lapses.")
    lapsed: bool = Field(False, description="Cancelled only because no payment came in time.")
    flags: tuple[OrderFlag, ...] = ()
    source: Source = "import"
    currency: str = ""
    total: int | None = None
    shipping: int = 0
    refunded: int | None = 0
    lines: tuple[OrderLine, ...] = ()

    buyer_id: str | None = None
    tags: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    conversation_id: str | None = None
    quote: Quote | None = None

    carrier: str = ""
    tracking: str = ""
    promised_date: date | None = None

    placed_at: datetime | None = None
    lapses_at: datetime | None = None
    paid_at: datetime | None = None
    shipped_at: datetime | None = None
    delivered_at: datetime | None = None
    cancelled_at: datetime | None = None
    revision: int = 0


class Order(OrderView):
    spends: tuple[Spend, ...] = ()
    purchase_limits: tuple[PurchaseLimit, ...] = ()
    as_of: datetime | None = None  # of the latest report
    corrected_at: datetime | None = None  # of the latest report that moved the status back
    stamps: dict[str, FieldStamp] = {}  # by field
    stocktakes: dict[str, str] = {}  # by stock key: the figure that its units were taken from
    erased: bool = False  # its buyer was erased, and no later report may name them again
    contacts: Contacts = {}  # keyed hashes; in plain text only in a sheet's row, before import
    contacts_erased: bool = False  # and no later report may give them again
    refunded_apart: int = 0  # of `refunded`: known to be for no return, and to be no payout
    payouts_in_refunds: int = 0  # of `refunded`: known to be payouts
    payouts: tuple[int, ...] = ()  # the other payouts' amounts
    hosted: bool = False  # a connected store charges for it, and counts the stock

    @property
    def label(self) -> str:
        return self.number or self.id

    @property
    def is_paid(self) -> bool:
        return self.status in ("paid", "shipped", "delivered")


def order_key(order_id: str) -> Key:
    return Key(LEDGER, f"order:{order_id}")


def order_from(record: Record) -> Order | None:
    return None if record.value is None else Order.model_validate_json(record.value)
