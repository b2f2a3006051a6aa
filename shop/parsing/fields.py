"""Pydantic field types for the shop's YAML files. The validation context is the `Profile`."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from language.normal import normal
from shop.parsing.dates import parse_moment
from shop.parsing.values import parse_flag, parse_money, split_list


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("expected one value, not a list or `name: value` lines")
    return value


def _money(value: object, info: ValidationInfo[Any]) -> int:
    return parse_money(_text(value), info.context.currency)


def _money_unless_stored(value: object, info: ValidationInfo[Any]) -> object:
    return value if info.context is None else _money(value, info)


def _start(value: object, info: ValidationInfo[Any]) -> datetime:
    return parse_moment(_text(value), info.context.timezone, end=False)


def _end(value: object, info: ValidationInfo[Any]) -> datetime:
    return parse_moment(_text(value), info.context.timezone, end=True)


# A list may also be written as one text, with commas.
AS_LIST = BeforeValidator(lambda value: split_list(value) if isinstance(value, str) else value)

Money = Annotated[int, BeforeValidator(_money)]
StoredMoney = Annotated[int, BeforeValidator(_money_unless_stored)]  # read back as minor units
Start = Annotated[datetime, BeforeValidator(_start)]
End = Annotated[datetime, BeforeValidator(_end)]
Flag = Annotated[bool, BeforeValidator(lambda value: parse_flag(_text(value)))]
Words = Annotated[tuple[str, ...], AS_LIST]
Names = Annotated[Words, Field(min_length=1)]
Label = Annotated[str, Field(min_length=1, max_length=255)]
Count = Annotated[int, Field(ge=0)]


def tag_key(tag: str) -> str:
    """Return a buyer tag in a form that ignores case and character width."""
    return normal(tag).strip()


TagKey = Annotated[str, AfterValidator(tag_key)]  # a tag that the shop's files name
