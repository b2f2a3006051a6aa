"""What a cart costs one buyer now, with all that a page needs to itemise it."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Literal, TypeVar

from blackboard.keys import Key, tag_of_id
from settlement.result import Reason
from shop.frozen import Frozen
from shop.model.agreement import Agreed

R = TypeVar("R", bound=Frozen)

KEPT_AFTER_EXPIRY = timedelta(days=1)  # long enough to tell "expired" from "unknown"

Obstacle = Literal[
    "needs_tag", "needs_coupon", "sign_in", "already_used", "used_up", "unknown_code"
]
Unverified = tuple[Literal["delivery"], ...]
ShippingStatus = Literal["included", "needs_destination", "at_checkout"]


class QuoteLine(Frozen):
    """`base` is after the instant discount and the deposit's bonus; `paid`, after everything."""

    id: str
    product_id: str
    variant_id: str
    sku: str = ""
    title: str = ""
    variant: str = ""  # its options: L / 黑色
    quantity: int
    unit_price: int  # the sale price, while a sale is on
    regular_price: int | None = None  # given only while a sale is on
    instant_off: int = 0  # this and the next two are for the whole line
    deposit: int = 0
    deposit_bonus: int = 0
    base: int
    paid: int


class UnchosenOption(Frozen):
    """An option of a quoted line whose value is neither the shopper's choice nor the default."""

    line_id: str
    product_id: str
    option: str
    values: tuple[str, ...]  # those in stock, given what has been chosen


class AppliedOffer(Frozen):
    id: str
    name: str = ""
    discount: int
    shares: dict[str, int]  # by line id


class UnusedOffer(Frozen):
    id: str
    name: str = ""
    reason: Reason
    obstacle: Obstacle | None = None  # why it is `not_eligible`
    short_by: int | None = None
    measure: Literal["amount", "count"] | None = None  # what `short_by` counts
    public: bool = True  # whether the shopper may hear of it


class Presale(Frozen):
    """`due_now` holds the deposits and whatever in the cart is not on presale."""

    deposit: int
    due_now: int
    balance: int
    balance_from: datetime | None = None
    balance_until: datetime | None = None


class GiftItem(Frozen):
    """The catalogue's goods that a gift is, which its order takes from stock."""

    product_id: str
    variant_id: str
    quantity: int  # in units, so 2 for one gift named "2 mugs"


class Gift(Frozen):
    promotion_id: str
    name: str  # of the thing given
    quantity: int
    until: datetime | None = None
    item: GiftItem | None = None


class ShippingOffer(Frozen):
    """The offer that makes shipping free."""

    id: str
    name: str = ""
    waived: int | None = None  # the fee that was due, where that is known


class Quote(Frozen):
    """A preview has no `id`, `expires_at`, `checkout_url` or `token`.

    A chat's quote has no `checkout_url` while any option is `unchosen`.
    """

    id: str | None = None
    currency: str
    total: int
    shipping: int = 0
    status: Literal["optimal", "best_found"] = "optimal"
    lines: tuple[QuoteLine, ...]
    applied: tuple[AppliedOffer, ...] = ()
    unused: tuple[UnusedOffer, ...] = ()
    tax_included: bool = True
    shipping_status: ShippingStatus = "at_checkout"
    free_shipping: ShippingOffer | None = None
    presale: Presale | None = None
    gifts: tuple[Gift, ...] = ()
    unverified: Unverified = ()  # checks that the shopper chose to go without
    agreements: tuple[Agreed, ...] = ()  # the bargains that it rests on, with their terms
    unchosen: tuple[UnchosenOption, ...] = ()
    expires_at: datetime | None = None
    checkout_url: str | None = None
    token: str | None = None

    def for_shopper(self) -> "Quote":
        """Return the quote without offers that have not started, or need a tag with no name."""
        public = tuple(offer for offer in self.unused if offer.public)
        return self if public == self.unused else self.model_copy(update={"unused": public})

    def relabelled(
        self, label: Callable[[str, str], str], variant: Callable[[str], str] = str
    ) -> "Quote":
        """Return the quote with `label(text, product_id)` in place of each title and name.

        The product id is "" for an offer or a gift. `variant` rewords each line's options.
        """
        free = self.free_shipping
        lines = (_with(x, "variant", variant(x.variant)) for x in self.lines)
        parts = {
            "lines": tuple(_with(x, "title", label(x.title, x.product_id)) for x in lines),
            "applied": tuple(_with(x, "name", label(x.name, "")) for x in self.applied),
            "unused": tuple(_with(x, "name", label(x.name, "")) for x in self.unused),
            "gifts": tuple(_with(x, "name", label(x.name, "")) for x in self.gifts),
            "agreements": tuple(
                _with(x, "name", label(x.name, x.product_id)) for x in self.agreements
            ),
            "free_shipping": free and _with(free, "name", label(free.name, "")),
        }
        return self.model_copy(update=parts)


