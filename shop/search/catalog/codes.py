"""Exact look-up of a product by its id, a SKU or its page."""

import re
from urllib.parse import unquote

from language.normal import normal
from shop.model.catalog import Product

CodeOwner = tuple[str, str | None]  # a product's id, and a variant's if the code is a SKU


class CodeIndex:
    """Where products share a code, an id or a page outranks a SKU, and then the first wins."""

    def __init__(self) -> None:
        self._owners: dict[str, tuple[CodeOwner, ...]] = {}

    def replace(self, old: Product | None, new: Product | None) -> None:
        for code, owner in _codes(old):
            if others := tuple(each for each in self._owners.get(code, ()) if each != owner):
                self._owners[code] = others
            else:
                self._owners.pop(code, None)
        for code, owner in _codes(new):
            others = self._owners.get(code, ())
            self._owners[code] = (*others, owner) if owner[1] else (owner, *others)

    def by_code(self, code: str) -> CodeOwner | None:
        owners = self._owners.get(code)
        return owners[0] if owners else None

    def by_url(self, url: str) -> CodeOwner | None:
        plain = normal(unquote(url))
        parts = [_page(plain), *reversed(re.split(r"[/?&=#]|\.html?", plain)[1:])]
        return next(filter(None, map(self.by_code, parts)), None)


def _codes(product: Product | None) -> list[tuple[str, CodeOwner]]:
    if product is None:
        return []
    own = [normal(product.id), *([_page(normal(unquote(product.url)))] if product.url else [])]
    skus = dict.fromkeys(  # the SKU of a row that is sold in any size chooses no size
        (normal(each.sku), (product.id, None if each.source_id else each.id))
        for each in product.variants
        if each.sku
    )
    return [*skus, *((code, (product.id, None)) for code in own)]


def _page(url: str) -> str:
    return re.sub(r"^https?://|^www\.|(?<=//)www\.|/?(#.*)?$", "", url)
