"""What a shopper can ask for: the closed set of commands that readers make and roles read.

No command sets a price.
"""

from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field

from shop.frozen import Frozen

Figure = Annotated[Decimal, Field(gt=0, lt=10**12)]  # as a shopper says it, in major units
Move = Literal["show", "earlier", "others", "take", "retry", "skip", "stop", "unknown_place"]
Intent = Literal[
    "price", "bargain", "recommend", "product", "shipping", "order_status", "order_change",
    "purchase", "return_refund", "price_protection", "invoice", "human", "smalltalk", "unknown",
]  # fmt: skip
INTENTS: tuple[str, ...] = get_args(Intent)
PriceTopic = Literal["total", "offers", "explain", "compare", "top_up"]
QuestionTopic = Literal[
    "product.attribute", "product.usage", "product.authenticity", "product.size", "product.stock",
    "product.difference", "product.rank", "product.fee", "product.show",
    "shipping.fee", "shipping.time", "shipping.region", "shipping.carrier",
    "return_refund.policy", "return_refund.postage", "invoice.policy", "purchase.pay",
    "unknown.other",
]  # fmt: skip
OrderTopic = Literal[
    "order_status.where", "order_status.hurry", "order_status.placed",
    "order_change.address", "order_change.cancel", "order_change.other",
    "return_refund.request", "return_refund.problem", "return_refund.progress",
    "invoice.request", "price_protection.ask", "order_change.withdraw", "human.request",
]  # fmt: skip
ChatTopic = Literal["greeting", "thanks", "bye", "okay", "identity", "other", "notice"]
HandoffTopic = Literal["person", "complaint", "exception", "outside", "danger"]


class Item(Frozen):
    """A product, with only the options and quantity that the shopper stated."""

    product: str | None = None  # None is the product in focus, unless there are `candidates`
    options: dict[str, str] = {}
    quantity: int | None = Field(None, ge=0)
    candidates: tuple[str, ...] = ()  # the products that they may mean


Items = Annotated[tuple[Item, ...], Field(max_length=40)]


# The cart


class Price(Frozen):
    """Price these goods, without choosing them. With no items, what is being talked about."""

    do: Literal["price"] = "price"
    items: Items = ()
    topic: PriceTopic = "total"


class Total(Frozen):
    """Price the cart together with whatever was priced beside it."""

    do: Literal["total"] = "total"


class Add(Frozen):
    """Add these to the goods so far. A quantity is that many more."""

    do: Literal["add"] = "add"
    items: Items = ()


class Change(Frozen):
    """Give a line another option or quantity, or put other goods in the place of `old`."""

    do: Literal["change"] = "change"
    items: Items = ()
    old: Item | None = None


class Remove(Frozen):
    """Take these out. A quantity is that many fewer."""

    do: Literal["remove"] = "remove"
    items: Items = ()


class SetCart(Frozen):
    """Make the cart exactly these goods. With no items, empty it."""

    do: Literal["keep"] = "keep"
    items: Items = ()


class Buy(Frozen):
    """Choose these goods and lead to checkout. With no items, the goods so far."""

    do: Literal["buy"] = "buy"
    items: Items = ()


class Code(Frozen):
    """Use a discount code, or stop using it. With no `code`: how to use one, or drop them all."""

    do: Literal["code"] = "code"
    code: str = Field("", max_length=64)
    remove: bool = False


class ShipTo(Frozen):
    do: Literal["ship_to"] = "ship_to"
    place: str = Field(max_length=100)


class Bid(Frozen):
    """Ask to pay less. For a `rate`, `amount` is the share to pay: 0.9 for 10% off."""

    do: Literal["bid"] = "bid"
    items: Items = ()
    kind: Literal["price", "less", "rate", "round_down"] | None = None
    amount: Figure | None = None
    currency: str | None = None
    each: bool = False  # the amount is for one unit
    units: int | None = Field(None, ge=1)  # or for this many
    gift: bool = False
    prepays: bool | None = None  # False takes the term back
    waits: bool | None = None
    wait_days: int | None = Field(None, ge=0, le=1000)
    deadline: date | None = None
    words: str = ""


# Questions and searches


class Ask(Frozen):
    """A question about goods or the shop. A model may bring its `answer`, citing `facts` by id."""

    do: Literal["ask"] = "ask"
    topic: QuestionTopic
    items: Items = ()
    words: str = ""
    place: str = Field("", max_length=100)
    answer: str = ""
    facts: tuple[str, ...] | None = None  # empty if a model looked, and found none


class Search(Frozen):
    """Find goods. Limits filter and `words` rank. It amends the open search unless it is `new`."""

    do: Literal["search"] = "search"
    words: str = ""  # the kind of goods and what they should be like
    without: tuple[str, ...] = ()  # words for what is refused: a brand, a material, an extra
    min_price: Figure | None = None
    max_price: Figure | None = None
    budget_change: Annotated[Decimal, Field(gt=-(10**12), lt=10**12)] | None = None  # "500 more"
    cheapest: bool = False
    like: str | None = None  # a product that they want an alternative to
    place: str = ""
    deadline: date | None = None
    drop: tuple[str, ...] = ()  # constraints to lift: "budget", "deadline", or a want's words
    new: bool = False


