"""The errors that refuse a checkout or an order update. A refusal changes nothing."""


class OrderRefused(Exception):
    """The base of these errors. The message is meant for the merchant."""

    cause = ""

    def __init__(self, subject: str = "") -> None:
        super().__init__(self.cause.format(subject))


class ForgedQuote(OrderRefused):
    cause = "the token is malformed, or none of this shop's keys signed it"


class QuoteExpired(OrderRefused):
    cause = "the quote has expired: ask for a new one, and show the shopper its total"


class UnknownQuote(OrderRefused):
    cause = "no quote has this id, or it is no longer kept"


class QuoteSpent(OrderRefused):
    cause = "the quote, or the bargain in it, was redeemed by order {!r}"


class QuoteRevoked(OrderRefused):
    cause = "the shop has revoked this quote"


class AnotherBuyersQuote(OrderRefused):
    cause = "the quote was issued to another buyer"


class CouponSpent(OrderRefused):
    cause = "promotion {!r} has been used as often as it may be"


class OutOfStock(OrderRefused):
    cause = "product {!r} has too few left in stock"


class OverPurchaseLimit(OrderRefused):
    cause = "the order would take this buyer past the purchase limit of product {!r}"


class OrderIdTaken(OrderRefused):
    cause = "order {!r} exists, and was not made from this quote"


class UnknownOrder(OrderRefused):
    cause = "no order has the id {!r}; one placed elsewhere needs its buyer_id or lines"


class OrderCancelled(OrderRefused):
    cause = "order {!r} is cancelled; only a report with a later updated_at can reopen it"


class FutureDate(OrderRefused):
    cause = "{} is in the future: check your clock, and the time's offset"


class BadReturn(OrderRefused):
    cause = "{}"
