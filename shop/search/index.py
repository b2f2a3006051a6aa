"""Each worker's in-memory search index, updated incrementally as the shop changes."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from itertools import count

from shop.model.catalog import Product
from shop.model.shop import Shop
from shop.search.catalog.codes import CodeIndex, CodeOwner
from shop.search.catalog.product_index import ProductIndex
from shop.search.collection import Hit
from shop.search.knowledge.concepts import names_among
from shop.search.knowledge.passage_index import PassageIndex
from shop.search.knowledge.passages import Passage


class ShopIndex:
    """Finds listed products only. Call `prepare` or `in_language` before reading it in a turn."""

    def __init__(self, shop: Shop | None = None, language: str | None = None) -> None:
        self._language = language
        self._translated: dict[str, ShopIndex] = {}
        self.catalog = ProductIndex()
        self.passage_index = PassageIndex()
        self._names_in: dict[str, frozenset[str]] = {}
        self._codes = CodeIndex()
        self.position: dict[str, int] = {}  # of each product in the catalogue
        self._indexed: dict[str, Product] = {}
        self._edition: int | None = None
        self._waiting = asyncio.Lock()
        self._writing = threading.Lock()  # a thread outlives a turn that is cancelled
        if shop is not None:
            self.sync(shop)

    async def prepare(self, current: Callable[[], Shop]) -> None:
        """Catch up with the current edition in a thread, so that only those who need it wait."""
        while self._edition != current().edition:
            async with self._waiting:
                if self._edition != (shop := current()).edition:
                    await asyncio.to_thread(self.sync, shop)

    async def in_language(
        self, current: Callable[[], Shop], language: str | None
    ) -> tuple[Shop, "ShopIndex"]:
        """Return the current shop as it reads in a language, and its prepared index."""
        index = self
        if chosen := current().translation_for(language):
            if chosen not in self._translated:
                self._translated[chosen] = ShopIndex(language=chosen)
            index = self._translated[chosen]
        await index.prepare(current)
        return current().in_language(chosen), index

    def sync(self, shop: Shop) -> None:
        """Index whatever differs from the shop of the last call."""
        with self._writing:
            shop = shop.in_language(self._language)
            old, new = self._indexed, {id_: p for id_, p in shop.products.items() if p.listed}
            changed = [id_ for id_, p in new.items() if old.get(id_) is not p and old.get(id_) != p]
            changed += old.keys() - new.keys()
            self.catalog.update((id_, new.get(id_)) for id_ in changed)
            for id_ in changed:
                self._codes.replace(old.get(id_), new.get(id_))
            self._indexed = new
            self.position = dict(zip(new, count()))
            self.passage_index.sync(shop)
            self._names_in = {}
            self._edition = shop.edition

    def named(self, words: str, limit: int = 40) -> list[str]:
        """Return ids of products whose title, aliases, category or brand share a term, best first.

        One typo in a word is forgiven, and a lone Han character finds the names that end in it.
        """
        return [hit.id for hit in self.catalog.named(words, limit)]

    def products(
        self, words: str, *, among: Sequence[str] | None = None, limit: int = 40
    ) -> list[Hit]:
        """Rank products by everything that the catalogue says of them."""
        return self.catalog.search(words, among, limit)

    def by_code(self, code: str) -> CodeOwner | None:
        """Return the product and variant with this normalised id or SKU."""
        return self._codes.by_code(code)

    def by_url(self, url: str) -> CodeOwner | None:
        """Return the product and variant whose page, id or SKU a link holds."""
        return self._codes.by_url(url)

    def passages(self, words: str, product_ids: Sequence[str], limit: int) -> list[Passage]:
        """Return the FAQ and policy passages nearest to the words, whether or not they answer.

        Those that are limited to other products are left out.
        """
        products = [self._indexed[id_] for id_ in product_ids if id_ in self._indexed]
        return [
            entry.passage
            for entry in self.passage_index.search(words, limit)
            if (article := entry.passage.article)
            and (not products or any(map(article.applies_to, products)))
        ]

    def names_in(self, question: str) -> frozenset[str]:
        """Return the products' names that a merchant's question holds, as `joined` stems."""
        known = self._names_in
        if question not in known:
            near = filter(None, map(self._indexed.get, self.named(question, limit=10)))
            names = (name for p in near for name in (p.title, p.name, p.category, *p.aliases))
            known[question] = names_among(names, question)
        return known[question]
