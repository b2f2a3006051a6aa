"""Finds the products that a message names, at a cost that does not grow with the catalogue."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import unquote

from agents.service.vocabulary import is_aspect
from agents.service.words import GOODS, is_blank, is_everyday, says, stem, stems, tokens, uncommon
from language.normal import normal
from language.spans import Span, blank
from shop.catalog import Product
from shop.shop import Shop

_MOST_SCANNED = 200  # of the products that share a phrase's rarest term
_LONGEST_PHRASE = 40
_MOST_PHRASES = 12
_SHORTEST_MISSPELT = 5
_CODE = re.compile(r"[a-z0-9]+(?:[-_.][a-z0-9]+)*")
_NAME_END = re.compile(r"[,|/()\[\]【】]| - |(?<=[一-鿿]) | (?=[0-9])")
_PART, _KIND, _WHOLE = range(3)
# A name's last word says what the thing is: 洗衣机 fits 滚筒洗衣机 better than 洗衣机罩.
_FORMS = {_WHOLE: "< {} >", _KIND: " {} >"}


@dataclass(frozen=True, slots=True)
class Mention(Span):
    product_ids: tuple[str, ...]  # more than one if the words fit several
    plain: bool = True  # False for words such as 防水, which may describe rather than name
    whole: bool = False  # a full title, an alias or an id
    counted: bool = False  # by its place in a list
    partial: bool = False  # so many products share its words that not all were looked at
    variant_id: str | None = None  # when named by its SKU


@dataclass(frozen=True, slots=True)
class _Phrases(Span):
    words: tuple[str, ...]
    rows: list[int]


class Names:
    """Each product's names are one line of terms, found through its words and pairs of words."""

    def __init__(self, shop: Shop) -> None:
        self._ids: list[str] = []
        self._lines: list[str] = []
        self._rows: dict[str, list[int]] = defaultdict(list)
        self._codes: dict[str, tuple[str, str | None]] = {}
        self._spellings: dict[str, str] = {}
        for product in shop.products.values():
            if product.listed:
                self._add(product)
        self._rows = dict(self._rows)
        for term in self._rows:
            if term.isascii() and term.isalpha() and len(term) >= _SHORTEST_MISSPELT:
                self._spellings.update(dict.fromkeys(_one_short(term), term))

    def find(self, plain: str) -> list[Mention]:
        """In the order of the message, which has been through `normal`."""
        coded = list(self._coded(plain))
        plain = blank(plain, coded)
        found = tokens(plain)
        words = [stem(token[0]) for token in found]
        phrases = self._phrases(plain, found, self._respelt(words))
        named = [self._mention(group) for group in self._grouped(plain, phrases)]
        for code in coded:  # 冲锋衣 SKU_88921 is one product
            named = [other for other in named if code.product_ids[0] not in other.product_ids]
        return sorted(coded + named, key=lambda mention: mention.start)

    def ending_in(self, character: str) -> tuple[str, ...]:
        """鞋 alone asks for whatever is a kind of 鞋."""
        return tuple(self._ids[row] for row in self._rows.get(f">{character}", [])[:_MOST_SCANNED])

    def linked(self, link: str) -> tuple[str, str | None] | None:
        """The product and variant whose id, SKU or page a link holds."""
        plain = normal(unquote(link))
        parts = [_page(plain), *reversed(re.split(r"[/?&=#]|\.html?", plain)[1:])]
        return next((self._codes[part] for part in parts if part in self._codes), None)

    def _add(self, product: Product) -> None:
        row = len(self._ids)
        whole = [_terms(name) for name in (product.title, *product.aliases)]
        parts = _NAME_END.split(normal(product.title))
        kinds = [_terms(name) for name in (*parts, product.category, product.brand)]
        self._ids.append(product.id)
        self._lines.append(
            "".join(f"< {' '.join(name)} >" for name in whole)
            + "".join(f"[ {' '.join(name)} >" for name in kinds if name and name not in whole)
        )
        for term in {term for name in whole + kinds for term in _keys(name)}:
            self._rows[term].append(row)
        if whole[0] and not whole[0][-1].isascii():
            self._rows[f">{whole[0][-1]}"].append(row)
        for called in {" ".join(name) for name in whole}:
            self._rows[f"<{called}"].append(row)
        for name in whole + kinds:
            if len(name) > 2 and not name[-2].isascii():
                self._spellings[f"{name[-3]}?{name[-1]}"] = name[-2]
        for variant in product.variants:
            if variant.sku:
                self._codes.setdefault(normal(variant.sku), (product.id, variant.id))
        self._codes[normal(product.id)] = product.id, None
        if product.url:
            self._codes[_page(normal(unquote(product.url)))] = product.id, None

    def _coded(self, plain: str) -> Iterator[Mention]:
        for code in _CODE.finditer(plain):
            ordinary = code[0].isalpha() or (code[0].isdigit() and len(code[0]) < 5)
            if not ordinary and (known := self._codes.get(code[0])):
                yield Mention(*code.span(), (known[0],), whole=True, variant_id=known[1])

    def _respelt(self, words: list[str]) -> list[str]:
        """Mends one wrong letter in a word, or the middle character of a name such as 冲峰衣."""
        mended = list(words)
        for at, word in enumerate(words):
            if not word.isascii():
                if 0 < at < len(words) - 1 and f"{words[at - 1]} {word}" not in self._rows:
                    mended[at] = self._spellings.get(f"{words[at - 1]}?{words[at + 1]}", word)
            elif len(word) >= _SHORTEST_MISSPELT and word not in self._rows and word not in GOODS:
                near = (self._spellings.get(key) for key in _one_short(word))
                meant = next((term for term in near if term and term[0] == word[0]), word)
                mended[at] = word if is_everyday(word) else meant
        return mended

    def _phrases(self, plain: str, found: list[re.Match[str]], words: list[str]) -> list[_Phrases]:
        phrases: list[_Phrases] = []
        at = 0
        while at < len(words) and len(phrases) < _MOST_PHRASES:
            length, rows = self._longest(words[at : at + _LONGEST_PHRASE])
            if length > 1 and self._overruns(words[at : at + length + 1], length, rows):
                length, rows = self._longest(words[at : at + length - 1])
            start, end = found[at].start(), found[at + max(length, 1) - 1].end()
            if rows and words[at] != "the" and _could_name(plain[start:end]):
                phrases.append(_Phrases(start, end, (" ".join(words[at : at + length]),), rows))
                at += length
            else:
                at += 1
        return phrases

    def _longest(self, words: list[str]) -> tuple[int, list[int]]:
        """How many of the first words some name holds together, and the rows that hold them."""
        length = 1
        while length < len(words) and f"{words[length - 1]} {words[length]}" in self._rows:
            length += 1
        for count in range(length, 0, -1):
            phrase, rarest = " ".join(words[:count]), self._rarest(words[:count])
            if len(rarest) > _MOST_SCANNED:
                called = self._rows.get(f"<{phrase}", [])[:_MOST_SCANNED]
                rarest = sorted({*called, *rarest[:_MOST_SCANNED]})
            if rows := self._holding(rarest, (phrase,)):
                return count, rows
        return 0, []

    def _rarest(self, words: list[str]) -> list[int]:
        return min((self._rows.get(key, []) for key in _keys(words)), key=len)

    def _overruns(self, words: list[str], length: int, rows: list[int]) -> bool:
        """Whether a phrase's last word only happens to go on as some name does.

        静音洗衣机 is 静音 and 洗衣机, although 静音洗 begins the name of a 静音洗烘一体机.
        """
        last = words[length - 1]
        stray = is_everyday(last)  # "hoodie with", 洗衣机两台
        if not last.isascii():
            begins_another = length < len(words) and " ".join(words[length - 1 :]) in self._rows
            stray = length > 2 and (stray or begins_another)
        return stray and all(
            _fit(self._lines[row], " ".join(words[:length])) == _PART for row in rows
        )

    def _holding(self, rows: list[int], phrases: tuple[str, ...]) -> list[int]:
        for phrase in phrases:
            spaced = f" {phrase} "
            rows = [row for row in rows if spaced in self._lines[row]]
        return rows

    def _grouped(self, plain: str, phrases: list[_Phrases]) -> list[_Phrases]:
        """Joins neighbours that describe one product, as in 静音的洗衣机."""
        groups: list[_Phrases] = []
        for phrase in phrases:
            if groups and not _parts(plain[groups[-1].end : phrase.start], plain[phrase.end :]):
                last = groups[-1]
                words = last.words + phrase.words
                if self._describes(phrase, last, plain):
                    continue
                if rows := self._holding(sorted({*last.rows, *phrase.rows}), words):
                    groups[-1] = _Phrases(last.start, phrase.end, words, rows)
                    continue
            groups.append(phrase)
        return groups

    def _describes(self, phrase: _Phrases, name: _Phrases, plain: str) -> bool:
        """In 面霜保湿吗 and 洗衣机静音吗, what follows the name is the question."""
        if is_aspect(phrase.of(plain)):
            return True
        rows = self._holding(name.rows, phrase.words) if len(name.rows) == 1 else []
        return any(_fit(self._lines[row], phrase.words[0]) == _PART for row in rows)

    def _fitting_best(self, group: _Phrases) -> tuple[int, list[int]]:
        for fit, form in _FORMS.items():
            marks = [form.format(words) for words in group.words]
            if rows := {row for mark in marks for row in group.rows if mark in self._lines[row]}:
                return fit, sorted(rows)
        return _PART, group.rows

    def _mention(self, group: _Phrases) -> Mention:
        best, rows = self._fitting_best(group)
        distinctive = any(len(words.split()) > 3 or _is_model(words) for words in group.words)
        partial = all(len(self._rarest(words.split())) > _MOST_SCANNED for words in group.words)
        return Mention(
            group.start,
            group.end,
            tuple(self._ids[row] for row in rows),
            best > _PART or distinctive,
            whole=best == _WHOLE,
            partial=partial and best < _WHOLE,
        )


