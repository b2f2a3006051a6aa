import pytest

from language.messages.masks import mask_private, names_pattern


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("王总，给您按380算，加我微信 abc12345", "[name]，给您按[amount]算，加我微信 [contact]"),
        ("建国您好，打九折，便宜五块", "[name]您好，打[amount]，便宜[amount]"),
        ("寄到浦东新区张江路88号", "[contact]"),
        ("200 pcs for 3.2 each, Will Stone will pay", "200 pcs for [amount] each, [name] will pay"),
        ("see www.example.com/a or a@example.com", "see [contact] or [contact]"),
        ("一分钱一分货，身高175选L", "一分钱一分货，身高175选L"),
    ],
)
def test_masks(text, expected):
    assert mask_private(text, names_pattern(["李建国", "Will Stone"])) == expected
