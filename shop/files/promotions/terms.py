"""Merges an offer's wording with its settings, and refuses any disagreement."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import product

from rapidfuzz import fuzz, process

from language.normal import normal
from settlement import Reward
from shop.model.promotions import Discount, Rule, Scope, code_key
from shop.promotions.grammar.conditions import is_plain_name
from shop.promotions.grammar.figures import ambiguous
from shop.promotions.grammar.goods import Split, has_minimum, splits_of
from shop.promotions.grammar.parser import EACH_OR_ONCE, AmbiguousOffer, ParsedOffer, parse_offer
from shop.promotions.names import GoodsNames

GOODS_SETTINGS = "`products` or `categories`"

_NEAR = 80  # of 100: how like a known name a slip is
_AND = re.compile(r",? (?:and|or|&) |[,，、和及与或] ?", re.IGNORECASE)
_MAX_LISTED = 6


def rule_of(wording: ParsedOffer, code: str | None, rewarded: Scope) -> Rule:
    """Return the wording's rule, with its discount moved to the `rewarded` goods if any."""
    if wording.code and code and code_key(wording.code) != code_key(code):
        raise AmbiguousOffer(f"its wording has the code {wording.code}, but `code` has another")
    rule = wording.rule
    if not rewarded.labels or (isinstance(rule, Discount) and rule.reward):
        return rule
    if isinstance(rule, Discount) and rule.kind == "nth" and rule.n and rule.value:
        return Discount(kind="buy_get", n=rule.n - 1, reward=Reward(value=rule.value), cap=rule.cap)
    raise ValueError('`get` is only for an offer such as "buy 1 get 1 50% off"')


def check_exclusions(excluded: Scope, labels: Collection[str]) -> None:
    """Refuse a misspelt category or tag, which would give the offer to the goods left out."""
    if not (excluded.categories or excluded.tags):
        return
    for kind, names in (("category", excluded.categories), ("tag", excluded.tags)):
        used = sorted(label.partition(":")[2] for label in labels if label.startswith(f"{kind}:"))
        for name in (name for name in names if normal(name) not in used):
            if near := process.extractOne(
                normal(name), used, scorer=fuzz.ratio, score_cutoff=_NEAR
            ):
                raise AmbiguousOffer(
                    f"no product has the {kind} {name!r} that it excepts; did you mean {near[0]!r}?"
                )


def goods_of(name: str | None, given: Scope, names: GoodsNames, setting: str) -> Scope:
    """Return the X or Y that "buy X, get Y" names, or else the goods `given` by the setting."""
    if name is None:
        return given
    if meanings := names.meanings(name):
        return _chosen(name, meanings, given, names, setting)
    if given.labels and is_plain_name(name, name):
        return given
    raise ValueError(
        f'"{name}" is not exactly the name of one product or category: say which in {setting}. '
        'For a gift that is not in the catalogue, write "free mug", with `products`'
    )


def with_goods(words: str, currency: str, given: Scope, names: GoodsNames) -> ParsedOffer | None:
    """Read a wording that names the catalogue's goods. None if it has no one such reading."""
    readings, unknown = {}, None
    for split in splits_of(words):
        meanings = _listed(split, names, prefer=not given.labels)
        if not meanings and split.leads and not split.whole_kind:
            continue
        try:
            parsed = parse_offer(split.offer, currency)
        except ValueError:
            continue
        rule = parsed.rule
        if parsed.bought or rule.kind == "shipping" or (has_minimum(rule) and not split.apart):
            continue
        if not meanings:
            unknown = unknown or (split.goods if is_plain_name(split.goods, split.goods) else None)
            continue
        if rule.kind == "off" and not has_minimum(rule):
            ways = ambiguous(f'"{words}"', *EACH_OR_ONCE)
            raise ValueError(f"{ways}; name the goods in `products`, `categories` or `tags`")
        scope = _chosen(split.goods, meanings, given, names, GOODS_SETTINGS)
        readings[rule, scope.labels] = replace(parsed, scope=scope)
    if unknown and names.products and not readings:
        raise ValueError(f'no product or category is called "{unknown}"')
    return next(iter(readings.values())) if len(readings) == 1 else None


def _listed(split: Split, names: GoodsNames, prefer: bool) -> list[Scope]:
    """Return what one name, or a list of them, may mean. With `prefer`, "hoodies" is no Hoodie."""

    def meanings(name: str) -> list[Scope]:
        found = names.meanings(name) if any(map(str.isalpha, name)) else []
        return found[-1:] if prefer and (split.whole_kind or names.is_category(name)) else found

    parts = _AND.split(split.goods, maxsplit=_MAX_LISTED - 1)
    return meanings(split.goods) or [
        Scope(
            products=tuple(each for scope in scopes for each in scope.products),
            categories=tuple(each for scope in scopes for each in scope.categories),
        )
        for scopes in product(*map(meanings, parts))
    ]


def _chosen(
    name: str, meanings: list[Scope], given: Scope, names: GoodsNames, setting: str
) -> Scope:
    if given.labels:
        if any(names.same_goods(each, given) for each in meanings):
            return given
        raise ValueError(f'its wording names "{name}", but {setting} names other goods')
    if len(meanings) > 1:
        raise ValueError(f'"{name}" may be a product or a category: say which in {setting}')
    return meanings[0]
