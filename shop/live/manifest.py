"""Which pages make up the shop, and what became of the last attempt to publish it."""

from blackboard.keys import Key
from shop.frozen import Frozen
from shop.ledger import LEDGER
from shop.live.price_cuts import PriceCut
from shop.promotions.identity import Rename

HEAD = Key(LEDGER, "shop:head")  # tiny, as every turn reads it: the shop's version
MANIFEST = Key(LEDGER, "shop:contents")
TOPIC = "shop"


class PageNames(Frozen):
    rules: str
    products: tuple[str, ...]


class HeldChanges(Frozen):
    """The changes in a folder that are not served until they are confirmed."""

    id: str
    count: int  # of cuts
    cuts: tuple[PriceCut, ...]  # the first hundred
    renames: tuple[Rename, ...] = ()  # the first hundred


class PublicationStatus(Frozen):
    version: int = 0
    edition: int = 0
    errors: tuple[str, ...] = ()  # why the folder, as it now stands, is not being served
    waiting: HeldChanges | None = None
    paused_cuts: dict[str, tuple[PriceCut, ...]] = {}  # what resuming would do, by offer id


class Manifest(Frozen):
    shop_id: str
    status: PublicationStatus
    served: PageNames
    filed: PageNames  # the folder as far as it was published, without the edits made since
    waiting: PageNames | None = None
    articles: str | None = None  # those that were added by API

    def names(self) -> set[str]:
        names = {self.articles} if self.articles else set()
        for pages in filter(None, (self.served, self.filed, self.waiting)):
            names |= {pages.rules, *pages.products}
        return names

    def reporting(self, **news: object) -> "Manifest":
        return self.model_copy(update={"status": self.status.model_copy(update=news)})

    def advanced(self, *, reworded: bool, **news: object) -> "Manifest":
        """The next version."""
        status = self.status
        after = self.reporting(version=status.version + 1, edition=status.edition + reworded)
        return after.model_copy(update=news)
