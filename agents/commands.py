"""What a shopper can ask for: the closed set of commands that readers make and roles read.

No command sets a price. Each has the `intent` and `topic` that the API and the roles know it by.
"""

from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from shop.frozen import Frozen

Figure = Annotated[Decimal, Field(gt=0, lt=10**12)]  # as a shopper says it, in major units


class Search(Frozen):
    """Find goods. Limits filter and `words` rank. It amends the open search unless it is `new`."""

    do: Literal["search"] = "search"
    words: str = ""  # the kind of goods and what they should be like
    without: tuple[str, ...] = ()  # words for what is refused: a brand, a material, an extra
    min_price: Figure | None = None
    max_price: Figure | None = None
    budget_change: Annotated[Decimal, Field(gt=-(10**12), lt=10**12)] | None = None  # "500 more"
    cheapest: bool = False
    like: str | None = None  # a product that they want an alternative to
    place: str = ""
    deadline: date | None = None
    drop: tuple[str, ...] = ()  # constraints to lift: "budget", "deadline", or a want's words
    new: bool = False
