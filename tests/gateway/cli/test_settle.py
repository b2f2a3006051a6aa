import json
import re

import pytest
from typer.testing import CliRunner

from gateway.cli.main import app
from tests.settlement.carts import document, line, promotion

CART = document([line("冲锋衣", 49900)], promotion("coupon", value=3000))
ONE_LINE = json.dumps(CART, ensure_ascii=False)
PRETTY = json.dumps(CART, ensure_ascii=False, indent=2)


def run(text, *options):
    return CliRunner().invoke(app, ["settle", "-", *options], input=text)


def printed(result):
    return [json.loads(row) for row in result.stdout.splitlines()]


def rows(result):
    return [re.split(r"\s*│\s*", row)[1:-1] for row in result.stdout.splitlines() if "│" in row]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "count"), [(ONE_LINE, 1), (PRETTY, 1), (f"{ONE_LINE}\n\n{ONE_LINE}\n", 2)]
)
def test_files_read_the_same_however_they_were_saved(tmp_path, encoding, text, count):
    file = tmp_path / "carts.json"
    file.write_text(text, encoding, newline="\r\n")
    result = CliRunner().invoke(app, ["settle", str(file), "--json"])
    assert result.exit_code == 0
    expected = [{"id": "冲锋衣", "base": 49900, "paid": 46900}]
    assert [settled["lines"] for settled in printed(result)] == [expected] * count


def test_a_refused_document_keeps_its_place():
    result = run(f'{{"currency"\n{ONE_LINE}\n{{"currency": "CNY"}}\n', "--json")
    broken, settled, refused = printed(result)
    assert result.exit_code == 1
    assert broken["error"].startswith("line 1: not JSON at column 12")
    assert settled["total"] == 46900
    assert refused == {"error": "line 3: lines: Field required"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "the file is empty"),
        (PRETTY.replace('"CNY",', '"CNY"'), "not JSON at line 3, column 3"),
        (ONE_LINE.encode("gbk"), "save it as UTF-8"),
        ('{"currency": "CNY", "currency": "USD"}', "'currency' is given twice"),
        ("[" * 100_000, "not usable JSON"),
        ("9" * 5000, "not usable JSON"),
        ("0" * 4_000_001, "over 4,000,000 characters"),
        (b" " * (32 * 2**20 + 1), "larger than 32 MB"),
    ],
    ids=lambda _: "",
)
def test_a_bad_file_gets_one_message_that_names_the_cause(text, cause):
    as_json, as_table = run(text, "--json"), run(text)
    [refusal] = printed(as_json)
    assert (as_json.exit_code, as_table.exit_code) == (1, 1)
    assert cause in refusal["error"]
    assert cause in as_table.stderr


def test_the_table_shows_every_step_and_users_text_stays_text():
    boots = line("[red]boots", 50000, quantity=2, instant_off_bp=1000)
    cart = document(
        [boots | {"deposit": 5000, "deposit_credit": 8000}],
        promotion("[/x]\x1b[2J", value=3000),
        promotion("far", value=100, start=90000),
        promotion("three", "nth", 5000, n=3),
        shipping={"fee": 800},
    )
    assert rows(run(json.dumps(cart))) == [
        ["[red]boots", "2 × 500.00", "1,000.00"],
        ["", "instant discount", "-100.00"],
        ["", "deposit bonus", "-60.00"],
        ["", "= base", "840.00"],
        ["", "[/x] [2J", "-30.00"],
        ["", "= paid, deposit included", "810.00"],
        ["Shipping", "", "8.00"],
        ["Total", "", "818.00"],
        ["[/x] [2J", "applied", "-30.00"],
        ["far", "below threshold by 60.00", ""],
        ["three", "below threshold by 1 unit", ""],
    ]


@pytest.mark.parametrize(("currency", "total"), [("JPY", "46,900"), ("KWD", "46.900")])
def test_amounts_have_their_currencys_decimals(currency, total):
    assert ["Total", "", total] in rows(run(json.dumps(CART | {"currency": currency})))
