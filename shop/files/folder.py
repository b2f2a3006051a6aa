"""Reads and validates a whole shop folder."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from compliance import Policy
from shop.files.catalogs import read_catalog
from shop.files.claim_rules import read_claim_rules
from shop.files.compliance import read_compliance, with_terms
from shop.files.context import Progress, ReadContext
from shop.files.directory import Directory
from shop.files.formats.sheets import SUFFIXES
from shop.files.formats.text import read_text
from shop.files.formats.yaml_file import YamlFile
from shop.files.knowledge.faq import read_faq
from shop.files.knowledge.policies import read_policy
from shop.files.knowledge.reviews import read_reviews
from shop.files.knowledge.sizes import read_sizes
from shop.files.knowledge.translations import read_translations
from shop.files.knowledge.wishes import read_wishes
from shop.files.mandate import read_mandates
from shop.files.marketplace_prices import read_marketplaces, unknown_product_warnings
from shop.files.orders.sheet import read_orders
from shop.files.problems import BadFile, Problem
from shop.files.promotions.reader import read_promotions
from shop.files.promotions.warnings import pause_warnings, promotion_warnings, unknown_labels
from shop.files.shipping import read_shipping
from shop.files.store_rules import read_store_rules
from shop.files.templates import read_templates
from shop.model.catalog import Product
from shop.model.claim_rules import ClaimRules
from shop.model.knowledge import Article
from shop.model.marketplace_prices import Marketplace
from shop.model.profile import Profile
from shop.model.promotions import labels_of
from shop.model.shipping import ShippingTable
from shop.model.shop import Shop
from shop.model.store_rules import StoreRules
from shop.orders.order import Order
from shop.promotions import Promotions

DEMO = Path(__file__).parents[1] / "demo"


@dataclass(frozen=True)
class FolderReading:
    shop: Shop | None  # None if there is any error
    errors: tuple[Problem, ...]
    warnings: tuple[Problem, ...]
    notes: tuple[Problem, ...]  # what was read, left out and assumed
    orders: tuple[Order, ...] = ()
    products: int = 0  # as many as could be read, on sale or not
    variants: int = 0
    shop_id: str | None = None  # known despite errors, unless they are in shop.yaml
    promotions: Promotions | None = None  # known despite errors in other files
    language: str = "en"  # the shop's, in which its problems are told


def read_folder(
    path: Path, *, encoding: str | None = None, progress: Progress | None = None
) -> FolderReading:
    """Return the folder's shop and its problems. Errors are returned, never raised.

    `encoding` is that of the CSV and TSV files, and is detected if None.
    """
    context = ReadContext(encoding, progress)
    shop: Shop | None = None
    orders: tuple[Order, ...] = ()
    with context.collecting_errors():
        files = Directory(path, context)
        settings = _settings(files)
        shop = _translated(_shop(files, _profile(settings, context), context), files, context)
        products, profile = shop.products, shop.profile
        context.warnings += _exception_warnings(settings, shop)
        orders = files.sheet("orders", lambda at: read_orders(at, products, profile, context), ())
        files.find("tests")  # `zhanggui test` reads it
        files.warn_of_unknown_files()
    read = shop.products.values() if shop else ()
    return FolderReading(
        shop=None if context.errors else shop,
        errors=tuple(context.errors),
        warnings=tuple(context.warnings),
        notes=tuple(context.notes),
        orders=orders,
        products=len(read),
        variants=sum(len(product.variants) for product in read),
        shop_id=shop.profile.id if shop else None,
        promotions=shop.promotions if shop else None,
        language=shop.profile.language if shop else _stated_language(path),
    )


def _stated_language(folder: Path) -> str:
    """Return the language of a shop.yaml that has errors, or English if it cannot be read."""
    with suppress(BadFile):
        if path := Directory(folder, ReadContext()).find("shop"):
            found = re.search(r"^language\W+([a-z]+)", read_text(path).text, re.MULTILINE)
            return found[1] if found else str(Profile.model_fields["language"].default)
    return "en"


def _shop(files: Directory, profile: Profile, context: ReadContext) -> Shop:
    products = _catalog(files, profile, context)
    return Shop(
        profile=profile,
        products=products,
        promotions=files.document(
            "promotions", lambda d: _promotions(d, products, profile, context), Promotions()
        ),
        shipping=files.document(
            "shipping", lambda d: read_shipping(d, profile, context), ShippingTable()
        ),
        channels=files.document("channels", lambda d: _channels(d, products, profile, context), ()),
        mandates=files.document("mandate", lambda d: read_mandates(d, products, profile), ()),
        claims=files.document("claims", lambda d: read_claim_rules(d, profile), ClaimRules()),
        articles=_articles(files, products, profile, context),
        size_charts=files.sheet("sizes", lambda at: read_sizes(at, products, profile, context), {}),
        reviews=files.sheet("reviews", lambda at: read_reviews(at, products, profile, context), {}),
        wishes=files.document("wishes", read_wishes, ()),
        compliance=_policy(files, context),
        templates=files.document("templates", read_templates, {}),
        store=files.file(
            "store", (".json",), lambda at: read_store_rules(at, context), StoreRules()
        ),
    )


def _translated(shop: Shop, files: Directory, context: ReadContext) -> Shop:
    read = files.sheet("translations", lambda at: read_translations(at, shop, context), None)
    return shop.model_copy(update={"translations": read}) if read else shop


def _settings(files: Directory) -> YamlFile:
    if (path := files.find("shop")) is None:
        raise BadFile.at("shop.yaml", "the file is missing; `zhanggui init` makes a shop folder")
    return files.yaml(path)


def _profile(settings: YamlFile, context: ReadContext) -> Profile:
    profile = settings.parse(Profile)
    if profile.checkout_url is None:
        message = "no checkout_url is set, so a price comes with no link to pay it"
        context.warn(settings.file, message)
    return profile


def _exception_warnings(settings: YamlFile, shop: Shop) -> list[Problem]:
    returns = shop.profile.after_sales.returns
    if not (returns and returns.exceptions and shop.products):
        return []
    known = {label for product in shop.products.values() for label in labels_of(product)}
    return [
        settings.problem(("after_sales", "returns", "exceptions", index, setting), message)
        for index, each in enumerate(returns.exceptions)
        for setting, message in unknown_labels(each.scope, known)
    ]


def _catalog(files: Directory, profile: Profile, context: ReadContext) -> dict[str, Product]:
    with context.collecting_errors():
        if (path := files.find("catalog", SUFFIXES)) is None:
            raise BadFile.at("catalog.csv", "the file is missing; it may be .csv, .tsv or .xlsx")
        return read_catalog(path, profile, context)
    return {}


def _promotions(
    document: YamlFile, products: dict[str, Product], profile: Profile, context: ReadContext
) -> Promotions:
    promotions = read_promotions(document, profile, products.values())
    listed = list(promotions.offers)
    for paused in promotions.paused:  # a warning finds its line by the offer's position
        listed.insert(paused.position, paused.offer)
    context.warnings += promotion_warnings(Promotions(offers=tuple(listed)), document, products)
    context.warnings += pause_warnings(promotions, document)
    return promotions


def _channels(
    document: YamlFile, products: dict[str, Product], profile: Profile, context: ReadContext
) -> tuple[Marketplace, ...]:
    channels = read_marketplaces(document, profile)
    context.warnings += unknown_product_warnings(document, channels, products)
    for index, channel in enumerate(channels):
        for paused in channel.promotions.paused:
            message = f"{channel.name} is paused, and left out of comparisons: {paused.cause}"
            context.warnings.append(document.problem((index, "promotions"), message))
    return tuple(channel for channel in channels if not channel.promotions.paused)


def _articles(
    files: Directory, products: dict[str, Product], profile: Profile, context: ReadContext
) -> tuple[Article, ...]:
    faq: tuple[Article, ...] = files.sheet(
        "faq", lambda at: read_faq(at, products, profile, context), ()
    )
    policies = files.each_in("policies", (".md", ".txt"), lambda at: read_policy(at, context))
    return tuple(chain(faq, *policies))


def _policy(files: Directory, context: ReadContext) -> Policy:
    policy = files.document("compliance", read_compliance, Policy())
    return files.file("terms", (".txt",), lambda at: with_terms(policy, at, context), policy)
