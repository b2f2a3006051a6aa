"""The dialogue state, and what a message is read against."""

from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Any, Self

from pydantic import Field

from agents.commands import Command, Expectation, OrderRequest
from agents.entries import LastVisit, PlacedOrder, Plan, PlannerInstruction
from agents.service.entries import CommandOutcome
from shop.frozen import Frozen
from shop.model.cart import CartLine, Destination
from shop.model.catalog import Product
from shop.model.shop import Shop
from shop.orders import Order
from shop.search import ShopIndex

Lines = tuple[CartLine, ...]
_UNSTORED = Field(exclude=True)  # another role keeps it, or it lasts for one turn
_RECENT = 5


class DialogueState(Frozen):
    page: str | None = None
    focus: CartLine | None = None  # what "it" means
    recent: Lines = ()  # what was in focus before, the latest first
    cart: Lines = ()  # the goods that the shopper has chosen
    enquiry: Lines = ()  # goods that they have only asked the price of
    previous_cart: Lines | None = None  # the cart as it was, while this one awaits a yes
    codes: tuple[str, ...] = ()
    destination: Destination | None = None
    seen_order: str = ""  # the id of the last order whose goods have left the cart
    haggled: bool = False  # there has been a bid, so a bare sum may be another
    last: Command | None = None  # the latest request, which a fragment repeats
    orders: Annotated[tuple[str, ...], _UNSTORED] = ()  # those just discussed
    shown: Annotated[tuple[str, ...], _UNSTORED] = ()  # the latest cards' products
    totals: Annotated[tuple[int, ...], _UNSTORED] = ()  # and their prices
    buttons: Annotated[dict[str, tuple[Command, ...]], _UNSTORED] = Field(default_factory=dict)
    expectation: Annotated[Expectation | None, _UNSTORED] = None
    plan: Annotated[Plan | None, _UNSTORED] = None  # with the constraints of the open search
    instruction: Annotated[PlannerInstruction | None, _UNSTORED] = None  # for the planner

    @property
    def quoted(self) -> Lines:
        """The goods that a quote is for."""
        return self.enquiry or self.cart

    @property
    def held(self) -> tuple[str, ...]:
        """The ids of the products that are in the cart or have been priced."""
        return tuple(dict.fromkeys(line.product_id for line in (*self.enquiry, *self.cart)))

    @property
    def waiting(self) -> bool:
        """Whether a request about an order waits for the shopper's answer."""
        resume = self.expectation.resume if self.expectation else ()
        return bool(resume) and isinstance(resume[0], OrderRequest)

    @property
    def last_request(self) -> OrderRequest | None:
        """The latest request, if it was about an order and no claim."""
        if isinstance(self.last, OrderRequest) and self.last.topic != "price_protection.ask":
            return self.last
        return None

    def in_view(self) -> tuple[str, ...]:
        """Return the products that may be meant without being named, the likeliest first."""
        focus = (self.focus.product_id,) if self.focus else ()
        recent = (line.product_id for line in self.recent)
        page = (self.page,) if self.page else ()
        return tuple(dict.fromkeys((*focus, *self.held, *self.shown, *recent, *page)))

    def line_for(self, product_id: str) -> CartLine:
        """Return a product's line, with the options and quantity in which it was last mentioned."""
        offered = self.plan.offered if self.plan else ()
        known = (self.focus, *self.enquiry, *self.cart, *offered, *self.recent)
        found = (line for line in known if line and line.product_id == product_id)
        return next(found, None) or CartLine(product_id=product_id)

    def with_focus(self, line: CartLine | None) -> Self:
        """Move the focus. If it is another product or variant, the old one goes to `recent`."""
        old = self.focus
        if old == line:
            return self
        same = old and line and old.product_id == line.product_id
        if old is None or (line and same and old.variant_id in (None, line.variant_id)):
            return self.replace(focus=line)
        return self.replace(focus=line, recent=tuple(dict.fromkeys((old, *self.recent)))[:_RECENT])

    def replace(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


@dataclass(frozen=True, slots=True)
class ReadingContext:
    """The shop and the day, and where this buyer left off on an earlier visit."""

    shop: Shop
    index: ShopIndex
    today: date
    last_visit: LastVisit | None = None
    placed: tuple[PlacedOrder, ...] = ()  # from this conversation's quotes
    orders: tuple[Order, ...] = ()  # the shopper's, newest first, once a message may concern them

    def on_sale(self, product_id: str | None) -> Product | None:
        product = self.shop.products.get(product_id or "")
        return product if product and product.listed else None


Applied = tuple[DialogueState, list[CommandOutcome]]  # the next state, and what is to be replied to


@dataclass(frozen=True, slots=True)
class Reading:
    """What a reader made of a message."""

    commands: list[Command] = field(default_factory=list)
    complete: bool = True  # every word is accounted for
    emotion: str = "calm"
    applied: Applied | None = None  # the result of `run`, if the reader has already worked it out
