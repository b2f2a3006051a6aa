"""Infers a product's kind from the head noun of its names: a bike rack is a rack."""

import re
from functools import lru_cache

from language.normal import normal
from shop.model.catalog import Product
from shop.search.catalog.thesaurus import thesaurus, thesaurus_key
from shop.search.terms import HAN

MAX_KIND_CHARACTERS = 6
MAX_KIND_WORDS = 2
_NAME_END = re.compile(r"[,|/>&+()\[\]【】]| [-–] | and |(?<=[一-鿿]) ")
_AFTERTHOUGHT = re.compile(r" (?:for|with|in|by) [^|]*")
_TRAILING = re.compile(r"(?:[^\w]|\b[a-z]*\d\w*|(?<=[一-鿿])[a-z\d]+| set| pair)+$")
_ACCESSORY = re.compile("配件|耗材|附件")
_MAX_NAME_LENGTH = 120


def product_kinds(product: Product) -> set[str]:
    """Return the thesaurus keys, and the shop's own words, for what the product is.

    Tags and the middle of a title count unless the product is plainly of another kind.
    """
    lexicon = thesaurus()
    kinds = {kind for name in (product.category, *product.aliases) for kind in heads(name)}
    title = heads(product.title)
    kinds |= title & lexicon.kinds if kinds & lexicon.kinds and HAN.search(product.title) else title
    known = (kinds & lexicon.kinds) - lexicon.departments
    known |= title & heads(product.category)  # the title and the category agree
    hinted = {thesaurus_key(normal(tag)) for tag in product.tags} & lexicon.kinds
    if not _ACCESSORY.search(product.category):
        hinted |= _mentioned(normal(product.title))
    return kinds | {
        kind
        for kind in hinted
        if not known or any(kind in lexicon.covered(own) for own in known - {kind})
    }


@lru_cache(maxsize=4096)
def heads(name: str) -> frozenset[str]:
    """Return the candidate head words of each part of a name, down to the first known kind."""
    found: set[str] = set()
    for part in _NAME_END.split(_AFTERTHOUGHT.sub("", normal(name[:_MAX_NAME_LENGTH]))):
        part = _TRAILING.sub("", part)
        if HAN.match(part[-1:]):
            endings = [part[-size:] for size in range(MAX_KIND_CHARACTERS, 0, -1)]
        else:
            endings = [" ".join(part.split()[-size:]) for size in range(MAX_KIND_WORDS, 0, -1)]
        for ending in filter(None, map(thesaurus_key, endings)):
            found.add(ending)
            if ending in thesaurus().kinds:
                break
    return frozenset(found)


def _mentioned(title: str) -> set[str]:
    """Return the kinds anywhere in a Chinese title, which often goes on after naming its own."""
    pieces: set[str] = set()
    for run in HAN.findall(title):
        sizes = range(2, MAX_KIND_CHARACTERS)
        pieces |= {run[at : at + size] for at in range(len(run) - 1) for size in sizes}
    return pieces & thesaurus().kinds
