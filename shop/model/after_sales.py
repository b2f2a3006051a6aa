"""The after-sales policy, as given in shop.yaml. Where it says nothing, staff decide."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from shop.frozen import Frozen
from shop.model.promotions import Scope
from shop.parsing.fields import AS_LIST, Words

Kind = Literal["cancel", "address", "return", "exchange"]
Payer = Literal["buyer", "shop"]
Days = Annotated[int, Field(ge=0, le=3650)]  # after the day of delivery; zero is no returns


class ReturnException(Frozen):
    """Another window for some goods. With both a scope and `sale`, goods must meet both."""

    products: Words = ()
    categories: Words = ()
    tags: Words = ()
    sale: bool = False  # bought at a sale price
    days: Days

    @cached_property
    def scope(self) -> Scope:
        return Scope(products=self.products, categories=self.categories, tags=self.tags)

    @model_validator(mode="after")
    def _names_goods(self) -> Self:
        if not (self.products or self.categories or self.tags or self.sale):
            raise ValueError("name the goods, with products, categories, tags or `sale: yes`")
        return self


class ReturnPolicy(Frozen):
    """It covers exchanges too."""

    days: Days
    exceptions: tuple[ReturnException, ...] = ()  # of several that fit, the shortest holds
    postage: Payer | None = None
    faulty_postage: Payer | None = None  # for damaged or wrong goods


class Cutoff(Frozen):
    """Until when an order may be changed: the step that ends it, and at most `minutes`."""

    until: Literal["paid", "shipped"] = "shipped"
    minutes: int | None = Field(None, ge=0, le=525_600)  # after it was placed


class AfterSalesPolicy(Frozen):
    returns: ReturnPolicy | None = None
    cancel: Cutoff | None = None
    address: Cutoff | None = None
    automatic: Annotated[tuple[Kind, ...], AS_LIST] = ()  # what the assistant does itself

    @model_validator(mode="after")
    def _automatic_within_a_policy(self) -> Self:
        for kind in self.automatic:
            setting = "returns" if kind in ("return", "exchange") else kind
            if getattr(self, setting) is None:
                raise ValueError(f"{kind} can be automatic only if `{setting}` states its limits")
        return self
