"""What the shop can tell a shopper, besides its catalogue."""

from decimal import Decimal

from shop.frozen import Frozen


class Article(Frozen):
    """A FAQ entry, or one section of a policy, as plain text."""

    questions: tuple[str, ...]  # the ways it is asked, or the section's headings
    answer: str
    source: str = ""  # the file that it came from


class Size(Frozen):
    """One row of a size chart. Ranges include both ends."""

    name: str
    height_cm: tuple[Decimal, Decimal] | None = None
    weight_kg: tuple[Decimal, Decimal] | None = None


class Review(Frozen):
    rating: int  # 1 to 5
    text: str
