"""One entry of a promotions list, as it is written. Validation takes the `Profile` as context."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from shop.files.cells import parse_flag, parse_moment, parse_money, split_list
from shop.frozen import Frozen
from shop.promotions.offers import Discount, Rule, Scope
from shop.promotions.wording import read_rule


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("expected one value, not a list or `name: value` lines")
    return value


def _money(value: object, info: ValidationInfo) -> int:
    return parse_money(_text(value), _context(info).currency)


def _start(value: object, info: ValidationInfo) -> datetime:
    return parse_moment(_text(value), _context(info).timezone, end=False)


def _end(value: object, info: ValidationInfo) -> datetime:
    return parse_moment(_text(value), _context(info).timezone, end=True)


def _context(info: ValidationInfo) -> Any:
    return info.context


def _list(value: object) -> object:
    return split_list(value) if isinstance(value, str) else value


Money = Annotated[int, BeforeValidator(_money)]
Start = Annotated[datetime, BeforeValidator(_start)]
End = Annotated[datetime, BeforeValidator(_end)]
Flag = Annotated[bool, BeforeValidator(lambda value: parse_flag(_text(value)))]
Names = Annotated[tuple[str, ...], BeforeValidator(_list), Field(min_length=1)]
Label = Annotated[str, Field(min_length=1, max_length=255)]
Count = Annotated[int, Field(ge=0)]


class ScopeEntry(Frozen):
    products: Names = ()
    categories: Names = ()
    tags: Names = ()

    def scope(self) -> Scope:
        return Scope(products=self.products, categories=self.categories, tags=self.tags)


class GroupEntry(Frozen):
    basis: Literal["base", "remaining"] = "base"
    per_order: Count | None = None


class OfferEntry(ScopeEntry):
    offer: str | None = None
    formula: str | None = None
    id: Label | None = None
    name: Label | None = None
    names: dict[str, Label] = {}
    group: str | None = None
    excluded: ScopeEntry = Field(ScopeEntry(), alias="except")
    starts_at: Start | None = Field(None, alias="from")
    ends_at: End | None = Field(None, alias="until")
    balance_from: Start | None = None
    balance_until: End | None = None
    buyers: Names = ()
    code: str | None = None
    held: Flag = False
    per_buyer: Count | None = None
    total: Count | None = None
    cap: Money | None = None
    exclusive: Flag = False

    @model_validator(mode="before")
    @classmethod
    def _one_line(cls, written: object) -> object:
        return {"offer": written} if isinstance(written, str) else written

    def rule(self, currency: str) -> Rule:
        if self.offer is not None and self.formula is None:
            return read_rule(self.offer, currency)
        if self.formula is not None and self.offer is None:
            return Discount(kind="formula", formula=self.formula)
        raise ValueError("give either an offer, such as 满300减50, or a formula")


class PromotionsEntry(Frozen):
    groups: dict[Label, GroupEntry] = {}
    promotions: tuple[OfferEntry, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _bare_list(cls, written: object) -> object:
        return {"promotions": written} if isinstance(written, list) else written
