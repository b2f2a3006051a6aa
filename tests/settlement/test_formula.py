import re
import subprocess
import sys

import pytest

from settlement import InvalidDocument, settle
from tests.settlement.carts import document, line, promotion


def with_formula(formula):
    return document([line("A", 10000, quantity=3)], promotion("p", "formula", formula=formula))


@pytest.mark.parametrize(
    ("formula", "discount"),
    [
        ("min(amount // 10, 500 * count) if count >= 3 else 0", 1500),
        (" max(1, 2, amount % 7) - -count\n", 8),
        ("(1 < count <= 3 and not amount == 0 or 0) * 100", 100),
        ("amount * 2", 30000),
        ("+".join(["1"] * 166), 166),
        ("".join(f"{n} if count == {n} else " for n in range(70)) + "0", 3),
        ("amount // (count - 3)", 0),
        ("amount % 0", 0),
        ("count - amount", 0),
        (f"{2**63 - 1} // {2**60}", 7),
        (f"{2**63} // {2**60}", 0),
        ("amount * amount * amount * amount * amount % 7 + 1", 0),
    ],
)
def test_a_formula_gives_its_value_or_nothing(formula, discount):
    assert settle(with_formula(formula)).total == 30000 - discount


HOSTILE = {
    "9**9**9": "may not use Pow",
    "1 << 10000000000": "may not use LShift",
    "raise SystemExit": "is not one expression",
    "1; 2": "is not one expression",
    "": "is not one expression",
    "__import__('os')": "may call only min and max",
    "min(amount)": "may call only min and max",
    "min(1, 2, key=max)": "may call only min and max",
    "min(*amount, 1)": "may not use Starred",
    "(lambda: 1)()": "may call only min and max",
    "amount.__class__": "may not use Attribute",
    "[0] * 10000000000": "may not use List",
    "[n for n in amount]": "may not use ListComp",
    "(amount := 1)": "may not use NamedExpr",
    "f'{1:9999999999}'": "may not use JoinedStr",
    "'a' * 10000000000": "only whole numbers",
    "amount * 0.1": "only whole numbers",
    "True": "only whole numbers",
    "amount / 10": "divide with //",
    "amount is count": "may not use Is",
    "price": "knows no price",
    "min": "knows no min",
    "_bounded_": "knows no _bounded_",
    "1\0": "null bytes",
    "+".join(["1"] * 168): "more than 500 nodes",
    "(" * 2000 + "1" + ")" * 2000: "too many nested parentheses",
    "-" * 4999 + "1": "nested too deeply|more than 500 nodes",
    "9" * 5001: "longer than 5000",
}


@pytest.mark.parametrize("formula", HOSTILE, ids=lambda formula: ascii(formula[:24]))
def test_anything_else_refuses_the_document(formula):
    with pytest.raises(InvalidDocument, match=HOSTILE[formula]) as refusal:
        settle(with_formula(formula))
    assert re.match(r"promotions\[0\]\.formula: ", str(refusal.value))


UNDER_A_CAP = """
import resource
from settlement import InvalidDocument, settle
from tests.settlement.test_formula import HOSTILE, document, line, with_formula

cart = [line("A", 1)]
hostile = [with_formula(formula) for formula in [*HOSTILE, "1+" * 5_000_000]] + [
    document(cart * 2_000_000),
    document([None] * 2_000_000),
    document([line("A", 1, tags=[0] * 2_000_000)]),
    document([line("A", 1, quantity=10**100)]),
    document(cart, *with_formula("1")["promotions"] * 2_000_000),
]
resource.setrlimit(resource.RLIMIT_DATA, (250 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
for each in hostile:
    try:
        settle(each)
    except InvalidDocument:
        print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
def test_hostile_documents_are_refused_under_a_cap_on_memory_and_cpu(pytestconfig):
    command = [sys.executable, "-c", UNDER_A_CAP]
    output = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True)
    assert output.split() == ["refused"] * (len(HOSTILE) + 6)
