"""Everything that the merchant has published, as one immutable value."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar, cast, get_args

from pydantic import Field

from compliance import Policy
from language.phrasebook import COMPLETE
from shop.frozen import Frozen
from shop.model.catalog import Product
from shop.model.claim_rules import ClaimRules, Kind, Stage
from shop.model.knowledge import Article, ProductReview, Size
from shop.model.mandate import Mandate
from shop.model.marketplace_prices import Marketplace
from shop.model.profile import Profile
from shop.model.promotions import Promotions
from shop.model.shipping import ShippingTable
from shop.model.store_rules import StoreRules
from shop.model.translation import Translation, Translator
from shop.model.wishes import Wish

T = TypeVar("T")

_UNTRANSLATED = Translator({})


class Shop(Frozen):
    profile: Profile
    products: dict[str, Product]
    promotions: Promotions = Promotions()
    shipping: ShippingTable = ShippingTable()
    channels: tuple[Marketplace, ...] = ()
    mandates: tuple[Mandate, ...] = ()
    claims: ClaimRules = ClaimRules()  # as they are in force
    requested_claims: ClaimRules | None = None  # as filed, while a step up waits for its gates
    articles: tuple[Article, ...] = ()
    size_charts: dict[str, tuple[Size, ...]] = {}  # by product id
    reviews: dict[str, tuple[ProductReview, ...]] = {}  # by product id
    wishes: tuple[Wish, ...] = ()
    compliance: Policy = Policy()
    templates: dict[str, dict[str, tuple[str, ...]]] = {}  # language -> key -> wordings
    translations: dict[str, Translation] = {}  # by language
    store: StoreRules = StoreRules()  # a connected store's, which the served shop has applied

    # A store that loses its last writes gives a version to two shops, so caches use the other two.
    version: int = 0  # rises by one with every published change
    stamp: int = Field(0, exclude=True)  # differs after every published change
    edition: int = 0  # differs after every change but those of a price or of stock

    def translation_for(self, language: str | None) -> str | None:
        """Return the language of the translation that its readers get. English stands in for one
        whose replies may fall back to English."""
        if language not in (*self.translations, *COMPLETE, self.profile.language, None):
            language = "en"
        return language if language in self.translations else None

    def in_language(self, language: str | None) -> "Shop":
        """Return the shop to read and search in a language. Price the original, never this."""
        chosen = self.translation_for(language)
        return _view(self, self.translations[chosen].translator) if chosen else self

    def translator(self, language: str | None) -> Translator:
        """Return the function that translates a title, an option or any other of its texts."""
        if (chosen := self.translation_for(language)) is None:
            return _UNTRANSLATED
        self.in_language(chosen)  # which teaches it the products' short names
        return self.translations[chosen].translator

    def requested_stages(self) -> dict[Kind, Stage]:
        """Return the stages that claims.yaml asks for and that are not yet in force."""
        filed = self.requested_claims or self.claims
        stages = {kind: filed.of(kind).stage for kind in get_args(Kind)}
        return {kind: to for kind, to in stages.items() if to != self.claims.of(kind).stage}


def _view(shop: Shop, to: Translator) -> Shop:
    original, view = to.latest
    if original is not shop:
        parts = {
            "profile": to.profile(shop.profile),
            "products": to.products(shop.products),
            "articles": tuple(map(to.article, shop.articles)),
            "reviews": {id_: tuple(map(to.review, own)) for id_, own in shop.reviews.items()},
            "wishes": tuple(map(to.wish, shop.wishes)),
            "translations": {},
        }
        to.latest = shop, (view := shop.model_copy(update=parts))
    return cast(Shop, view)


class PerEdition(Generic[T]):
    """Caches a value built from a shop, and rebuilds it when the shop's edition changes."""

    def __init__(self, build: Callable[[Shop], T]) -> None:
        self._build = build
        self._built: tuple[int, T] | None = None
        self._building = asyncio.Lock()

    def __call__(self, shop: Shop) -> T:
        built = self._built
        if built is None or built[0] != shop.edition:
            built = self._built = shop.edition, self._build(shop)
        return built[1]

    async def prepare(self, current: Callable[[], Shop]) -> None:
        """Build the value for the current shop in a thread, if it is out of date."""
        while self._lacks(current()):
            async with self._building:
                if self._lacks(shop := current()):
                    await asyncio.to_thread(self, shop)

    def _lacks(self, shop: Shop) -> bool:
        return self._built is None or self._built[0] != shop.edition
