import json

import pytest
from typer.testing import CliRunner

from gateway.cli.main import app
from shop.files.folder import DEMO

PROFILE = "id: t\nname: t\ncurrency: CNY\ncheckout_url: /pay/{quote_id}\n"


def run(*arguments):
    return CliRunner().invoke(app, ["check", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def folder(tmp_path):
    def folder(catalog="名称,价格\n灯,5\n", **files):
        for name, text in {"shop_yaml": PROFILE, "catalog_csv": catalog, **files}.items():
            (tmp_path / name.replace("_", ".")).write_text(text, "utf-8")
        return tmp_path

    return folder


def warnings_of(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0
    return json.loads(result.stdout)["warnings"]


def test_the_demo_shop_is_clean_but_for_its_offers_stacking_under_a_floor():
    assert [each for each in warnings_of(DEMO) if "under its floor" not in each] == []


def test_errors_exit_1_and_what_could_be_read_is_counted(folder):
    result = run(folder("名称,尺码,价格\n灯,,贵\n衣,M,5\n衣,L,0\n"), "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["products"], report["variants"]) == (1, 1, 2)
    assert report["errors"][0].startswith("catalog.csv:2: cell C2 (价格)")
    assert report["warnings"] == ["catalog.csv:4: 衣 L costs 0, so it will not be quoted"]


def test_risky_copy_is_a_warning_wherever_it_stands(folder):
    shop = folder(
        "ID,名称,价格,描述,卖点\n1,全网最低价台灯,5,国家级品质,亏本出\n",
        faq_csv="问题,答案\n好用吗,顶级享受\n",
        templates_yaml="zh:\n  handoff.now: '{{ shop }}是{% if 最佳 %}顶级{% endif %}的店'\n",
        compliance_yaml="terms: [亏本]",
    )
    assert [warning.split(": a risk")[0] for warning in warnings_of(shop)] == [
        "catalog: the title of 1",
        "catalog: the description of 1",
        "catalog: the selling points of 1",
        "faq.csv: the answer to 好用吗",
        "templates.yaml: zh handoff.now",
    ]


def test_evidence_counts_until_it_expires(folder):
    evidence = "evidence:\n- {claim: 好评率98%, source: 报告, expires: 2030-06-30}"
    shop = folder("名称,价格,卖点\n灯,5,好评率98%\n", compliance_yaml=evidence)
    assert warnings_of(shop, "--at", "2030-06-30 23:59") == []
    expired, claim = warnings_of(shop, "--at", "2030-07-01")
    assert "expired on 2030-06-30" in expired
    assert "in need of evidence" in claim
    assert run(shop, "--at", "soon").exit_code == 2


def test_a_misspelt_template_key_and_a_missing_checkout_url(folder):
    shop = folder(
        shop_yaml="{id: t, name: t, currency: CNY}", templates_yaml="zh: {handof.now: 好}"
    )
    checkout, template = warnings_of(shop)
    assert "no checkout_url" in checkout
    assert template.endswith("should it be handoff.now?")


def test_a_merchants_text_is_neither_markup_nor_a_terminal_command(folder):
    output = run(folder("名称,价格\n[/bold]灯\x1b]0;x\x07,0\n")).output
    assert "[/bold]灯 ]0;x  的价格是 0" in output
    assert output.endswith("1 个商品，1 个规格，0 个错误，1 条提醒\n")


def test_a_price_of_the_goods_in_prose_is_warned_of_and_a_fee_is_not(folder):
    catalog = "名称,价格,描述,安装\n灯,5,很亮，实际到手价约为935元,只要80元\n"
    description, answer = warnings_of(folder(catalog, faq_csv="问题,答案\n贵吗,现价4元"))
    assert "the description of 灯 states a price: '实际到手价约为935元'" in description
    assert "faq.csv: the answer to 贵吗 states a price" in answer
