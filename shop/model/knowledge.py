"""Articles, size charts and reviews."""

from decimal import Decimal

from pydantic import Field

from shop.frozen import Frozen
from shop.model.catalog import Product


class Article(Frozen):
    """A FAQ entry, or one section of a policy, as plain text."""

    questions: tuple[str, ...]  # the ways it is asked, or the section's headings
    answer: str
    source: str = ""  # the file that it came from
    products: tuple[str, ...] = ()  # ids. With `categories`, what the answer is limited to
    categories: tuple[str, ...] = ()
    id: str = Field("", exclude_if=lambda value: not value)  # a file's, once it has been edited

    def applies_to(self, product: Product) -> bool:
        """Return whether the answer is true of `product`.

        One with no limits is true of every product.
        """
        if not (self.products or self.categories) or product.id in self.products:
            return True
        return not categories_of(product).isdisjoint(map(str.casefold, self.categories))


def categories_of(product: Product) -> set[str]:
    """Return a product's categories and tags, casefolded."""
    names = (*product.category_names(), *product.tags)
    return {name.strip().casefold() for name in names if name}


class Size(Frozen):
    """One row of a size chart. Ranges include both ends."""

    name: str
    height_cm: tuple[Decimal, Decimal] | None = None
    weight_kg: tuple[Decimal, Decimal] | None = None


class ProductReview(Frozen):
    rating: int  # 1 to 5
    text: str
