"""The translations sheet: an original text in each row, and a column for each language."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from language.phrasebook import phrasebooks
from shop.files.context import ReadContext, format_count, format_list
from shop.files.formats.headers import layout
from shop.files.formats.markup import plain_text
from shop.files.formats.tables import Row, Table, read_table
from shop.files.problems import BadFile
from shop.model.promotions import GiftRule
from shop.model.shop import Shop
from shop.model.translation import Translation, text_key
from shop.parsing.values import escape_formula, header_key

_NAMES = {"en": ("English", "英文", "英语"), "zh": ("中文", "Chinese", "简体中文")}
_HAS_WORDS = {"zh": re.compile("[一-鿿]")}
_HAS_WORD = re.compile(r"(?![XSML]+\b)[^\W\d_]{3}")  # unlike a size or a figure


def language_named(header: str) -> str | None:
    """Return the code of the language that a header names, as in English, 英文, es or en-GB."""
    names = _NAMES | {code: (book.name,) for code, book in phrasebooks().items()}
    code, key = re.split("[-_]", header.strip().lower())[0], header_key(header)
    return next((c for c, own in names.items() if c == code or key in map(header_key, own)), None)


def read_translations(path: Path, shop: Shop, context: ReadContext) -> dict[str, Translation]:
    table = read_table(path, [layout("translations")], shop.profile, context)
    columns = _language_columns(table)
    if not columns:
        raise BadFile.at(table.file, "there is no column for a language, such as English or 中文")
    texts: dict[str, dict[str, str]] = {language: {} for language in columns}

    def take(row: Row) -> None:
        for language, at in columns.items():
            if not (text := plain_text(row.cells[at], links=True)):
                continue
            if not row["original"]:
                raise row.refusal("original", "the translation has no original")
            for key in {text_key(row["original"]), text_key(plain_text(row["original"]))}:
                if texts[language].setdefault(key, text) != text:
                    raise row.refusal("original", "an earlier row translates this differently")

    table.each(table.rows, take)
    table.note_left_out(also_used=list(columns.values()))
    _report_gaps(table, texts, dict(texts_of(shop)))
    return {language: Translation(texts=own) for language, own in texts.items() if own}


def with_new_rows(path: Path, shop: Shop, language: str) -> tuple[str, int]:
    """Return the sheet as CSV with a row for each of the shop's texts, and how many are new."""
    headers, rows, original, where = ["Where", "Original"], [], 1, [0]
    if path.exists():
        table = read_table(path, [layout("translations")], shop.profile, ReadContext())
        headers, rows = table.headers, [row.cells for row in table.rows]
        original, where = table.columns["original"][0], table.columns.get("where", [])[:1]
    if language not in map(language_named, headers):
        name = _NAMES[language][0] if language in _NAMES else phrasebooks()[language].name
        headers, rows = [*headers, name], [[*row, ""] for row in rows]
    known, before = {text_key(row[original]) for row in rows}, len(rows)
    for text, place in texts_of(shop):
        if text_key(text) not in known:
            known.add(text_key(text))
            cells = dict.fromkeys(where, place) | {original: text}
            rows.append([cells.get(at, "") for at in range(len(headers))])
    sheet = io.StringIO()
    csv.writer(sheet).writerows(map(escape_formula, row) for row in (headers, *rows))
    return sheet.getvalue(), len(rows) - before


def texts_of(shop: Shop) -> Iterator[tuple[str, str]]:
    """Yield each text that shoppers can read and that has words in it, with where it stands."""
    has_words = _HAS_WORDS.get(shop.profile.language, _HAS_WORD)
    for place, texts in _places(shop):
        yield from ((text, place) for text in texts if has_words.search(text))


def _places(shop: Shop) -> Iterator[tuple[str, list[str]]]:
    tags = shop.profile.buyer_tags.values()
    yield "shop", [shop.profile.name, *(text for tag in tags for text in (tag.name, tag.angle))]
    for id_, product in shop.products.items():
        if product.listed:
            options = (pair for variant in product.variants for pair in variant.options.items())
            yield f"{id_} title", [product.title]
            yield f"{id_} short name", [product.name]
            yield f"{id_} category", [product.category, *product.tags]
            yield f"{id_} brand", [product.brand]
            yield f"{id_} option", [text for pair in options for text in pair]
            yield f"{id_} selling point", [*product.selling_points]
            yield f"{id_} attribute", [text for pair in product.attributes.items() for text in pair]
            yield f"{id_} description", [product.description]
            yield f"{id_} review", [review.text for review in shop.reviews.get(id_, ())]
    for article in shop.articles:
        yield article.source, [*article.questions, article.answer]
    offers = shop.promotions.offers
    yield "offer", [each.name for each in offers if not (each.names or each.unnamed)]
    yield "offer category", [name for each in offers for name in each.scope.categories]
    yield "gift", [each.rule.gift for each in offers if isinstance(each.rule, GiftRule)]
    yield "gift", [mandate.gift.name for mandate in shop.mandates if mandate.gift]
    for channel in shop.channels:
        named = (each.name for each in channel.promotions.offers if not each.unnamed)
        yield "channel", [channel.name, *named]


def _language_columns(table: Table) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, header in enumerate(table.headers):
        if (language := language_named(header)) and columns.setdefault(language, at) != at:
            first = table.headers[columns[language]]
            raise BadFile.at(table.file, f"{first} and {header} are one language; keep one")
    return columns


def _report_gaps(table: Table, texts: dict[str, dict[str, str]], wanted: dict[str, str]) -> None:
    for language, own in texts.items():
        if lacking := [place for text, place in wanted.items() if text_key(text) not in own]:
            message = (
                f"{language} lacks {format_count(len(lacking), 'text')}, so shoppers read the "
                f"original: {format_list(dict.fromkeys(lacking), 5)}. "
                "`zhanggui translations` adds a row for each"
            )
            table.context.warn(table.file, message)
        else:
            table.note(f"{language} has all {format_count(len(wanted), 'text')}")
