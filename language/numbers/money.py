"""Between minor units and the decimals that people write."""

from decimal import Decimal
from functools import lru_cache

from babel.numbers import format_currency, get_currency_precision

decimals = lru_cache(get_currency_precision)


def to_minor(amount: Decimal, currency: str) -> int:
    """398.05 yuan as 39805. An amount finer than the currency is refused, never rounded."""
    minor = amount.scaleb(decimals(currency))
    if minor != minor.to_integral_value():
        raise ValueError(f"{amount} has more than the {decimals(currency)} decimals of {currency}")
    return int(minor)


def to_major(minor: int, currency: str) -> Decimal:
    return Decimal(minor).scaleb(-decimals(currency))


@lru_cache(maxsize=4096)
def format_money(minor: int, currency: str, language: str) -> str:
    """As a reader of `language` writes it: ¥398.05, $98.00, 98,00 €."""
    return format_currency(to_major(minor, currency), currency, locale=language)
