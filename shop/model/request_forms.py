"""Requests that a shopper can make, as given under `requests` in shop.yaml."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from shop.frozen import Frozen
from shop.model.promotions import Scope
from shop.parsing.fields import AS_LIST, Words

SlotKind = Literal["text", "address", "email", "phone", "contact", "date", "product"]
OrderStatus = Literal["pending", "paid", "shipped", "delivered"]
ANY_LANGUAGE = "any"
INVOICE = "invoice"  # the one built-in request that a shop may redefine
_ON_EVERY_TICKET = ("order", "verified", "team", "request")

# One text, or one for each language.
Wording = Annotated[
    dict[str, Annotated[str, Field(min_length=1, max_length=500)]],
    BeforeValidator(lambda text: {ANY_LANGUAGE: text} if isinstance(text, str) else text),
]


def _plain_name(name: str) -> str:
    if not name.replace("-", "_").isidentifier() or len(name) > 40:
        raise ValueError("a name holds up to 40 letters, digits, _ and -, and starts with a letter")
    return name


Name = Annotated[str, AfterValidator(_plain_name)]


def worded(wording: dict[str, str], language: str) -> str:
    """Return the text in this language, or else in English, or else the first."""
    return wording.get(language) or wording.get("en") or next(iter(wording.values()), "")


class Slot(Frozen):
    """A detail to collect. It may be written as its question alone."""

    question: Wording = {}
    label: Wording = {}  # for reading it back
    kind: SlotKind = "text"
    choices: Annotated[Words, Field(max_length=6)] = ()

    @model_validator(mode="before")
    @classmethod
    def _only_a_question(cls, written: object) -> object:
        return {"question": written} if isinstance(written, str) else written


class RequestForm(Frozen):
    title: Wording = {}  # what shoppers read; by default, its name
    when: Words = ()  # a message that holds one of these phrases asks for it
    order: bool = True  # whether it is about an order
    status: Annotated[tuple[OrderStatus, ...], AS_LIST] = ()  # that the order must be in
    products: Words = ()
    categories: Words = ()
    tags: Words = ()
    ask: Annotated[dict[Name, Slot], Field(max_length=10)] = {}
    team: str = Field("", max_length=100)  # whose ticket it is
    handoff: bool = False  # staff also take over the chat
    reply: Wording = {}  # what happens next, said once it is filed

    @cached_property
    def scope(self) -> Scope:
        return Scope(products=self.products, categories=self.categories, tags=self.tags)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.status and not self.order:
            raise ValueError("`status` is that of an order, so it cannot go with `order: no`")
        if taken := next((name for name in self.ask if name in _ON_EVERY_TICKET), None):
            raise ValueError(f"a ticket has its own `{taken}`; give this detail another name")
        return self


def _complete(forms: dict[str, RequestForm]) -> dict[str, RequestForm]:
    for name, form in forms.items():
        if not form.when and name != INVOICE:
            raise ValueError(f"{name} needs `when`: the words with which shoppers ask for it")
        if silent := next((key for key, slot in form.ask.items() if not slot.question), None):
            raise ValueError(f"{name} needs a `question` for {silent}")
    return forms


RequestForms = Annotated[dict[Name, RequestForm], Field(max_length=50), AfterValidator(_complete)]
