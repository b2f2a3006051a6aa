"""Which web addresses in an assistant's text may be clicked.

A reply can repeat a shopper's words or a buyer's review, so an address in it is not always ours.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from urllib.parse import urlsplit

from shop.model.shop import Shop

_ADDRESS = re.compile(r"(?:https?://|www\.)[!#-&(-;=?-\[\]_a-z~]+", re.IGNORECASE | re.ASCII)


def addresses_in(text: str) -> list[str]:
    """Return the web addresses in a text, without the punctuation that follows them."""
    return [_trimmed(address) for address in _ADDRESS.findall(text)]


class ShopLinks:
    """The addresses of one edition of a shop. Its text is searched only once a reply has one."""

    def __init__(self, shop: Shop) -> None:
        self._shop = shop

    def clickable(self, text: str) -> tuple[str, ...]:
        """Return those on the shop's own hosts, and those that the merchant or staff wrote."""
        found = dict.fromkeys(addresses_in(text))
        return tuple(each for each in found if _host(each) in self._hosts or each in self._written)

    @cached_property
    def _hosts(self) -> set[str]:
        profile, products = self._shop.profile, self._shop.products.values()
        pages = (profile.checkout_url, profile.product_url, *(each.url for each in products))
        return {_host(page) for page in pages if page} - {""}

    @cached_property
    def _written(self) -> set[str]:
        return set(addresses_in("\n".join(self._merchants_texts())))

    def _merchants_texts(self) -> Iterator[str]:
        yield from (article.answer for article in self._shop.articles)
        for product in self._shop.products.values():
            yield from (product.description, *product.selling_points, *product.attributes.values())
        for translation in self._shop.translations.values():
            yield from translation.texts.values()
        for templates in self._shop.templates.values():
            for wordings in templates.values():
                yield from wordings


def _trimmed(address: str) -> str:
    end = address.rstrip(".,;:!?*]")
    while end.endswith(")") and end.count(")") > end.count("("):
        end = end[:-1].rstrip(".,;:!?*]")
    return end


def _host(address: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(f"//{address}" if address.lower().startswith("www.") else address)
        return "" if "@" in parts.netloc else parts.netloc.lower().removeprefix("www.")
    return ""