def _parts(gap: str, after: str) -> bool:
    """Whether a phrase stands apart from the one before: 洗衣机不要白汀, 洗衣机，白汀的不要."""
    refused = says("refusal", gap) or (bool(gap) and after.startswith("的不"))
    return refused or says("and", gap)


def _terms(name: str) -> list[str]:
    return stems(normal(name).removeprefix("the "))


def _keys(words: list[str]) -> list[str]:
    alone = [word for word in words if word.isascii() or len(words) == 1]
    return alone + [f"{one} {two}" for one, two in pairwise(words)]


def _fit(line: str, phrase: str) -> int:
    return next((fit for fit, form in _FORMS.items() if form.format(phrase) in line), _PART)


def _could_name(words: str) -> bool:
    rest = uncommon(words).strip()
    short = words.isascii() and len(rest) < 3 and not _is_model(rest)
    return not (is_blank(rest) or rest.isdigit() or short)


def _is_model(words: str) -> bool:
    return re.search("[a-z][0-9]", words) is not None


def _one_short(word: str) -> list[str]:
    return [word, *(word[:at] + word[at + 1 :] for at in range(len(word)))]


def _page(link: str) -> str:
    return re.sub(r"^https?://|^www\.|(?<=//)www\.|/?(#.*)?$", "", link)
