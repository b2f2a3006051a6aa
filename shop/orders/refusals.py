"""Why a checkout or a report is refused. A refusal changes nothing."""


class OrderRefused(Exception):
    """`kind` is stable, and the message is for the merchant."""

    kind = "order_refused"
    cause = ""

    def __init__(self, subject: str = "") -> None:
        super().__init__(self.cause.format(subject))


class ForgedQuote(OrderRefused):
    kind = "forged_quote"
    cause = "the token is malformed, or none of this shop's keys signed it"


class QuoteExpired(OrderRefused):
    kind = "quote_expired"
    cause = "the quote has expired: ask for a new one, and show the shopper its total"


class UnknownQuote(OrderRefused):
    kind = "unknown_quote"
    cause = "no quote has this id, or it is no longer kept"


class QuoteSpent(OrderRefused):
    kind = "quote_spent"
    cause = "the quote was redeemed by order {!r}"


class QuoteRevoked(OrderRefused):
    kind = "quote_revoked"
    cause = "the shop has revoked this quote"


class AnotherBuyersQuote(OrderRefused):
    kind = "another_buyers_quote"
    cause = "the quote was issued to another buyer"


class CouponSpent(OrderRefused):
    kind = "coupon_spent"
    cause = "promotion {!r} has been used as often as it may be"


class SoldOut(OrderRefused):
    kind = "out_of_stock"
    cause = "product {!r} has too few left in stock"


class PurchaseLimitReached(OrderRefused):
    kind = "over_purchase_limit"
    cause = "the order would take this buyer past the purchase limit of product {!r}"


class OrderIdTaken(OrderRefused):
    kind = "order_id_taken"
    cause = "order {!r} exists, and was not made from this quote"


class UnknownOrder(OrderRefused):
    kind = "unknown_order"
    cause = "no order has the id {!r}; one placed elsewhere needs its buyer_id or lines"


class OrderCancelled(OrderRefused):
    kind = "order_cancelled"
    cause = "order {!r} is cancelled; only a report with a later updated_at can reopen it"


class BadReturn(OrderRefused):
    kind = "bad_return"
    cause = "{}"
