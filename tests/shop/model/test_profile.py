from datetime import time

import pytest
from pydantic import ValidationError

from shop.model.profile import Profile


def profile(**settings):
    return Profile.model_validate({"id": "a", "name": "a", "currency": "CNY"} | settings)


def test_settings_as_people_write_them_survive_storage():
    written = profile(
        currency="usd", language="zh-CN", staff_hours={"opens": "9:00", "closes": "24:00"}
    )
    assert (written.currency, written.language) == ("USD", "zh")
    assert (written.staff_hours.opens, written.staff_hours.closes) == (time(9), time(0))
    assert Profile.model_validate_json(written.model_dump_json()) == written


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("currency", "RMB", "not an ISO currency code"),
        ("language", "中文", "not a language code"),
        ("timezone", "Beijing", "not a time zone"),
        ("timezone", "Asia", "not a time zone"),
        ("timezone", "../zone", "not a time zone"),
        ("checkout_url", "https://a.example/pay", "must hold {quote_id}"),
        ("checkout_url", "https://a.example/{quote_id}/{total}", "no other braces"),
        ("checkout_url", "javascript:{quote_id}", "must start with https://"),
        ("product_url", "a.example/{product_id}", "must start with https://"),
        ("staff_hours", {"opens": "9:00", "closes": "25:00"}, "hour must be"),
    ],
)
def test_a_bad_setting_names_its_cause(setting, value, cause):
    with pytest.raises(ValidationError) as invalid:
        profile(**{setting: value})
    assert cause in invalid.value.errors()[0]["msg"]
