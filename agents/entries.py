"""The entries that roles share. How they speak is in `agents.speech`."""

from typing import Any

from blackboard.board import Entry, Family
from shop.buyers import Buyer
from shop.cart import Cart, CartLine
from shop.frozen import Frozen


class Visit(Frozen):
    """How the conversation was opened."""

    product_id: str | None = None  # the page that the shopper was on
    language: str | None = None  # that page's language
    channel: str = "web"


class Message(Frozen):
    id: str
    text: str
    product_id: str | None = None  # the page that the shopper is on now
    cart: tuple[CartLine, ...] | None = None  # the storefront's own cart, when it has changed


class Signal(Frozen):
    """An input that is not the shopper's: a timer, a staff action or a receipt."""

    id: str
    kind: str
    data: dict[str, Any] = {}


class Request(Frozen):
    """Every input that is still unanswered, oldest first."""

    messages: tuple[Message, ...] = ()
    signals: tuple[Signal, ...] = ()


class Style(Frozen):
    """How an experiment's arm wants replies worded. Nothing that prices may read it."""

    use_model: bool = True
    model: str | None = None
    tone: str | None = None
    templates: dict[str, dict[str, tuple[str, ...]]] = {}  # language -> key -> wordings


class Understanding(Frozen):
    """What the service agent made of the request as a whole."""

    intent: str
    emotion: str = "calm"


class Ask(Frozen):
    """One thing that the shopper wants, filed under its intent.

    A plain price question leaves `text` and `message_id` empty, so that asking it again is no
    change and the quote is reused.
    """

    topic: str
    text: str = ""
    message_id: str = ""
    product_ids: tuple[str, ...] = ()  # those named in this message, if any
    angry: bool = False  # answer it, but make no pitch


# Written by the coordinator.
VISIT = Entry("visit", Visit)
REQUEST = Entry("request", Request, kept=False)
SIGNALS = Entry("signals", tuple[Signal, ...])  # for agents that messages do not concern
STYLE = Entry("style", Style)

# Written by the facts loader.
SHOP_VERSION = Entry("shop", int)
BUYER = Entry("buyer", Buyer)  # absent for a guest

# Written by the service agent.
UNDERSTANDING = Entry("understanding", Understanding, passing=True)
ASK = Family("ask", Ask, passing=True)
LANGUAGE = Entry("language", str)
FOCUS = Entry("focus", CartLine)  # the product being talked about
CART = Entry("cart", Cart)  # what a price question or "I'll take it" refers to
