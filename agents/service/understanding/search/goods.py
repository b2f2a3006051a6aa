"""Which goods a search asks for, and which of the shop's products those are."""

import re
from collections.abc import Iterable, Sequence

from agents.service.understanding.search.cues import CUES, FORMS, is_filler, precedes
from agents.service.understanding.search.phrases import SearchPhrase
from shop.model.catalog import Product
from shop.search.catalog.kinds import heads, product_kinds
from shop.search.catalog.needs import MAX_GOODS, Goods
from shop.search.catalog.product_index import ProductIndex
from shop.search.catalog.thesaurus import thesaurus, thesaurus_key

_IN_PASSING = re.compile("[用里上]|(?:能|可以|也能)[一-鿿]{1,6}的| (?:is|keeps) [a-z]+ing")
_BREAK = re.compile("[,;。.!]|(?<=[一-鿿]) ")
_FOR = re.compile(r"\b(?:for|with|to|that|which)\b")


def asked_for(
    found: Sequence[SearchPhrase], plain: str, catalog: ProductIndex
) -> list[SearchPhrase]:
    """Return the phrases that name the wanted goods: one, or several that "or" joins.

    That is the last kind of the first noun phrase. Goods that are spoken of in passing, or that
    only describe the next ones, are passed over.
    """
    kinds = [
        phrase for phrase in found if phrase.kind and _is_wanted(phrase, found, plain, catalog)
    ]
    listed = [phrase for phrase in kinds if thesaurus_key(phrase.text) in thesaurus().kinds]
    if any(thesaurus_key(phrase.text) not in thesaurus().departments for phrase in listed):
        kinds = [
            phrase for phrase in kinds if thesaurus_key(phrase.text) not in thesaurus().departments
        ]
    wanted: list[SearchPhrase] = []
    for phrase in kinds:
        gap = plain[wanted[-1].end : phrase.start] if wanted else ""
        if not wanted or (CUES["either"].search(gap) and is_filler(gap) and not _FOR.search(gap)):
            wanted.append(phrase)
            continue
        heads_it = _continues(gap) and (phrase in listed or phrase.text.isascii() or not listed)
        surer = wanted[-1] not in listed and phrase in listed and not _FOR.search(gap)
        sold = not (_continues(gap) or _is_sold(wanted[-1], catalog)) and _is_sold(phrase, catalog)
        if heads_it or surer or (sold and not _FOR.search(gap)):
            wanted[-1] = phrase
    return wanted


def describing(found: Sequence[SearchPhrase], kind: SearchPhrase, plain: str) -> list[SearchPhrase]:
    """Return the phrases that stand right before a kind, as "electric" does before "kettle"."""
    words, start = [], kind.start
    for phrase in reversed([each for each in found if each.start < kind.start]):
        if plain[phrase.end : start].strip(" -") not in ("", "的"):
            break
        if not phrase.text.isascii() and phrase.end < start and "带" not in plain[: phrase.start]:
            break
        words.append(phrase)
        start = phrase.start
    return words


def goods_named(names: Sequence[SearchPhrase], catalog: ProductIndex) -> Goods:
    """Return the products of these kinds or, marked as `missing`, the nearest that there are."""
    lexicon = thesaurus()
    label = " / ".join(name.text for name in names)
    keys = [thesaurus_key(name.text) for name in names]
    if goods := _of_kinds(_covered(keys, catalog), catalog, label=label):
        return goods
    wider = [kind for own in keys for kind in lexicon.broader(own)]
    if goods := _of_kinds(_covered(wider, catalog), catalog, label=label, missing=True):
        return goods
    titled = catalog.matching({name.text: 1.0 for name in names}, MAX_GOODS)
    nearest = tuple(id_ for id_, strength in titled.items() if strength >= 1)
    return Goods(label=label, product_ids=nearest, missing=True)


def goods_like(product: Product, catalog: ProductIndex) -> Goods:
    """Return the other products of its kind, of the next wider kind, or else of its category."""
    lexicon = thesaurus()
    own = product_kinds(product)
    listed = (own & lexicon.kinds) - lexicon.departments
    wider = {kind for each in listed for kind in lexicon.broader(each)}
    for kinds in (listed, wider, heads(product.category), own):
        goods = _of_kinds(_covered(kinds, catalog), catalog, unlike=product.id)
        if goods and goods.product_ids:
            return goods
    return Goods(product_ids=(), unlike=product.id)


def _covered(kinds: Iterable[str], catalog: ProductIndex) -> tuple[str, ...]:
    every = {narrower for kind in kinds for narrower in thesaurus().covered(kind)}
    return tuple(sorted(filter(catalog.is_kind, every)))


def _of_kinds(
    kinds: tuple[str, ...],
    catalog: ProductIndex,
    *,
    label: str = "",
    missing: bool = False,
    unlike: str | None = None,
) -> Goods | None:
    if not (found := catalog.of_kind(kinds, MAX_GOODS)):
        return None
    ids = tuple(id_ for id_ in found if id_ != unlike)
    return Goods(label=label, product_ids=ids, kinds=kinds, missing=missing, unlike=unlike)


def _is_the_problem(kind: SearchPhrase, plain: str) -> bool:
    """Return whether the goods are the shopper's problem: a later clause asks what would help."""
    later = _BREAK.search(plain, kind.end)
    return bool(later and FORMS["remedy"].search(plain, later.end()))


def _is_sold(kind: SearchPhrase, catalog: ProductIndex) -> bool:
    return bool(_covered([thesaurus_key(kind.text)], catalog))


def _continues(gap: str) -> bool:
    """Return whether the gap between two kinds keeps them in one noun phrase."""
    return not gap.strip(" -") or (not gap.isascii() and gap.isalnum())


def _is_wanted(
    kind: SearchPhrase, found: Sequence[SearchPhrase], plain: str, catalog: ProductIndex
) -> bool:
    """Return whether a kind is what the shopper wants, and is not merely mentioned.

    A department, or a kind that is not sold, must also end its noun phrase.
    """
    first = min((phrase.start for phrase in describing(found, kind, plain)), default=kind.start)
    if FORMS["worn_out"].match(plain, kind.end + 1):
        return True
    if precedes("passing", plain, first if kind.text.isascii() else kind.start):
        return False
    if FORMS["purpose"].search(plain, 0, kind.start):
        return False
    if _IN_PASSING.match(plain, kind.end) or _is_the_problem(kind, plain):
        return False
    own = thesaurus_key(kind.text)
    if own not in thesaurus().departments and _covered([own], catalog):
        return True
    after = plain[kind.end : kind.end + 1]
    following = next((phrase for phrase in found if phrase.start >= kind.end), None)
    if kind.text.isascii():
        return not following or following.kind or bool(plain[kind.end : following.start].strip())
    return after != "的" and (is_filler(plain[kind.end : kind.end + 2]) or is_filler(after))
