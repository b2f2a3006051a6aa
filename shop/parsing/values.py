"""Parsers for numbers, amounts, flags, ids and lists. Each raises ValueError with the cause."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from unicodedata import normalize

from babel import Locale, UnknownLocaleError
from babel.numbers import get_currency_name, get_currency_symbol

from language.normal import normal
from language.numbers.money import decimals, to_minor

MAX_AMOUNT = 10**12
MAX_ID_LENGTH = 255

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_AMOUNT = re.compile(r"(\D*?)\s*(\.?\d(?:[\d.,'’ ]*\d)?)\s*(\D*)")
_PLAIN = re.compile(r"(\d*)(?:[.,](\d+))?")
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,'’ ])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?")
_COUNT = re.compile(r"'?([-−]?)(.{1,30}?)\s?(?:[件个台双套盒袋瓶包只支]|pcs|units)?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d+")
_SPOKEN_MARKS = {"CNY": ("元", "块", "rmb", "rmb¥"), "TWD": ("元",), "HKD": ("元",), "JPY": ("円",)}
_YES = {"1", "true", "yes", "y", "是", "有", "√", "✓", "active", "published"}
_YES |= {"上架", "已上架", "在售", "出售中", "销售中", "正常", "启用"}
_NO = {"0", "-1", "false", "no", "n", "否", "无", "×", "draft", "archived", "inactive", "unlisted"}
_NO |= {"hidden", "下架", "已下架", "未上架", "停售", "仓库中", "禁用", "停用"}


def parse_number(text: str, places: int = 2) -> Decimal:
    """Parse 1,299.50, 1.299,50 or 1 299,5.

    Refuse a separator that could be read both ways, given `places` decimals.
    """
    text = normalize("NFKC", text).strip()
    if len(text) > 30:
        raise ValueError(f"{text[:30]!r}... is too long for a number")
    plain, grouped = _PLAIN.fullmatch(text), _GROUPED.fullmatch(text)
    if plain and grouped and ("." in text) == (places < 3):
        whole = re.sub(r"\D", "", text)
        raise ValueError(f"{text!r} could mean {whole} or a decimal; write it with no separator")
    if grouped and not (plain and "." in text):
        return Decimal(re.sub(r"\D", "", grouped[1]) + "." + (grouped[3] or ""))
    if plain and text:
        return Decimal(text.replace(",", "."))
    raise ValueError(f"{text!r} is not a number")


def parse_money(text: str, currency: str) -> int:
    """Return an amount in minor units. Refuse the sign or code of another currency."""
    found = _AMOUNT.fullmatch(normalize("NFKC", text[:100]).strip().removeprefix("'"))
    if not found:
        raise ValueError(f"{text!r} is not one amount, such as 19.99")
    before, figures, after = found.groups()
    if set(before + after) & set("-−("):
        raise ValueError(f"{text!r} is negative")
    if not (is_currency_mark(currency, before) and is_currency_mark(currency, after)):
        raise ValueError(f"{text!r} is not a plain amount in {currency}, the shop's currency")
    minor = to_minor(parse_number(figures, decimals(currency)), currency)
    if minor > MAX_AMOUNT:
        raise ValueError(f"{text!r} is too large to be an amount")
    return minor


def is_currency_mark(currency: str, mark: str) -> bool:
    return not mark or mark.casefold().replace(" ", "") in currency_marks(currency)


@lru_cache
def currency_marks(currency: str) -> frozenset[str]:
    """Return the currency's code, signs and Chinese names, in lower case."""
    locales = [Locale("en"), Locale("zh")]
    with suppress(UnknownLocaleError, ValueError):
        locales.append(Locale.parse(f"und_{currency[:2]}"))
    marks = {currency, get_currency_name(currency, locale="zh"), *_SPOKEN_MARKS.get(currency, ())}
    marks.update(get_currency_symbol(currency, locale) for locale in locales)
    return frozenset(normalize("NFKC", mark).casefold() for mark in marks)


def parse_count(text: str) -> int:
    """Parse a whole number, which may be negative or have a unit: 1,200, -3, 12件, 5.0."""
    found = _COUNT.fullmatch(text)
    if found and (number := parse_number(found[2])) == int(number):
        return -int(number) if found[1] else int(number)
    raise ValueError(f"{text!r} is not a whole number")


def parse_flag(text: str) -> bool:
    if (word := normal(text).removesuffix(".0")) not in _YES and word not in _NO:
        raise ValueError(f"{text!r} is neither yes nor no")
    return word in _YES


def is_yes(text: str) -> bool:
    return bool(text) and normal(text).removesuffix(".0") in _YES


def parse_id(text: str) -> str:
    """Return an id without the quoting ('123 or ="123") that keeps it as text in a spreadsheet."""
    if _SCIENTIFIC.fullmatch(text):
        raise ValueError(
            f"a spreadsheet shortened this id to {text}, and its digits are lost; "
            "export the file again, and format the column as text before saving it"
        )
    if re.fullmatch(r"#N/A|#[A-Z/0]+[!?]", text):
        raise ValueError(f"{text} is a formula's error, not an id")
    if len(text) > MAX_ID_LENGTH:
        raise ValueError(f"an id has at most {MAX_ID_LENGTH} characters")
    if re.fullmatch(r"\d+\.0", text):  # a number that has been through a data frame
        return text.removesuffix(".0")
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("'")


def split_list(text: str, separators: str = ",，、;；|\n") -> tuple[str, ...]:
    parts = (part.strip() for part in re.split(f"[{re.escape(separators)}]", text))
    return tuple(dict.fromkeys(part for part in parts if part))


def escape_formula(text: str) -> str:
    """Prefix an apostrophe to text that a spreadsheet would run as a formula."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text


def cell_text(cell: str) -> str:
    """Return a cell's text without surrounding space, undoing `escape_formula`."""
    text = cell.strip()
    marked = text.startswith("'") and text[1:].lstrip().startswith(_FORMULA_SIGNS)
    return text[1:].lstrip() if marked else text


def header_key(name: str) -> str:
    """Return a column name without case, spaces or separators, for comparison."""
    return re.sub(r"[\s_*?:\ufeff\u200b-]", "", normal(name))
