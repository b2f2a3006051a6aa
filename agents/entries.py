"""The board entries that roles share. Their replies are in `agents.responses`."""

from datetime import datetime, timedelta
from typing import Any, Literal

from pydantic import Field

from agents.commands import Command, Move, label_of
from blackboard.board import Entry, Family
from blackboard.keys import Key, tag_of
from shop.buyers import Buyer
from shop.frozen import Frozen
from shop.model.agreement import Agreed
from shop.model.cart import MAX_LINES, Cart, CartLine, Destination
from shop.model.quote import Unverified
from shop.search.catalog.needs import Needs

Detail = Literal["chips", "stages", "full"]


class Visit(Frozen):
    """How the conversation was opened."""

    product_id: str | None = None  # the page that the shopper was on
    language: str | None = None  # that page's language
    channel: str = "web"


class CardAction(Frozen):
    """What a button on a card means. `quote` prices exactly these lines, and no others.

    `about` only says which product the message's text is about.
    """

    do: Literal["price", "add", "remove", "quote", "about"]
    lines: tuple[CartLine, ...] = Field(min_length=1, max_length=MAX_LINES)


class PlacedOrder(Frozen):
    """An order that was made from one of this conversation's quotes."""

    order_id: str
    number: str  # as its buyer knows it
    quote_id: str
    product_ids: tuple[str, ...]
    after: int  # the id of the transcript's last line at the time


class Message(Frozen):
    id: str
    text: str
    product_id: str | None = None  # the page that the shopper is on now
    cart: tuple[CartLine, ...] | None = None  # the storefront's own cart, when it has changed
    photos: tuple[str, ...] = ()  # their ids. With any, `text` may be empty
    language: str | None = None  # the page's, when it has changed
    action: CardAction | None = None

    @property
    def is_tap(self) -> bool:
        """Whether its action says it all, and its text is only for people to read."""
        return self.action is not None and self.action.do != "about"


class Signal(Frozen):
    """An input that is not the shopper's: a timer, a staff action or a receipt."""

    id: str
    kind: str
    data: dict[str, Any] = {}


class PendingInputs(Frozen):
    """Every input that is still unanswered, oldest first."""

    messages: tuple[Message, ...] = ()
    signals: tuple[Signal, ...] = ()


class Style(Frozen):
    """How an experiment's arm wants replies worded. Nothing that prices may read it."""

    use_model: bool = True
    model: str | None = None
    tone: str | None = None
    templates: dict[str, dict[str, tuple[str, ...]]] = {}  # language -> key -> wordings
    plan_detail: Detail | None = None


class Understanding(Frozen):
    """What the service agent made of the request as a whole."""

    intent: str
    emotion: str = "calm"
    demands: tuple[str, ...] = ()  # conditions of theirs that a mandate may call deal-breakers
    returning: bool = False  # they point back at an earlier visit


class RoleTask(Frozen):
    """A command for a role, filed under its intent.

    A plain price question has no `message_id`, so that asking it again is no change and the quote
    is reused.
    """

    command: Command
    message_id: str = ""
    angry: bool = False  # answer it, but make no pitch

    @property
    def topic(self) -> str:
        return label_of(self.command)[1]

    @property
    def product_ids(self) -> tuple[str, ...]:
        """Those that the shopper named."""
        return tuple(item.product for item in getattr(self.command, "items", ()) if item.product)


class BargainOutcome(Frozen):
    """How this turn's round of bargaining ended. Quotes take the agreement from the ledger."""

    agreement: Agreed | None = None
    closing: bool = False  # both sides have said yes, so the reply leads to checkout
    refused: bool = False  # a condition was turned down, so it must not


class PlannerInstruction(Frozen):
    """What the shopper has just told the planner, with all their constraints as they now stand."""

    move: Move
    needs: Needs
    chosen: tuple[CartLine, ...] = ()  # the cart that they want to buy
    fresh: bool = False  # it begins a new plan
    codes: tuple[str, ...] = ()
    detail: Detail | None = None


class Plan(Frozen):
    """What other roles know of an open plan."""

    needs: Needs
    offered: tuple[CartLine, ...] = ()  # the latest shortlist, in the wanted size and colour
    chosen: tuple[CartLine, ...] = ()
    held: tuple[str, ...] = ()  # products that get no checkout link until they are `cleared`
    cleared: Cart | None = None  # checked, or knowingly not, and then confirmed
    unverified: Unverified = ()
    awaits_address: bool = False
    recallable: bool = False  # there is an earlier shortlist

    def covers(self, cart: Cart) -> bool:
        return any(line.product_id in self.held for line in cart.lines)

    def withholds(self, cart: Cart) -> bool:
        cleared = self.cleared and (self.cleared.lines, self.cleared.destination)
        return self.covers(cart) and cleared != (cart.lines, cart.destination)


SILENCE = timedelta(hours=12)  # after which a buyer has come back, rather than gone on


class LastVisit(Frozen):
    """Where a buyer left off. It holds no price."""

    at: datetime
    language: str | None = None
    focus: CartLine | None = None
    destination: Destination | None = None
    words: str = ""  # something that they said, which may be recited to them

    def is_old(self, now: datetime) -> bool:
        return now - self.at >= SILENCE


def last_visit_key(buyer_id: str) -> Key:
    return Key(tag_of(buyer_id), f"bookmark:{buyer_id}")


class SalesAdvice(Frozen):
    """What memory hands the copywriter."""

    history: dict[str, tuple[str, ...]] = {}  # this shopper's, so never for a shared draft
    line: str = ""  # one that staff have approved for this situation
    leads: bool = True  # whether it comes before the answer, or after


# Written by the coordinator.
VISIT = Entry("visit", Visit)
REQUEST = Entry("request", PendingInputs, persisted=False)
SIGNALS = Entry("signals", tuple[Signal, ...])  # for agents that messages do not concern
STYLE = Entry("style", Style)
ORDERED = Entry("ordered", tuple[PlacedOrder, ...], persisted=False)  # oldest first

# Written by the facts loader.
SHOP_VERSION = Entry("shop", int)
BUYER = Entry("buyer", Buyer)  # absent for a guest
LAST_VISIT = Entry("bookmark", LastVisit, persisted=False)

# Written by the memory agent.
ADVICE = Entry("advice", SalesAdvice, persisted=False)

# Written by the bargaining agent.
BARGAINED = Entry("bargained", BargainOutcome, clear_if_unwritten=True)

# Written by the planner.
PLAN = Entry("plan", Plan)

# Written by the service agent.
INSTRUCTION = Entry("instruction", PlannerInstruction, persisted=False)
UNDERSTANDING = Entry("understanding", Understanding, clear_if_unwritten=True)
ROLE_TASK = Family("ask", RoleTask, clear_if_unwritten=True)
LANGUAGE = Entry("language", str)
FOCUS = Entry("focus", CartLine)  # the product being talked about
CART = Entry("cart", Cart)  # what a price question or "I'll take it" refers to
