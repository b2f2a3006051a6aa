"""A shop's texts in another language, and the shop as a reader of that language sees it.

Translations are looked up by their original text, so an edited text is never shown with the
translation of what it used to say. Ids, amounts, carts and signed quotes are never translated.
"""

import re
from collections.abc import Iterable
from dataclasses import fields, replace
from functools import cached_property
from typing import Any

from shop.frozen import Frozen
from shop.model.catalog import Product, TranslatedProduct
from shop.model.knowledge import Article, ProductReview
from shop.model.profile import Profile
from shop.model.wishes import Wish

_JOINTS = re.compile(r"( / | \(|\)| ×)")  # of a label such as: Tee (White / M) ×2
_MAX_PIECES = 41


def text_key(text: str) -> str:
    return " ".join(text.split())


class Translator:
    """Returns a text's translation, or the text itself if there is none."""

    def __init__(self, texts: dict[str, str]) -> None:
        self._texts = dict(texts)
        self._translations = set(texts.values())
        self._products: dict[str, TranslatedProduct] = {}
        self.latest: tuple[object, Any] = None, None  # a shop, and its view in this language

    def __bool__(self) -> bool:
        return bool(self._texts)

    def __call__(self, text: str) -> str:
        """Translate a text whole or, if it is a label made of several, piece by piece."""
        if not self._texts:
            return text
        if (whole := self._whole(text)) != text:
            return whole
        pieces, start, parts = _JOINTS.split(text), 0, []
        if not 1 < len(pieces) <= _MAX_PIECES:
            return text
        while start < len(pieces):
            runs = (("".join(pieces[start:end]), end) for end in range(len(pieces), start, -1))
            known = ((self._texts[run], end) for run, end in runs if run in self._texts)
            part, start = next(known, (pieces[start], start + 1))
            parts.append(part)
        return "".join(parts)

    def has(self, text: str) -> bool:
        """Return whether a text has a translation, or is one."""
        return text_key(text) in self._texts or text in self._translations

    def products(self, products: dict[str, Product]) -> dict[str, TranslatedProduct]:
        """Return the products translated. Only those that have changed are done again."""
        known = self._products
        self._products = {
            id_: had if (had := known.get(id_)) and had.original is each else self._product(each)
            for id_, each in products.items()
        }
        return self._products

    def profile(self, profile: Profile) -> Profile:
        tags = {
            key: tag.model_copy(update={name: self._whole(text) for name, text in tag})
            for key, tag in profile.buyer_tags.items()
        }
        return profile.model_copy(update={"name": self._whole(profile.name), "buyer_tags": tags})

    def article(self, article: Article) -> Article:
        questions = tuple(dict.fromkeys(map(self._whole, article.questions)))
        answer = self._whole(article.answer)
        return article.model_copy(update={"questions": questions, "answer": answer})

    def review(self, review: ProductReview) -> ProductReview:
        return review.model_copy(update={"text": self._whole(review.text)})

    def wish(self, wish: Wish) -> Wish:
        return wish.model_copy(update={"attributes": self._both(wish.attributes)})

    def _whole(self, text: str) -> str:
        return self._texts.get(text_key(text), text)

    def _both(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each for name in names for each in (name, self._whole(name))))

    def _pairs(self, pairs: dict[str, str]) -> dict[str, str]:
        translated = {self._whole(name): self._whole(value) for name, value in pairs.items()}
        return translated if len(translated) == len(pairs) else pairs

    def _product(self, product: Product) -> TranslatedProduct:
        """The original's names and categories still find it, and its offers still cover it."""
        title, name = self._whole(product.title), product.name
        if title != product.title:
            self._texts.setdefault(name, title)
        variants = tuple(replace(v, options=self._pairs(v.options)) for v in product.variants)
        if len({v.name for v in variants}) < len({v.name for v in product.variants}):
            variants = product.variants  # the translation does not tell them apart
        renamed = () if title == product.title else (product.title, name)
        translated: dict[str, Any] = {
            "title": title,
            "short_name": self._whole(name),
            "aliases": tuple(dict.fromkeys((*product.aliases, *renamed))),
            "variants": variants,
            "default_options": self._pairs(product.default_options),
            "description": self._whole(product.description),
            "category": self._whole(product.category),
            "category_paths": (product.category, *product.category_paths),
            "brand": self._whole(product.brand),
            "tags": self._both(product.tags),
            "attributes": self._pairs(product.attributes),
            "selling_points": tuple(map(self._whole, product.selling_points)),
        }
        own = {field.name: getattr(product, field.name) for field in fields(product)}
        return TranslatedProduct(**own | translated, original=product)


class Translation(Frozen):
    texts: dict[str, str] = {}  # by the `text_key` of the original

    @cached_property
    def translator(self) -> Translator:
        return Translator(self.texts)
