"""Which pages make up the shop, and what became of the last attempt to publish it."""

from blackboard.keys import Key
from shop.frozen import Frozen
from shop.ledger import LEDGER

HEAD = Key(LEDGER, "shop:head")  # tiny, as every turn reads it: the shop's version
CONTENTS = Key(LEDGER, "shop:contents")
TOPIC = "shop"


class Pages(Frozen):
    rules: str
    products: tuple[str, ...]


class PriceCut(Frozen):
    product_id: str
    variant_id: str
    before: int
    after: int


class Waiting(Frozen):
    """A folder that is not served until its price cuts are confirmed."""

    id: str
    count: int
    cuts: tuple[PriceCut, ...]  # the first hundred


class Status(Frozen):
    version: int = 0
    edition: int = 0
    errors: tuple[str, ...] = ()  # why the folder, as it now stands, is not being served
    waiting: Waiting | None = None


class Contents(Frozen):
    shop_id: str
    status: Status
    served: Pages
    filed: Pages  # the folder as it was last published, without the edits made since
    waiting: Pages | None = None
    articles: str | None = None  # those that were added by API

    def names(self) -> set[str]:
        names = {self.articles} if self.articles else set()
        for pages in filter(None, (self.served, self.filed, self.waiting)):
            names |= {pages.rules, *pages.products}
        return names

    def reporting(self, **news: object) -> "Contents":
        return self.model_copy(update={"status": self.status.model_copy(update=news)})

    def advanced(self, *, reworded: bool, **news: object) -> "Contents":
        """The next version."""
        status = self.status
        after = self.reporting(version=status.version + 1, edition=status.edition + reworded)
        return after.model_copy(update=news)
