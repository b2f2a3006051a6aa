"""The manifest of the shop's stored pages, and the status of its last publication."""

from blackboard.keys import Key
from shop.frozen import Frozen
from shop.ledger import LEDGER
from shop.live.edits.facts import Fact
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
    """The pages that are served, that were last published, and that await confirmation."""

    shop_id: str
    status: PublicationStatus
    served: PageNames
    filed: PageNames  # the folder as far as it was published, without the edits made since
    waiting: PageNames | None = None
    articles: str | None = None  # those that were added by API
    store_rules: str | None = None  # as they were last read from a connected store
    edited: tuple[Fact, ...] = ()  # the rules that are served as the console set them
    uploaded: tuple[str, ...] = ()  # products, as they were last imported in the console

    def names(self) -> set[str]:
        """Return the name of every page that must stay in the store."""
        names = {name for name in (self.articles, self.store_rules, *self.uploaded) if name}
        for pages in filter(None, (self.served, self.filed, self.waiting)):
            names |= {pages.rules, *pages.products}
        return names

    def with_status(self, **updates: object) -> "Manifest":
        """Return a copy with these status fields changed."""
        return self.model_copy(update={"status": self.status.model_copy(update=updates)})

    def next_version(self, *, reworded: bool, **updates: object) -> "Manifest":
        """Return the next version. With `reworded`, the edition advances too."""
        status = self.status
        after = self.with_status(version=status.version + 1, edition=status.edition + reworded)
        return after.model_copy(update=updates)
