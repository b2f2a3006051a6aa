"""The cart: lines, discount codes and a destination."""

from typing import Annotated

from pydantic import Field

from shop.frozen import Frozen

MAX_LINES = 100
MAX_QUANTITY = 100_000
MAX_OPTIONS = 20

_Name = Annotated[str, Field(max_length=255)]


class CartLine(Frozen):
    """One line. With no `variant_id`, it is priced as an in-stock variant that has `options`."""

    product_id: str = Field(max_length=255)
    variant_id: str | None = Field(None, max_length=255)
    quantity: int = Field(1, ge=1, le=MAX_QUANTITY, strict=True)
    options: tuple[tuple[_Name, _Name], ...] = Field((), max_length=MAX_OPTIONS)  # (option, value)


class Destination(Frozen):
    country: str | None = Field(None, pattern="^[A-Z]{2}$")
    province: str | None = Field(None, max_length=64)
    city: str | None = Field(None, max_length=64)


class Cart(Frozen):
    lines: tuple[CartLine, ...] = Field((), max_length=MAX_LINES)
    codes: tuple[str, ...] = Field((), max_length=20)
    destination: Destination | None = None
