"""Splits a shop's rules into facts, each of which is edited, and overridden by a file, alone."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from hashlib import blake2b
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from settlement import Layer
from shop.frozen import Frozen
from shop.model.knowledge import Article
from shop.model.mandate import Mandate
from shop.model.profile import Profile
from shop.model.promotions import Offer, Paused, Promotions, code_key
from shop.model.shipping import Rate, ShippingTable
from shop.model.shop import Shop
from shop.promotions.identity import id_in_file
from shop.promotions.pausing import offer_of

Kind = Literal[
    "setting",
    "offer",
    "rate",
    "mandate",
    "article",  # one that a file brought
    "added",  # an article that was added by API or in the console
    "product",
    "stock",
    "row",  # a product as it was last uploaded
]
FILED = "file-"  # starts the id of an article that a file brought
_AFTER_SALES = "after_sales."


class Fact(NamedTuple):
    kind: Kind
    id: str
    variant_id: str = ""  # of stock


Values = Mapping[Fact, Any]  # None is a fact that the shop lacks


class GroupedOffer(Frozen):
    """An offer under the id that its file gives it, with the group that it needs."""

    entry: Offer | Paused
    group: Layer | None = None

    @property
    def offer(self) -> Offer:
        return offer_of(self.entry)


def settings_of(profile: Profile) -> dict[str, Any]:
    settings = profile.model_dump(mode="json")
    return settings | {_AFTER_SALES + k: v for k, v in settings.pop("after_sales").items()}


def offers_of(promotions: Promotions) -> dict[str, GroupedOffer]:
    groups = {group.id: group for group in promotions.groups}
    found = {}
    entries: list[Offer | Paused] = [*promotions.offers, *promotions.paused]
    for entry in entries:
        offer = offer_of(entry)
        offer = offer.model_copy(update={"id": id_in_file(offer), "aliases": ()})
        moved = {"offer": offer, "position": 0}
        entry = entry.model_copy(update=moved) if isinstance(entry, Paused) else offer
        found[offer.id] = GroupedOffer(entry=entry, group=groups.get(offer.group))
    return found


def rates_of(table: ShippingTable) -> dict[str, Rate]:
    return {"/".join(rate.region): rate for rate in table.rates}


def mandates_of(mandates: Iterable[Mandate]) -> dict[str, Mandate]:
    return {"\n".join(sorted(each.scope.labels)): each for each in mandates}


def articles_of(articles: Iterable[Article]) -> dict[str, Article]:
    """Return a file's articles by an id that lasts while their question and limits do."""
    found: dict[str, Article] = {}
    for article in articles:
        name = article.id or _article_id((article.questions[:1], *_limits(article)))
        while name in found:
            name = _article_id(name)
        found[name] = article
    return found


def _article_id(identity: object) -> str:
    return FILED + blake2b(repr(identity).encode(), digest_size=8).hexdigest()


def _limits(article: Article) -> tuple[object, ...]:
    return article.products, article.categories


def content_of(article: Article) -> tuple[object, ...]:
    """Return what an article says, wherever it is kept."""
    return article.questions, article.answer, *_limits(article)


def _with_settings(shop: Shop, settings: dict[str, Any]) -> dict[str, Any]:
    inner = [name for name in settings if name.startswith(_AFTER_SALES)]
    policy = {name.removeprefix(_AFTER_SALES): settings.pop(name) for name in inner}
    with suppress(ValidationError):  # it contradicts the file's policy, which then stands whole
        return {"profile": Profile.model_validate(settings | {"after_sales": policy})}
    return {"profile": Profile.model_validate(settings | {"after_sales": shop.profile.after_sales})}