class Steer(Frozen):
    """Move the open plan on, without changing its constraints."""

    do: Literal["steer"] = "steer"
    move: Move


# After the sale


class OrderRequest(Frozen):
    """One request about one order. `human.request` is one of the shop's own forms."""

    do: Literal["order"] = "order"
    topic: OrderTopic
    form: str = ""
    order: str = ""  # its number
    among: tuple[str, ...] = ()  # or else the shopper's own orders that their words fit
    elsewhere: bool = False  # they name goods that none of their orders holds
    numbers: tuple[str, ...] = ()  # other numbers in the message, which may be a short order's
    contact: str = ""  # the email or phone that is to prove the order theirs
    unproven: bool = False  # they cannot prove it, so staff check the order
    items: Items = ()
    words: str = ""  # for staff to read
    details: dict[str, str] = {}  # its form's slots, such as the address, in the shopper's words
    asked: tuple[str, ...] = ()  # the slot of each question so far
    confirm: bool = False  # it was read back, and they said yes
    declined: bool = False  # they called it off before it was filed

    def replace(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def with_details(self, /, **details: str) -> Self:
        return self.replace(details=self.details | details)


class Handoff(Frozen):
    do: Literal["handoff"] = "handoff"
    topic: HandoffTopic = "person"
    words: str = ""


# Replies to an expectation


class Yes(Frozen):
    do: Literal["yes"] = "yes"


class No(Frozen):
    do: Literal["no"] = "no"


class Choose(Frozen):
    """The product or option that we asked for."""

    do: Literal["choose"] = "choose"
    item: Item


class Detail(Frozen):
    """The order or the `value` that we asked for, and any other details of that request."""

    do: Literal["detail"] = "detail"
    value: str = ""
    details: dict[str, str] = {}
    order: str = ""
    among: tuple[str, ...] = ()
    contact: str = ""
    unproven: bool = False


# Everything else


class Chat(Frozen):
    do: Literal["chat"] = "chat"
    topic: ChatTopic = "other"
    words: str = ""


class Clarify(Frozen):
    """The message may mean any of these carts, the likeliest first, so ask."""

    do: Literal["clarify"] = "clarify"
    carts: tuple[Items, ...] = Field(min_length=1, max_length=4)


class NotSold(Frozen):
    """They want goods that the shop may not have, or a `version` of its goods that it has not."""

    do: Literal["not_sold"] = "not_sold"
    words: str = ""
    items: Items = ()  # what they may have meant instead
    version: bool = False


class Unclear(Frozen):
    do: Literal["unclear"] = "unclear"
    words: str = ""
    guess: "tuple[Command, ...]" = ()


CartCommand = Price | Total | Add | Change | Remove | SetCart | Buy | Code | Bid
ItemCommand = Price | Add | Change | Remove | SetCart | Buy | Bid | Ask
Command = Annotated[
    CartCommand | ShipTo | Ask | Search | Steer | OrderRequest | Handoff
    | Yes | No | Choose | Detail | Chat | Clarify | NotSold | Unclear,
    Field(discriminator="do"),
]  # fmt: skip
Unclear.model_rebuild()

_LABELS = {
    "price": "price.{}", "total": "price.total", "add": "price.add", "change": "price.total",
    "remove": "price.remove", "keep": "price.total", "buy": "purchase.buy", "code": "price.code",
    "ship_to": "shipping.region", "bid": "bargain.less", "ask": "{}", "order": "{}",
    "search": "recommend.choose", "steer": "recommend.choose", "handoff": "human.{}",
    "yes": "smalltalk.yes", "no": "smalltalk.no", "chat": "smalltalk.{}",
    "clarify": "price.total", "not_sold": "price.total",
}  # fmt: skip
_FREE_TEXT_FIELDS = {"words", "answer", "value", "details", "guess", "numbers", "contact"}


def label_of(command: Command) -> tuple[str, str]:
    """Return the command's intent and topic, as the API and the roles know them."""
    label = _LABELS.get(command.do, "unknown.other").format(getattr(command, "topic", ""))
    intent, _, topic = label.partition(".")
    return intent, topic


def outline(command: Command) -> dict[str, Any]:
    """Return the command as the audit trail keeps it, without defaults or free text."""
    return {"do": command.do} | command.model_dump(
        mode="json", exclude_defaults=True, exclude=_FREE_TEXT_FIELDS
    )


class Expectation(Frozen):
    """The answer that a reply asks for (slot filling).

    A message that does not fit is a new request.
    """

    yes: tuple[Command, ...] = ()  # what a "yes" stands for
    no: tuple[Command, ...] = ()
    okay: bool = True  # whether a mere "OK" is a yes
    slot: str | None = None  # "product", "option", "bid", "place", or one of an order request
    choices: tuple[str, ...] = ()  # the products, or orders, to choose among
    resume: tuple[Command, ...] = ()  # what goes on once the slot is filled
