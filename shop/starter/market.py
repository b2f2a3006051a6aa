"""The currency, language and time zone that a new shop most likely has."""

import re
from pathlib import Path
from typing import NamedTuple

from babel.core import get_global

from shop.files.catalogs import catalog_layouts
from shop.files.formats.sheets import open_sheet

_CHINESE = re.compile("[一-鿿]")
_JAPANESE = re.compile("[ぁ-ヿ]")

# Where a currency spans several zones. Any other has its country's one zone, or UTC.
_MAIN_ZONES = {
    "AUD": "Australia/Sydney",
    "BRL": "America/Sao_Paulo",
    "CAD": "America/Toronto",
    "CNY": "Asia/Shanghai",
    "EUR": "Europe/Berlin",
    "MYR": "Asia/Kuala_Lumpur",
    "NZD": "Pacific/Auckland",
    "USD": "America/New_York",
}


class Market(NamedTuple):
    currency: str
    language: str
    reason: str  # for the currency

    @property
    def timezone(self) -> str:
        zones = get_global("territory_zones").get(self.currency[:2], ())
        return _MAIN_ZONES.get(self.currency, zones[0] if len(zones) == 1 else "UTC")

    @property
    def tax_included(self) -> bool:
        return self.currency not in ("USD", "CAD")

    def assumptions(self) -> tuple[str, ...]:
        tax = "include" if self.tax_included else "do not include"
        return (
            f"currency {self.currency}, {self.reason}",
            f"assumed language {self.language}, time zone {self.timezone}; prices {tax} tax",
        )


def market_of(catalog: Path | None, currency: str | None, encoding: str | None) -> Market:
    if catalog is None:
        chinese_headers = chinese_goods = currency in (None, "CNY")
    else:
        sheet = open_sheet(catalog, catalog_layouts(), encoding)
        columns = sheet.layout.columns(sheet.headers)
        at = columns["title"][0]
        titles = [row[at] for row in sheet.records[sheet.header_at + 1 :] if any(row[at : at + 1])]
        chinese_headers = _mostly_chinese([sheet.headers[each[0]] for each in columns.values()])
        chinese_goods = _mostly_chinese(titles)
    language = "zh" if chinese_headers or chinese_goods else "en"
    if currency:
        return Market(currency, language, "as given")
    headers = "in Chinese" if chinese_headers else "not in Chinese"
    reason = f"as the catalogue's headers are {headers}" if catalog else "the default"
    return Market(
        "CNY" if chinese_headers else "USD", language, f"{reason} (--currency chooses another)"
    )


def language_of(refusal: str) -> str:
    """Return the language of a sheet that could not be opened, by what its refusal quotes."""
    quoted = re.findall(r"'([^']+)'", refusal)
    return "zh" if _mostly_chinese(quoted) else "en"


def _mostly_chinese(texts: list[str]) -> bool:
    chinese = sum(bool(_CHINESE.search(text)) and not _JAPANESE.search(text) for text in texts)
    return 2 * chinese >= len(texts) > 0
