"""Which pages make up the shop, and what became of the last attempt to publish it."""

from blackboard.keys import Key
from shop.frozen import Frozen
from shop.ledger import LEDGER
from shop.live.price_cuts import PriceCut
from shop.promotions.identity import Rename

HEAD = Key(LEDGER, "shop:head")  # tiny, as every turn reads it: the shop's version
CONTENTS = Key(LEDGER, "shop:contents")
TOPIC = "shop"


class Pages(Frozen):
    rules: str
    products: tuple[str, ...]


class Waiting(Frozen):
    """The changes in a folder that are not served until they are confirmed."""

    id: str
    count: int  # of cuts
    cuts: tuple[PriceCut, ...]  # the first hundred
    renames: tuple[Rename, ...] = ()  # the first hundred


class Status(Frozen):
    version: int = 0
    edition: int = 0
    errors: tuple[str, ...] = ()  # why the folder, as it now stands, is not being served
    waiting: Waiting | None = None
    paused_cuts: dict[str, tuple[PriceCut, ...]] = {}  # what resuming would do, by offer id


class Contents(Frozen):
    shop_id: str
    status: Status
    served: Pages
    filed: Pages  # the folder as far as it was published, without the edits made since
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
