"""Writes the shop, as it is being served, as a zipped folder that reads back the same."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import ClassVar
from zipfile import ZIP_DEFLATED, ZipFile

import yaml

from shop.editing import written
from shop.editing.forms import Form, as_written
from shop.files.catalogs.writer import catalog_csv, sheet_csv
from shop.files.context import ReadContext
from shop.files.directory import Directory
from shop.files.folder_watcher import fingerprint
from shop.model.catalog import Product
from shop.model.knowledge import Article
from shop.model.shop import Shop
from shop.search.knowledge.passages import is_policy

Stock = Mapping[str, Mapping[str, int | None]]  # by product and variant

_WRITTEN = ("shop", "catalog", "promotions", "shipping", "mandate", "faq")
_MAX_HEADINGS = 6


class _Dumper(yaml.SafeDumper):
    """Quotes only what would be read as blank, since the reader takes every scalar as text."""

    yaml_implicit_resolvers: ClassVar = {  # type: ignore[misc]
        first: [each for each in resolvers if each[0].endswith(":null")]
        for first, resolvers in yaml.SafeDumper.yaml_implicit_resolvers.items()
    }


def yaml_text(data: object) -> str:
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=100)


def zipped_shop(shop: Shop, stock: Stock, saved_tests: list[Form], folder: Path) -> bytes:
    """Return the files of what the console edits, with the folder's other files as they are."""
    archive, files = BytesIO(), dict(_files(shop, stock))
    if saved_tests:
        tests = _with_filed_tests(saved_tests, folder)
        files["tests.yaml"] = yaml.safe_dump(tests, allow_unicode=True, sort_keys=False)
    replaced = (*_WRITTEN, "tests") if saved_tests else _WRITTEN
    with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        for name, text in files.items():
            zipped.writestr(name, text.encode("utf-8-sig" if name.endswith(".csv") else "utf-8"))
        for path in sorted({*fingerprint(folder), *folder.glob("store.json")}):
            if path.parent == folder and path.stem.lower() not in replaced and path.is_file():
                zipped.writestr(path.name, path.read_bytes())
    return archive.getvalue()


def _with_filed_tests(saved: list[Form], folder: Path) -> list[Form]:
    filed: object = Directory(folder, ReadContext()).document("tests", lambda file: file.data, [])
    tests = filed if isinstance(filed, list) else []
    known = as_written(tests) or []
    return [*tests, *(each for each in saved if as_written(each) not in known)]


def _files(shop: Shop, stock: Stock) -> Iterator[tuple[str, str]]:
    profile = shop.profile
    products = [_as_left(each, stock[each.id]) for each in shop.products.values()]
    catalog, show = catalog_csv(products, profile)
    yield "catalog.csv", catalog
    documents = {
        "shop": written.settings(profile) | {"columns": {"show": show}},
        "promotions": written.promotions(shop.promotions, profile),
        "shipping": written.shipping(shop.shipping, profile),
        "mandate": written.mandates(shop.mandates, profile),
    }
    for stem, document in documents.items():
        if data := as_written(document):
            yield f"{stem}.yaml", yaml_text(data)
    policies: dict[str, list[str]] = {}
    rows = []
    for article in shop.articles:
        limited = article.products or article.categories or article.questions[_MAX_HEADINGS:]
        if is_policy(article) and not limited:
            name = Path(article.source).with_suffix(".md").as_posix()
            policies.setdefault(name, []).extend(_section(article))
        else:
            rows.append(_faq_row(article))
    if rows:
        yield "faq.csv", sheet_csv(rows)
    for name, paragraphs in policies.items():
        yield name, "\n\n".join(paragraphs) + "\n"


def _as_left(product: Product, stock: Mapping[str, int | None]) -> Product:
    variants = (
        replace(each, stock=stock[each.id], backorder=each.backorder and stock[each.id] is None)
        for each in product.variants
    )
    return replace(product, variants=tuple(variants))


def _faq_row(article: Article) -> dict[str, str]:
    return {
        "Question": article.questions[0],
        "Also asked": " | ".join(article.questions[1:]),
        "Answer": article.answer,
        "Products": ", ".join(article.products),
        "Product categories": ", ".join(article.categories),
    }


def _section(article: Article) -> Iterable[str]:
    """Return a policy's paragraphs in Markdown, under its headings from the outermost in."""
    headings = enumerate(reversed(article.questions), 1)
    lines = [f"{'#' * level} {_plain(heading)}" for level, heading in headings]
    return [*lines, *map(_plain, article.answer.splitlines())]


def _plain(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&#|~]|^[-+=]|(?<=\d)[.)](?=\s|$)", r"\\\g<0>", text.strip())
