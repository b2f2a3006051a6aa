"""Converts between minor units and decimal amounts, and formats them."""

from copy import copy
from decimal import Decimal
from functools import lru_cache

from babel import Locale
from babel.numbers import NumberPattern, get_currency_precision, get_currency_symbol

decimals = lru_cache(get_currency_precision)


def to_minor(amount: Decimal, currency: str) -> int:
    """Return an amount in minor units. Raise ValueError rather than round."""
    minor = amount.scaleb(decimals(currency))
    if minor != minor.to_integral_value():
        raise ValueError(f"{amount} has more than the {decimals(currency)} decimals of {currency}")
    return int(minor)


def to_major(minor: int, currency: str) -> Decimal:
    return Decimal(minor).scaleb(-decimals(currency))


@lru_cache(maxsize=4096)
def format_money(minor: int, currency: str, language: str) -> str:
    """Format an amount for a language, as in ¥398.05, $98.00 or 98,00 €."""
    locale, pattern, symbol = _style(currency, language)
    text: str = pattern.apply(to_major(minor, currency), locale)
    return text.replace("¤", symbol)


@lru_cache
def _style(currency: str, language: str) -> tuple[Locale, NumberPattern, str]:
    """Return what Babel's `format_currency` would look up again for every amount."""
    locale = Locale.parse(language)
    pattern = copy(locale.currency_formats["standard"])
    pattern.frac_prec = decimals(currency), decimals(currency)
    return locale, pattern, get_currency_symbol(currency, locale)
