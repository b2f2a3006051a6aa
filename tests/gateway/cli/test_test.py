import shutil

import pytest
from typer.testing import CliRunner

from gateway.cli.main import app
from shop.files.folder import DEMO

PRICE = """
- name: jacket
  product: SKU_88921
  messages:
    - say: 多少钱
"""


@pytest.fixture
def run(tmp_path):
    folder = shutil.copytree(DEMO, tmp_path / "shop")

    def run(tests, *flags, promotions=None):
        (folder / "tests.yaml").unlink()
        if tests is not None:
            (folder / "tests.yaml").write_text(tests, encoding="utf-8")
        if promotions is not None:
            (folder / "promotions.yaml").write_text(promotions, encoding="utf-8")
        return CliRunner().invoke(app, ["test", str(folder), *flags])

    return run


def test_passing_conversations_exit_0(run):
    result = run(PRICE + "      total: ¥419", "--repeat", "2")
    assert result.exit_code == 0
    assert result.output.endswith("1 of 1 conversations passed all 2 times (100%).\n")


def test_each_difference_is_shown_under_the_reply(run):
    expected = "      total: 400\n      intent: human\n      has: 赠品\n      lacks: [到手]"
    result = run(PRICE + expected)

    assert result.exit_code == 1
    assert [line.strip() for line in result.output.splitlines() if " ! " in line] == [
        "! intent: expected human, got price",
        "! total: expected ¥400.00, got ¥419.00",
        "! has: the reply lacks “赠品”",
        "! lacks: the reply has “到手”",
    ]


@pytest.mark.parametrize(
    ("cart", "fault"),
    [
        ("[{product: SKU_88921, variant: l, quantity: 2}, FOOD_01]", None),
        ("[FOOD_01, {product: SKU_88921, quantity: 2}]", None),
        (
            "[{product: SKU_88921, variant: M, quantity: 2}, FOOD_01]",
            "SKU_88921 (M) ×2, FOOD_01 ×1",
        ),
        ("[SKU_88921, FOOD_01]", "SKU_88921 ×1, FOOD_01 ×1"),
        ("{product: SKU_88921, quantity: 2}", "SKU_88921 ×2"),
        ("[]", "no quote"),
    ],
)
def test_a_cart_is_the_quotes_exact_lines(run, cart, fault):
    result = run(
        PRICE.replace("多少钱", "L码两件，再加一份每日坚果，多少钱") + f"      cart: {cart}"
    )
    assert result.exit_code == bool(fault)
    if fault:
        assert f"! cart: expected {fault}, got SKU_88921 (L) ×2, FOOD_01" in result.output


def test_an_unexpected_handoff_fails(run):
    result = run(PRICE.replace("多少钱", "转人工"))
    assert "handoff: expected no, got yes" in result.output


@pytest.mark.parametrize(("at", "status"), [("2031-11-10", 1), ("2031-11-11", 0)])
def test_a_sale_can_be_rehearsed_before_it_starts(run, at, status):
    sale = "promotions:\n- {name: 双十一, offer: 满300减99, from: 2031-11-11, until: 2031-11-11}"
    assert run(PRICE + "      total: 400", "--at", at, promotions=sale).exit_code == status


@pytest.mark.parametrize(
    ("tests", "message"),
    [
        (None, "has no tests.yaml"),
        ("# nothing yet", "no conversations"),
        (PRICE + "      intent: cost", "tests.yaml:6: messages.intent: 'cost' is no intent"),
        (PRICE + "      totl: 419", "tests.yaml:6: messages.totl: there is no such setting"),
        (PRICE + "      cart: X1", "tests.yaml:6: the catalogue has no product 'X1'"),
        (
            PRICE + "      cart:\n      - FOOD_01\n      - {product: SKU_88921, variant: Z}",
            "tests.yaml:8: SKU_88921 has no variant 'Z': write one of ",
        ),
        (PRICE + "      cart: {product: FOOD_01, quantity: two}", "expected one whole number"),
        (PRICE.replace("SKU_88921", "X1"), "tests.yaml:3: the catalogue has no product 'X1'"),
    ],
)
def test_a_mistake_is_named(run, tests, message):
    result = run(tests)
    assert result.exit_code == 1
    assert message in result.output