def _with(row: R, field: str, text: str) -> R:
    return row if getattr(row, field) == text else row.model_copy(update={field: text})


class Spend(Frozen):
    """One use of a limited promotion."""

    promotion_id: str
    per_buyer: int | None = None
    total: int | None = None
    held: bool = False  # a coupon that the buyer must hold


class PurchaseLimit(Frozen):
    """The most units of a product that one buyer may buy, over all their orders."""

    product_id: str
    per_buyer: int


class Issued(Frozen):
    """A signed quote as it is stored, with what its token leaves out."""

    quote: Quote
    issued_at: datetime
    buyer_id: str | None = None
    tags: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    conversation_id: str | None = None
    shaped_by: tuple[str, ...] = ()  # ids of sales, instant discounts, deposits and free shipping
    spends: tuple[Spend, ...] = ()
    purchase_limits: tuple[PurchaseLimit, ...] = ()


def quote_key(quote_id: str) -> Key:
    return Key(tag_of_id(quote_id), f"quote:{quote_id}")


class NotQuotable(Exception):
    """The cart has no price. `kind` is stable, and the message is for the merchant."""

    kind = "not_quotable"
    cause = "this cart cannot be quoted"

    def __init__(
        self,
        subject: str = "",
        *,
        variant_id: str | None = None,
        options: tuple[tuple[str, str], ...] = (),
        most: int = 0,
    ) -> None:
        variant = dict(options) if options else variant_id
        super().__init__(self.cause.format(subject=subject, variant=variant, most=most))
        self.subject = subject  # a product's id, or a region
        self.variant_id = variant_id
        self.options = options  # what was chosen, when no one variant was
        self.most = most  # how many could still be had


class EmptyCart(NotQuotable):
    kind = "empty_cart"
    cause = "a quote needs at least one line"


class CartTooLarge(NotQuotable):
    kind = "cart_too_large"
    cause = "this cart is past the limits of settlement: {subject}"


class UnknownProduct(NotQuotable):
    kind = "unknown_product"
    cause = "no listed product has the id {subject!r}"


class UnknownVariant(NotQuotable):
    kind = "unknown_variant"
    cause = "product {subject!r} has no variant {variant!r}"


class NoPrice(NotQuotable):
    kind = "no_price"
    cause = "product {subject!r} has no price"


class OutOfStock(NotQuotable):
    kind = "out_of_stock"
    cause = "product {subject!r} has only {most} in stock"


class OverPurchaseLimit(NotQuotable):
    kind = "over_purchase_limit"
    cause = "this buyer may buy only {most} more of product {subject!r}"


class UnservedRegion(NotQuotable):
    kind = "unserved_region"
    cause = "the shop does not deliver to {subject}"


class QuotingPaused(NotQuotable):
    kind = "quoting_paused"
    cause = "quoting is paused for product {subject!r}"
