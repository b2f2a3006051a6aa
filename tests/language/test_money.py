from itertools import product

import pytest
from babel.numbers import format_currency

from language.numbers.money import format_money, to_major
from language.phrasebook import COMPLETE, phrasebooks


@pytest.mark.parametrize("currency", ["CNY", "USD", "EUR", "JPY", "KWD", "INR"])
def test_an_amount_is_written_as_babel_writes_it(currency):
    for language, minor in product([*COMPLETE, *phrasebooks()], (0, 5, 123456789, -100)):
        expected = format_currency(to_major(minor, currency), currency, locale=language)
        assert format_money(minor, currency, language) == expected
