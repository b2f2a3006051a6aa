"""The product index: its fields, and ranked queries over them."""

import re
from collections.abc import Iterable, Mapping, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from language.normal import normal
from shop.model.catalog import Product
from shop.search.catalog.kinds import product_kinds
from shop.search.catalog.thesaurus import thesaurus_key
from shop.search.collection import Clauses, DocumentIndex, Fields, Hit
from shop.search.terms import HAN, terms

_NAME_FIELDS = {"title": 1.0, "name": 0.8}
_ALL_FIELDS = {"title": 3.0, "name": 2.5, "details": 1.5, "description": 1.0}
_STRENGTHS = {"title": 1.0, "name": 1.0, "details": 0.8, "description": 0.6}
_KIND_STRENGTH = 1.4
_CHARACTER_STRENGTH = 0.4
_WHOLE_NAME_WEIGHT = 10.0
_GUESS_WEIGHT = 0.5  # of a respelt word, or a character that may be part of another word
_MIN_TYPO_LENGTH = 4
_MAX_QUERY_TERMS = 64
_MAX_QUERY_LENGTH = 300
_NAME_END = re.compile(r"[,|/()\[\]【】]| - |(?<=[一-鿿]) | (?=[0-9])")
_DENIAL = re.compile(
    r"(?:不[带含能可]|不支持|不适[合用]|没有)[一-鿿]{1,6}|(?:\b(?:no|not|never|without)|n't)"
    r"(?: (?:work|suitable|compatible|safe|use|for|on|in|with|an?|the))*[ -][a-z]+"
)
_NO = re.compile(r"不|无|否|没|no\b|none\b")


