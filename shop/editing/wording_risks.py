"""Which products' words are risky under advertising law. A worker reads each text once."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

from compliance import AdFilter, Policy
from shop.model.catalog import Product
from shop.model.shop import Shop

READ_AT_ONCE = 50_000  # characters


@lru_cache(maxsize=1)
def _verdicts(policy: Policy, expired: int) -> dict[int, bool]:
    """Return whether each text read so far, by its hash, is risky. Expiring evidence resets it."""
    return {}


def _copy_of(product: Product) -> tuple[str, str]:
    attributes = map(" ".join, product.attributes.items())
    text = "\n".join((product.title, product.description, *product.selling_points, *attributes))
    return text, product.category


class WordingRisks:
    def __init__(self, shop: Shop, ad_filter: AdFilter, now: datetime) -> None:
        self._filter = ad_filter
        self._today = now.astimezone(shop.profile.timezone).date()
        expired = sum(each.expires < self._today for each in shop.compliance.evidence)
        self._known = _verdicts(shop.compliance, expired)

    def is_risky(self, product: Product) -> bool:
        text, category = copy = _copy_of(product)
        if (key := hash(copy)) not in self._known:
            review = self._filter.check(text, category=category, today=self._today)
            self._known[key] = bool(review.findings)
        return self._known[key]

    def among(self, products: Iterable[Product]) -> tuple[list[Product], int]:
        """Return the risky ones, and how many are left for the next call to read."""
        risky, unread, room = [], 0, READ_AT_ONCE
        for product in products:
            if (verdict := self._known.get(hash(copy := _copy_of(product)))) is None:
                if room > 0:
                    verdict, room = self.is_risky(product), room - len(copy[0])
                else:
                    unread += 1
            if verdict:
                risky.append(product)
        return risky, unread
