"""The things that a form edits: how each is shown, and which facts a filled form gives."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Annotated

from pydantic import Field

from shop.editing import written
from shop.editing.forms import Form, InvalidEdit, as_written, read_as_file
from shop.files.context import ReadContext
from shop.files.mandate import read_mandates
from shop.files.promotions.reader import read_promotions
from shop.files.promotions.warnings import unknown_labels
from shop.files.shipping import read_shipping
from shop.frozen import Frozen
from shop.live.edits import facts
from shop.live.edits.facts import FILED, Fact, Values
from shop.live.edits.saving import EditableShop
from shop.model.knowledge import Article, categories_of
from shop.model.profile import Profile
from shop.model.promotions import Scope, code_key, labels_of
from shop.model.shipping import ShippingTable
from shop.model.shop import Shop
from shop.parsing.fields import Flag
from shop.search.knowledge.passages import is_policy
from shop.search.knowledge.prices_in_prose import goods_prices

_SETTINGS = (
    *("name", "language", "timezone", "tax_included", "tone", "checkout_url", "product_url"),
    *("price_protection_days", "staff_hours", "after_sales", "sites"),
)


class Subject(ABC):
    merchant_only = True
    named_by: tuple[str, ...] = ()  # the fields that name it in the history

    @abstractmethod
    async def form(self, state: EditableShop, name: str) -> Form | None:
        """Return its values as a file would write them, or None if the shop lacks it."""

    @abstractmethod
    def values(self, state: EditableShop, name: str, was: Form | None, form: Form | None) -> Values:
        """Return the facts that `form` gives, or raise InvalidEdit. None removes the thing."""


class ShopSettings(Subject):
    async def form(self, state: EditableShop, name: str) -> Form | None:
        return {k: v for k, v in written.settings(state.shop.profile).items() if k in _SETTINGS}

    def values(self, state: EditableShop, name: str, was: Form | None, form: Form | None) -> Values:
        fixed = written.settings(state.shop.profile)
        data = {k: v for k, v in fixed.items() if k not in _SETTINGS}
        data |= {k: v for k, v in (form or {}).items() if k in _SETTINGS}
        profile = read_as_file(data, lambda file: file.parse(Profile))
        if returns := profile.after_sales.returns:
            earlier = state.shop.profile.after_sales.returns
            for at, exception in enumerate(returns.exceptions):
                if not (earlier and exception in earlier.exceptions):
                    path = f"after_sales.returns.exceptions.{at}."
                    _refuse_unknown(state.shop, {path: exception.scope})
        settings = facts.settings_of(profile).items()
        return {Fact("setting", k): v for k, v in settings if k.partition(".")[0] in _SETTINGS}


class ShippingRates(Subject):
    async def form(self, state: EditableShop, name: str) -> Form | None:
        rows = written.shipping(state.shop.shipping, state.shop.profile)
        return {"rows": rows} if rows else None

    def values(self, state: EditableShop, name: str, was: Form | None, form: Form | None) -> Values:
        table = shipping_table(form or {}, state.shop.profile)
        rates = dict.fromkeys(facts.rates_of(state.shop.shipping)) | facts.rates_of(table)
        return {Fact("rate", region): rate for region, rate in rates.items()}


def shipping_table(form: Form, profile: Profile) -> ShippingTable:
    read = partial(read_shipping, profile=profile, context=ReadContext())
    try:
        return read_as_file(form.get("rows"), read)
    except InvalidEdit as invalid:
        raise InvalidEdit(*((f"rows.{at}", said) for at, said in invalid.errors)) from None


class Offers(Subject):
    named_by = ("name", "offer")

    async def form(self, state: EditableShop, name: str) -> Form | None:
        found = facts.offers_of(state.shop.promotions).get(name)
        return written.offer(found.offer, state.shop.profile) if found else None

    def values(self, state: EditableShop, name: str, was: Form | None, form: Form | None) -> Values:
        if form is None:
            return {Fact("offer", name): None}
        shop = state.shop
        file = {"groups": written.groups(shop.promotions), "promotions": [form | {"id": name}]}
        read = partial(read_promotions, profile=shop.profile, products=shop.products.values())
        promotions = read_as_file(file, read, within=2)
        if promotions.paused:
            raise InvalidEdit(("offer", promotions.paused[0].cause))
        offer = (new := facts.offers_of(promotions)[name]).offer
        others = facts.offers_of(shop.promotions)
        earlier = others.pop(name, None)
        taken = {code_key(each.offer.code) for each in others.values() if each.offer.code}
        if offer.code and code_key(offer.code) in taken:
            raise InvalidEdit(("code", f"another offer has a code that reads as {offer.code}"))
        scopes = {"": "scope", "except.": "excluded", "get.": "rewarded"}
        _refuse_unknown(
            shop,
            {
                path: scope
                for path, field in scopes.items()
                if (scope := getattr(offer, field)) != (earlier and getattr(earlier.offer, field))
            },
        )
        return {Fact("offer", name): new}


class Bargaining(Subject):
    named_by = ("products", "categories", "tags")

    async def form(self, state: EditableShop, name: str) -> Form | None:
        found = facts.mandates_of(state.shop.mandates).get(name)
        return written.mandate(found, state.shop.profile) if found else None

    def values(self, state: EditableShop, name: str, was: Form | None, form: Form | None) -> Values:
        if form is None:
            return {Fact("mandate", name): None}
        shop = state.shop
        version = shop.mandates[0].version if shop.mandates else "1"
        read = partial(read_mandates, products={}, profile=shop.profile)
        [mandate] = read_as_file({"version": version, "mandates": [form]}, read, within=2)
        _refuse_unknown(shop, {"": mandate.scope})
        [key] = facts.mandates_of([mandate])
        if key != name and key in facts.mandates_of(shop.mandates):
            raise InvalidEdit(("products", "these goods already have bargaining limits"))
        return {Fact("mandate", name): None} | {Fact("mandate", key): mandate}


class _AnswerForm(Frozen):
    questions: tuple[Annotated[str, Field(max_length=2000)], ...] = Field(max_length=100)
    answer: str = Field(max_length=50_000)
    products: tuple[str, ...] = Field((), max_length=1000)
    categories: tuple[str, ...] = Field((), max_length=1000)
    policy: Flag = False


def articles(state: EditableShop) -> dict[str, Article]:
    """Return every article by its id, the latest added first."""
    return dict(reversed(state.added.items())) | facts.articles_of(state.shop.articles)


def answer_form(article: Article) -> Form:
    form = article.model_dump(exclude={"id", "source"})
    return dict(as_written(form | {"policy": is_policy(article) or None}) or {})


class Answers(Subject):
    merchant_only = False
    named_by = ("questions",)

    async def form(self, state: EditableShop, name: str) -> Form | None:
        return answer_form(found) if (found := articles(state).get(name)) else None

    def values(self, state: EditableShop, name: str, was: Form | None, form: Form | None) -> Values:
        filed = name.startswith(FILED) and name not in state.added
        fact = Fact("article" if filed else "added", name)
        if form is None:
            return {fact: None}
        given = read_as_file(form, lambda file: file.parse(_AnswerForm))
        earlier = articles(state).get(name)
        if not (earlier and earlier.answer == given.answer):
            refuse_prices(given.answer, given.questions[0])
        source = "policies/policies.md" if given.policy else "desk"
        if earlier and is_policy(earlier) == given.policy:
            source = earlier.source
        fields = given.model_dump(exclude={"policy"})
        article = Article(**fields, source=source, id=name if filed else "")
        _refuse_unknown_limits(state.shop, article, earlier)
        return {fact: article}


def refuse_prices(answer: str, question: str) -> None:
    if prices := goods_prices(answer, question):
        advice = "leave it out, as shoppers get prices only from quotes"
        raise InvalidEdit(("answer", f"{prices[0][:60]!r} states a price; {advice}"))


def _refuse_unknown_limits(shop: Shop, article: Article, earlier: Article | None) -> None:
    for name in set(article.products).difference(earlier.products if earlier else ()):
        if name not in shop.products:
            raise InvalidEdit(("products", f"no product has the id {name!r}"))
    for name in set(article.categories).difference(earlier.categories if earlier else ()):
        if not any(name.casefold() in categories_of(each) for each in shop.products.values()):
            raise InvalidEdit(("categories", f"no product has the category {name!r}"))


def _refuse_unknown(shop: Shop, scopes: dict[str, Scope]) -> None:
    """Refuse goods that the catalogue lacks. Each scope is given by the start of its path."""
    if any(scope.labels for scope in scopes.values()):
        known = {label for product in shop.products.values() for label in labels_of(product)}
        if errors := [
            (path + setting, message)
            for path, scope in scopes.items()
            for setting, message in unknown_labels(scope, known)
        ]:
            raise InvalidEdit(*errors)
