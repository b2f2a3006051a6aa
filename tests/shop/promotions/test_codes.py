import pytest

from shop.promotions import find_codes
from tests.support.small_shop import small_shop


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    codes = ("WELCOME20", "SAVE-10", "SAVE-10-X", "双11红包")
    promotions = "".join(f"- {{offer: 立减5, code: {code}}}\n" for code in codes)
    return small_shop(tmp_path_factory.mktemp("shop"), promotions=promotions)


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("用welcome20吧", ["WELCOME20"]),
        ("ＷＥＬＣＯＭＥ２０", ["WELCOME20"]),
        ("my code is Welcome - 20.", ["WELCOME20"]),
        ("w e l c o m e 2 0", ["WELCOME20"]),
        ("「save10」和 WELCOME20，welcome20", ["SAVE-10", "WELCOME20"]),
        ("save10x", ["SAVE-10-X"]),
        ("口令是雙11紅包哦", ["双11红包"]),
        ("WELCOME200", []),
        ("unwelcome20", []),
        ("you're welcome, 20 please", []),
    ],
)
def test_codes_are_found_however_they_are_typed(shop, text, codes):
    assert find_codes(shop, text) == codes
