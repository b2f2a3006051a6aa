"""Merges an offer's wording with its settings, and refuses any disagreement."""

from collections.abc import Collection

from rapidfuzz import fuzz, process

from language.normal import normal
from settlement import Reward
from shop.model.catalog import Product
from shop.model.promotions import Discount, Rule, Scope, code_key
from shop.promotions.grammar.conditions import is_plain_name
from shop.promotions.grammar.parser import AmbiguousOffer, ParsedOffer
from shop.promotions.names import goods_named, same_goods

_NEAR = 80  # of 100: how like a known name a slip is


def rule_of(wording: ParsedOffer, code: str | None, rewarded: Scope) -> Rule:
    """Return the wording's rule, with its discount moved to the `rewarded` goods if any."""
    if wording.code and code and code_key(wording.code) != code_key(code):
        raise AmbiguousOffer(f"its wording has the code {wording.code}, but `code` has another")
    rule = wording.rule
    if not rewarded.labels or (isinstance(rule, Discount) and rule.reward):
        return rule
    if isinstance(rule, Discount) and rule.kind == "nth" and rule.n and rule.value:
        return Discount(kind="buy_get", n=rule.n - 1, reward=Reward(value=rule.value), cap=rule.cap)
    raise ValueError('`get` is only for an offer such as "buy 1 get 1 50% off" or 买二送一')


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


def goods_of(name: str | None, given: Scope, products: Collection[Product], setting: str) -> Scope:
    """Return the goods that a wording names, or else those `given` by the setting."""
    if name is None:
        return given
    named = goods_named(name, products)
    if named and not given.labels:
        return named
    if named and not same_goods(named, given, products):
        raise ValueError(f'its wording names "{name}", but {setting} names other goods')
    if named or (given.labels and is_plain_name(name, name)):
        return given
    raise ValueError(
        f'"{name}" is not exactly the name of one product or category: say which in {setting}. '
        'For a gift that is not in the catalogue, write "free mug" or 赠杯子, with `products`'
    )
