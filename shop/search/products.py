"""Products as documents, and words as queries for them."""

import re
from collections.abc import Iterable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from language.normal import normal
from shop.catalog import Product
from shop.search.collection import Collection, Fields, Hit
from shop.search.terms import HAN, terms

_NAME_FIELDS = {"title": 1.0, "name": 0.8}
_ALL_FIELDS = {"title": 3.0, "name": 2.5, "details": 1.5, "description": 1.0}
_WHOLE_NAME_WEIGHT = 10.0
_GUESS_WEIGHT = 0.5  # of a respelt word, or a character that may be part of another word
_MIN_RESPELT_LENGTH = 4
_MAX_QUERY_TERMS = 64
_MAX_QUERY_LENGTH = 300
_NAME_END = re.compile(r"[,|/()\[\]【】]| - |(?<=[一-鿿]) | (?=[0-9])")


class ProductIndex:
    def __init__(self) -> None:
        self._documents = Collection(*_ALL_FIELDS, "shape")
        self._spellings: dict[str, list[str]] = {}  # the words of names, by first letter

    def update(self, products: Iterable[tuple[str, Product | None]]) -> None:
        self._documents.update((id_, _fields(each) if each else None) for id_, each in products)
        self._spellings = {}

    def named(self, words: str, limit: int) -> list[Hit]:
        return self._documents.search(self._query(words, _NAME_FIELDS), limit)

    def search(self, words: str, among: Sequence[str] | None, limit: int) -> list[Hit]:
        return self._documents.search(self._query(words, _ALL_FIELDS), limit, among)

    def _query(self, words: str, fields: dict[str, float]) -> dict[tuple[str, str], float]:
        plain = normal(words[:_MAX_QUERY_LENGTH])
        asked, known = terms(plain), set()
        weights = {("shape", _whole(asked)): _WHOLE_NAME_WEIGHT * fields["title"]}
        for term in list(dict.fromkeys(asked))[:_MAX_QUERY_TERMS]:
            if holding := [name for name in fields if self._documents.frequency(name, term)]:
                known.add(term)
                weights |= {(name, term): fields[name] for name in holding}
            elif meant := self._respelt(term):
                weights |= {(name, meant): fields[name] * _GUESS_WEIGHT for name in _NAME_FIELDS}
        for run in HAN.findall(plain):
            for at, char in enumerate(run):
                if len(run) == 1 or known.isdisjoint((run[at - 1 : at + 1], run[at : at + 2])):
                    around = _gapped(run[at - 1 : at + 2]) if at else []
                    for shape in (f">{char}", *around):
                        if self._documents.frequency("shape", shape):
                            weights["shape", shape] = fields["title"] * _GUESS_WEIGHT
        return weights

    def _respelt(self, term: str) -> str | None:
        """Return the word of some name that is one slip of the finger from this one."""
        if len(term) < _MIN_RESPELT_LENGTH or not (term.isascii() and term.isalpha()):
            return None
        spellings = self._spellings
        if term[0] not in spellings:
            words = (w for name in _NAME_FIELDS for w in self._documents.vocabulary(name, term[0]))
            spellings[term[0]] = [w for w in words if w.isalpha() and len(w) >= _MIN_RESPELT_LENGTH]
        near = process.extractOne(term, spellings[term[0]], scorer=OSA.distance, score_cutoff=1)
        return near[0] if near else None


def _fields(product: Product) -> Fields:
    """`shape` holds whole names, the last character of each, and their Han typo patterns."""
    title = dict.fromkeys(terms(product.title))
    names = normal(" | ".join((*product.aliases, product.category, product.brand)))
    parts = _NAME_END.split(f"{normal(product.title)}|{names}")
    options = (value for variant in product.variants for value in variant.options.values())
    details = (*product.tags, *options, *product.attributes.values(), *product.selling_points)
    return {
        "title": title,
        "name": dict.fromkeys(term for term in terms(names) if term not in title),
        "details": terms(" | ".join(dict.fromkeys(details))),
        "description": terms(product.description),
        "shape": {
            *(_whole(terms(name)) for name in (product.title, *product.aliases)),
            *(f">{part[-1]}" for part in map(str.strip, parts) if HAN.match(part[-1:])),
            *(shape for part in parts for run in HAN.findall(part) for shape in _gapped(run)),
        },
    }


def _whole(name: list[str]) -> str:
    return "=" + "_".join(term for term in name if term != "the")


def _gapped(han: str) -> list[str]:
    """Return every three characters with the middle one left open."""
    return [f"{han[at]}?{han[at + 2]}" for at in range(len(han) - 2)]
