import json

import pytest
from typer.testing import CliRunner

from gateway.cli.main import app
from tests.stand_ins.model import refuses, says

COPY = "第一次使用请先充满电，之后每月保养一次即可。\r\n\r\n  顶级羊绒围巾，柔软又保暖。\r\n"


def lint(*arguments, stdin=None):
    return CliRunner().invoke(app, ["lint", *map(str, arguments)], input=stdin)


def reviews(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_each_non_empty_line_gets_a_review(tmp_path, encoding):
    (tmp_path / "copy.txt").write_bytes(COPY.encode(encoding))
    result = lint(tmp_path / "copy.txt", "--json")
    clean, flagged = reviews(result)
    assert result.exit_code == 1
    assert (clean["verdict"], clean["text"]) == ("pass", COPY.split()[0])
    assert [(each["start"], each["end"]) for each in flagged["findings"]] == [(2, 4)]
    assert flagged["rewrite"] == "优质羊绒围巾，柔软又保暖。"


def test_clean_standard_input_succeeds():
    result = lint("-", stdin="最大承重120公斤")
    assert result.exit_code == 0
    assert result.stdout == "1 checked: 1 passed, 0 in need of evidence, 0 blocked\n"


def test_the_report_shows_text_as_text():
    result = lint("-", "--encoding", "utf-8", stdin="好\n[/bold]:smile:\x1b[2J顶级羊绒")
    assert "line 2: block\n  [/bold]:smile: [2J顶级羊绒\n  顶级  广告法第9条" in result.stdout


def test_a_catalogue_is_checked_cell_by_cell_whatever_its_prices(tmp_path):
    sheet = tmp_path / "goods.csv"
    sheet.write_text("商品名称,价格,描述\n苦荞茶,面议,<p>可以<b>降血糖</b></p>\n", "utf-8")
    assert [
        (each["row"], each["column"], each["text"], each["verdict"])
        for each in reviews(lint(sheet, "--json"))
    ] == [(2, "商品名称", "苦荞茶", "pass"), (2, "描述", "可以降血糖", "block")]


def test_a_shops_policy_applies(tmp_path):
    (tmp_path / "shop.yaml").write_text("{id: a, name: A, currency: CNY}")
    (tmp_path / "compliance.yaml").write_text(
        "terms: [尾货]\nmedical_categories: [医疗器械]\n", "utf-8"
    )
    sheet = tmp_path / "catalog.csv"
    sheet.write_text("id,title,price,category\n1,颈椎治疗仪,9,医疗器械\n2,尾货,9,服装\n", "utf-8")
    verdicts = [each["verdict"] for each in reviews(lint(sheet, "--json", "--shop", tmp_path))]
    assert verdicts == ["pass", "block"]


@pytest.mark.parametrize(
    ("lines", "terminal", "shown"), [(2_000, "1", True), (1_999, "1", False), (2_000, "0", False)]
)
def test_a_long_file_shows_progress_on_a_terminal_only(monkeypatch, lines, terminal, shown):
    monkeypatch.setenv("TTY_COMPATIBLE", terminal)
    monkeypatch.setenv("TERM", "xterm")
    result = lint("-", "--json", stdin="纯棉短袖\n" * lines)
    assert ("Checking" in result.stderr) == shown
    assert len(reviews(result)) == lines


def test_unreadable_input_names_the_cause(tmp_path):
    missing, huge = lint(tmp_path / "gone.txt"), lint("-", stdin="a" * 5_000_001)
    assert (missing.exit_code, huge.exit_code) == (1, 1)
    assert "there is no file" in missing.stderr
    assert "over 5 MB" in huge.stderr


HINT = "隔壁王叔用完把轮胎换了三回"


@pytest.fixture
def review(model_server, monkeypatch, tmp_path):
    monkeypatch.setenv("ZHANGGUI_MODEL", "stand-in")
    monkeypatch.setenv("OPENAI_BASE_URL", model_server.url)
    return lambda text, *flags: lint("-", "--review", "--data", tmp_path, *flags, stdin=text)


def test_the_model_adds_a_finding_to_a_line_that_passed(review, model_server):
    finding = {"id": 0, "quote": HINT[:4], "category": "false_promise"}
    model_server.answer = says(json.dumps({"findings": [finding]}))
    result = review(f"顶级羊绒\n{HINT}")
    assert result.exit_code == 1
    assert "隔壁王叔  广告法第4条、第28条 (by the model)" in result.stdout
    assert "2 checked: 0 passed" in result.stdout
    assert "The model read all 1 distinct lines" in result.stderr


def test_a_failed_review_is_no_pass(review, model_server, monkeypatch):
    model_server.answer = refuses(500)
    failed = review(HINT, "--json")
    assert (failed.exit_code, reviews(failed)[0]["verdict"]) == (1, "pass")
    assert "did not read 1 of the 1" in failed.stderr

    monkeypatch.setenv("ZHANGGUI_MODEL_DAILY_TOKENS", "10")
    assert "tokens" in review(HINT).stderr
    monkeypatch.delenv("ZHANGGUI_MODEL")
    assert "no model is configured" in review(HINT).stderr
    assert len(model_server.requests) == 1


def test_the_model_is_asked_only_on_request(review, model_server):
    assert (lint("-", stdin=HINT).exit_code, model_server.requests) == (0, [])