def _with_offers(shop: Shop, offers: dict[str, GroupedOffer]) -> dict[str, Any]:
    needed = {each.group.id: each.group for each in offers.values() if each.group}
    groups = {group.id: group for group in shop.promotions.groups if group.id in needed}
    groups |= {name: group for name, group in needed.items() if name not in groups}
    entries = [each.entry for each in offers.values()]
    promotions = Promotions(
        groups=tuple(sorted(groups.values(), key=lambda group: group.basis == "remaining")),
        offers=tuple(each for each in entries if isinstance(each, Offer)),
        paused=tuple(each for each in entries if isinstance(each, Paused)),
    )
    return {"promotions": promotions}


def _with_rates(shop: Shop, rates: dict[str, Rate]) -> dict[str, Any]:
    return {"shipping": ShippingTable(rates=tuple(rates.values())) if rates else ShippingTable()}


def _with_mandates(shop: Shop, mandates: dict[str, Mandate]) -> dict[str, Any]:
    version = {"version": shop.mandates[0].version} if shop.mandates else {}
    return {"mandates": tuple(each.model_copy(update=version) for each in mandates.values())}


class _Part(NamedTuple):
    split: Callable[[Shop], dict[str, Any]]
    join: Callable[[Shop, dict[str, Any]], dict[str, Any]]  # returns fields of the shop
    own: Callable[[Any], object] = lambda value: value  # without what it shares with its like


RULES: dict[Kind, _Part] = {
    "setting": _Part(lambda shop: settings_of(shop.profile), _with_settings),
    "offer": _Part(lambda shop: offers_of(shop.promotions), _with_offers, lambda each: each.entry),
    "rate": _Part(lambda shop: rates_of(shop.shipping), _with_rates),
    "mandate": _Part(
        lambda shop: mandates_of(shop.mandates),
        _with_mandates,
        lambda each: each.model_dump(exclude={"version"}),
    ),
    "article": _Part(
        lambda shop: articles_of(shop.articles),
        lambda shop, articles: {"articles": tuple(articles.values())},
        content_of,
    ),
}


def same(fact: Fact, one: Any, other: Any) -> bool:
    if one is None or other is None or fact.kind not in RULES:
        return bool(one == other)
    return RULES[fact.kind].own(one) == RULES[fact.kind].own(other)


def values_in(rules: Shop, facts: Iterable[Fact]) -> dict[Fact, Any]:
    """Return the values of those of the facts that are rules."""
    wanted = [fact for fact in facts if fact.kind in RULES]
    parts = {kind: RULES[kind].split(rules) for kind in {fact.kind for fact in wanted}}
    return {fact: parts[fact.kind].get(fact.id) for fact in wanted}


def with_values(rules: Shop, values: Values) -> Shop:
    """Return the rules with these values. Facts of other kinds are ignored."""
    for kind, part in RULES.items():
        if changed := {fact.id: value for fact, value in values.items() if fact.kind == kind}:
            kept = {k: v for k, v in (part.split(rules) | changed).items() if v is not None}
            rules = rules.model_copy(update=part.join(rules, kept))
    return rules


def surviving(edited: Iterable[Fact], served: Shop, was: Shop, now: Shop) -> dict[Fact, Any]:
    """Return the edits that outlast a folder's change from `was` to `now`.

    A file's value applies only when it changes in the file, or takes an edited offer's code.
    Amounts do not outlast a change of currency.
    """
    if was.profile.currency != now.profile.currency:
        edited = [fact for fact in edited if fact.kind in ("setting", "article")]
    ours = values_in(served, edited)
    before, after = values_in(was, ours), values_in(now, ours)
    kept = {
        fact: value
        for fact, value in ours.items()
        if same(fact, before[fact], after[fact]) and not same(fact, value, after[fact])
    }
    filed = (v.offer for k, v in offers_of(now.promotions).items() if Fact("offer", k) not in kept)
    codes = {code_key(offer.code) for offer in filed if offer.code}
    return {
        fact: value
        for fact, value in kept.items()
        if not (isinstance(value, GroupedOffer) and code_key(value.offer.code or "") in codes)
    }
