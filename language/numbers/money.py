"""Converts between minor units and decimal amounts, and formats them."""

from decimal import Decimal
from functools import lru_cache

from babel.numbers import format_currency, get_currency_precision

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
    return format_currency(to_major(minor, currency), currency, locale=language)