class ProductIndex:
    def __init__(self) -> None:
        self._documents = DocumentIndex(*_ALL_FIELDS, "shape", "kind")
        self._spellings: dict[str, list[str]] = {}  # the words of names, by first letter

    def update(self, products: Iterable[tuple[str, Product | None]]) -> None:
        self._documents.update((id_, _fields(each) if each else None) for id_, each in products)
        self._spellings = {}

    def named(self, words: str, limit: int) -> list[Hit]:
        return self._documents.search(self._query(words, _NAME_FIELDS), limit)

    def search(self, words: str, among: Sequence[str] | None, limit: int) -> list[Hit]:
        return self._documents.search(self._query(words, _ALL_FIELDS), limit, among)

    def ranked(
        self, keywords: Iterable[Mapping[str, float]], kinds: Sequence[str], limit: int
    ) -> list[str]:
        """Return the best products by BM25, for keywords that are each some weighted phrases."""
        weights: dict[tuple[str, str], float] = {}
        for phrase, weight in (pair for phrases in keywords for pair in phrases.items()):
            places = {(f, term): by for term in terms(phrase) for f, by in _ALL_FIELDS.items()}
            places["kind", thesaurus_key(phrase)] = _ALL_FIELDS["title"]
            places["shape", phrase] = _CHARACTER_STRENGTH
            weights |= {
                at: weight * by for at, by in places.items() if self._documents.frequency(*at)
            }
        within = ("kind", kinds) if kinds else None
        return [hit.id for hit in self._documents.search(weights, limit, within=within)]

    def matching(
        self,
        phrases: Mapping[str, float],
        limit: int,
        among: Sequence[str] | None = None,
        kinds: Sequence[str] = (),
    ) -> dict[str, float]:
        """Return how strongly each product says one of these weighted phrases.

        A name that holds the phrase gives its full weight, a description less, and being that
        kind of thing more.
        """
        clauses: dict[tuple[str, tuple[str, ...]], float] = {}
        for phrase, weight in sorted(phrases.items(), key=lambda pair: pair[1]):
            if self.is_kind(kind := thesaurus_key(phrase)):
                clauses["kind", (kind,)] = weight * _KIND_STRENGTH
            if len(phrase) == 1:
                clauses["shape", (phrase,)] = weight * _CHARACTER_STRENGTH
            needed = tuple(terms(phrase))
            for field, strength in _STRENGTHS.items() if needed else ():
                if self._documents.frequency(field, needed[0]):
                    clauses[field, needed] = weight * strength
        within = ("kind", kinds) if kinds else None
        return dict(self._documents.holding(clauses, limit, among, within))

    def titled(self, names: Iterable[str], among: Sequence[str]) -> set[str]:
        """Return the products whose own title says one of these names."""
        clauses = {("title", needed): 1.0 for name in names if (needed := tuple(terms(name)))}
        return {hit.id for hit in self._documents.holding(clauses, len(among), among)}

    def of_kind(self, kinds: Iterable[str], limit: int) -> list[str]:
        clauses: Clauses = {("kind", (kind,)): 1.0 for kind in kinds}
        return [hit.id for hit in self._documents.holding(clauses, limit)]

    def is_kind(self, kind: str) -> bool:
        """Return whether some product has this among its `product_kinds`."""
        return self._documents.frequency("kind", kind) > 0

    def has_term(self, term: str) -> bool:
        return any(self._documents.frequency(field, term) for field in _ALL_FIELDS)

    def __len__(self) -> int:
        return len(self._documents)

    def _query(self, words: str, fields: dict[str, float]) -> dict[tuple[str, str], float]:
        plain = normal(words[:_MAX_QUERY_LENGTH])
        asked, known = terms(plain), set()
        weights = {("shape", _whole(asked)): _WHOLE_NAME_WEIGHT * fields["title"]}
        for term in list(dict.fromkeys(asked))[:_MAX_QUERY_TERMS]:
            if holding := [name for name in fields if self._documents.frequency(name, term)]:
                known.add(term)
                weights |= {(name, term): fields[name] for name in holding}
            elif meant := self.correct_typo(term):
                weights |= {(name, meant): fields[name] * _GUESS_WEIGHT for name in _NAME_FIELDS}
        for run in HAN.findall(plain):
            for at, char in enumerate(run):
                if len(run) == 1 or known.isdisjoint((run[at - 1 : at + 1], run[at : at + 2])):
                    around = _gapped(run[at - 1 : at + 2]) if at else []
                    for shape in (f">{char}", *around):
                        if self._documents.frequency("shape", shape):
                            weights["shape", shape] = fields["title"] * _GUESS_WEIGHT
        return weights

    def correct_typo(self, term: str) -> str | None:
        """Return a word from product names that is one edit from this term, or None."""
        if len(term) < _MIN_TYPO_LENGTH or not (term.isascii() and term.isalpha()):
            return None
        spellings = self._spellings
        if term[0] not in spellings:
            words = (w for name in _NAME_FIELDS for w in self._documents.vocabulary(name, term[0]))
            spellings[term[0]] = [w for w in words if w.isalpha() and len(w) >= _MIN_TYPO_LENGTH]
        near = process.extractOne(term, spellings[term[0]], scorer=OSA.distance, score_cutoff=1)
        return near[0] if near else None


def _fields(product: Product) -> Fields:
    """Return a product's index fields.

    `shape` holds whole names, Han characters, name endings and typo patterns.
    """
    title = dict.fromkeys(terms(product.title))
    names = normal(" | ".join((*product.aliases, product.category, product.brand)))
    parts = _NAME_END.split(f"{normal(product.title)}|{names}")
    options = (value for variant in product.variants for value in variant.options.values())
    facts = (v if _NO.match(normal(v)) else f"{n} {v}" for n, v in product.attributes.items())
    details = (*product.tags, *options, *facts, *product.selling_points)
    return {
        "title": title,
        "name": dict.fromkeys(term for term in terms(names) if term not in title),
        "details": _affirmed(" | ".join(dict.fromkeys(details))),
        "description": _affirmed(product.description),
        "kind": product_kinds(product),
        "shape": {
            *(_whole(terms(name)) for name in (product.title, *product.aliases)),
            *"".join(HAN.findall(normal(product.title))),
            *(f">{part[-1]}" for part in map(str.strip, parts) if HAN.match(part[-1:])),
            *(shape for part in parts for run in HAN.findall(part) for shape in _gapped(run)),
        },
    }


def _affirmed(text: str) -> list[str]:
    return terms(_DENIAL.sub(" ", normal(text)))


def _whole(name: list[str]) -> str:
    return "=" + "_".join(term for term in name if term != "the")


def _gapped(han: str) -> list[str]:
    """Return every three characters with the middle one left open."""
    return [f"{han[at]}?{han[at + 2]}" for at in range(len(han) - 2)]
