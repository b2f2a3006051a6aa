"""What somebody wants priced."""

from pydantic import Field

from shop.frozen import Frozen

MAX_LINES = 100
MAX_QUANTITY = 100_000


class CartLine(Frozen):
    product_id: str = Field(max_length=255)
    variant_id: str | None = Field(None, max_length=255)  # without one, the first in stock
    quantity: int = Field(1, ge=1, le=MAX_QUANTITY, strict=True)


class Destination(Frozen):
    country: str | None = Field(None, pattern="^[A-Z]{2}$")
    province: str | None = Field(None, max_length=64)
    city: str | None = Field(None, max_length=64)


class Cart(Frozen):
    lines: tuple[CartLine, ...] = Field((), max_length=MAX_LINES)
    codes: tuple[str, ...] = Field((), max_length=20)
    destination: Destination | None = None
