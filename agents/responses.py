"""A role's response: template keys and typed values, which the copywriter renders as text."""

from datetime import date, datetime
from typing import Any

from pydantic import ConfigDict, Field

from agents.commands import Command, Expectation
from agents.quote_items import QuoteItem
from blackboard.board import Entry, Family
from shop.frozen import Frozen
from shop.model.cart import CartLine
from shop.model.catalog import Product
from shop.model.quote import Quote


def money(minor: int) -> dict[str, int]:
    """A value that a template prints as an amount in the shop's currency."""
    return {"$money": minor}


def moment(at: datetime, *, year: bool = False) -> dict[str, Any]:
    """A value that a template prints as a day and a time in the shop's time zone."""
    return {"$moment": at.isoformat()} | ({"year": True} if year else {})


def day(on: date, *, year: bool = False) -> dict[str, Any]:
    return {"$day": on.isoformat()} | ({"year": True} if year else {})


class Utterance(Frozen):
    """One sentence or paragraph.

    A `draft` is sent in place of the template if the guard finds it true to `facts` and `reviews`.
    With no draft, a model may word it from `facts` if the templates also have `<key>.brief`.
    Beside cards, `<key>.short` takes its place in the short text, and `<key>.note` goes on a card.
    """

    key: str
    values: dict[str, Any] = Field(default_factory=dict)  # JSON data, and the typed values above
    facts: tuple[str, ...] = ()  # the shop's statements that a model's wording may repeat
    question: str = ""  # the shopper's words, if a model needs them. Such a draft is never shared
    draft: str = ""  # the answer to `question` that a model has already written
    reviews: tuple[str, ...] = ()  # the buyers' words that the draft cites
    commands: tuple[Command, ...] = ()  # what it stands for, as a quick reply
    aside: bool = False  # nobody asked, so a language that has no words for it goes without
    sign_in: bool = False  # it tells a guest to sign in, as a key that ends in `.sign_in` does
    card: str = ""  # the product whose card takes its note; by default, the quote's does


class Card(Frozen):
    product_id: str
    title: str
    total: int  # what this buyer would pay for one
    currency: str
    note: str = ""
    url: str = ""
    image: str = ""
    detail: str = ""  # what the reply says of it, which the short text leaves out
    facts: tuple[tuple[str, str], ...] = ()  # (name, value): its column of a comparison

    @classmethod
    def of(cls, product: Product, total: int, currency: str) -> "Card":
        return cls(
            product_id=product.id,
            title=product.title,
            total=total,
            currency=currency,
            note=next(iter(product.selling_points), ""),
            url=product.url,
            image=product.image,
        )


class Response(Frozen):
    """All that one role has to say in this turn. Lower ranks speak first."""

    says: tuple[Utterance, ...]
    rank: int = 50
    product_id: str | None = None  # what it is about; the filter judges by its category
    quote: Quote | None = None  # the send path removes the offers that are not public
    quote_items: tuple[QuoteItem, ...] = ()
    cards: tuple[Card, ...] = ()
    illustrations: tuple[Card, ...] = ()  # cards of what it is about, if the reply shows no others
    quick_replies: tuple[Utterance, ...] = ()
    expectation: Expectation | None = None  # if it asks something
    focus: CartLine | None = None  # what "it" means from now on, if it singles something out
    handoff: str | None = None  # why staff take over with this reply
    panels: dict[str, Any] = Field(default_factory=dict)  # more fields, such as `claim`; no prose


class LastResponse(Frozen):
    """What the last replies put in front of the shopper."""

    model_config = ConfigDict(extra="ignore")  # format 1 stored more

    product_ids: tuple[str, ...] = ()  # the latest cards, for "the second one"
    totals: tuple[int, ...] = ()  # of the last reply's cards, for "the cheaper one"
    buttons: dict[str, tuple[Command, ...]] = {}  # by each quick reply's normalised text
    expectation: Expectation | None = None
    focus: CartLine | None = None
    wordings: dict[str, int] = {}  # how often each template has been used, to vary the next


SAY = Family("say", Response, clear_if_unwritten=True)
LAST_RESPONSE = Entry("shown", LastResponse)  # written by the copywriter; other roles recall it
