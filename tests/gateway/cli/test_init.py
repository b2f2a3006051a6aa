import re
import shutil

import pytest
from typer.testing import CliRunner

from gateway.cli.main import app
from shop.files.folder import read_folder

ENGLISH = "Name,Price\nMug [bold]XL,12.50\n"
CHINESE = "商品名称,价格\n马克杯,12.50\n"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def init(tmp_path):
    def init(*flags, catalog=None, folder="new/shop", saved_as="utf-8"):
        if catalog:
            (tmp_path / "export.csv").write_text(catalog, saved_as)
            flags += ("--catalog", "export.csv")
        result = CliRunner().invoke(app, ["init", folder, *flags], catch_exceptions=False)
        return result, read_folder(tmp_path / folder)

    return init


@pytest.mark.parametrize(
    ("catalog", "flags", "expected"),
    [
        (CHINESE, (), ("CNY", "zh", "Asia/Shanghai", True)),
        (ENGLISH, (), ("USD", "en", "America/New_York", False)),
        (ENGLISH, ("--currency", "gbp"), ("GBP", "en", "Europe/London", True)),
        ("Name,Price\n马克杯,5\n", ("--currency", "CNY"), ("CNY", "zh", "Asia/Shanghai", True)),
        (None, (), ("CNY", "zh", "Asia/Shanghai", True)),
        (None, ("--currency", "JPY"), ("JPY", "en", "Asia/Tokyo", True)),
    ],
)
def test_settings_suit_the_catalogue_and_are_said(init, catalog, flags, expected):
    result, reading = init(*flags, catalog=catalog)
    made = reading.shop.profile
    assert (made.currency, made.language, made.timezone.key, made.tax_included) == expected
    assert made.currency in result.output
    assert ("币种" if made.language == "zh" else "currency") in result.output
    assert "zhanggui serve --shop new/shop" in result.output
    assert (result.exit_code, [each.file for each in reading.warnings]) == (0, ["shop.yaml"])


@pytest.mark.parametrize("catalog", [CHINESE, ENGLISH])
def test_the_commented_examples_work_when_switched_on(init, tmp_path, catalog):
    init(catalog=catalog)
    for path in (tmp_path / "new/shop").glob("*.yaml"):
        path.write_text(re.sub(r"(?m)^# (?![A-Z])", "", path.read_text("utf-8")), "utf-8")
    shop = read_folder(tmp_path / "new/shop").shop
    assert len(shop.promotions.offers) == 2
    assert shop.shipping.rates[0].fee == 800
    assert shop.compliance.evidence
    assert shop.profile.staff_hours
    assert shop.templates
    summary = CliRunner().invoke(app, ["check", "new/shop"]).output.splitlines()[-1]
    assert summary.endswith(("0 errors, 0 warnings", "0 个错误，0 条提醒"))


@pytest.mark.parametrize(
    ("catalog", "passed"),
    [
        (None, "2 of 2"),
        ('Name,Price,Stock\nGone,5,0\nFree,0,1\n"Jo\'s ""best"": #1",5,1\n', "2 of 2"),
        ("Name,Price\nUnpriced,\n", "1 of 1"),
    ],
)
def test_a_new_shop_has_tests_that_pass(init, tmp_path, catalog, passed):
    init(catalog=catalog)
    (tmp_path / "new/shop/tests.yaml").rename(tmp_path / "new/shop/Tests.yml")
    result = CliRunner().invoke(app, ["test", "new/shop"])
    assert result.output.endswith(f"{passed} conversations passed.\n")


def test_each_shop_has_its_own_id_and_any_name(init):
    first, second = (init(folder=name)[1].shop.profile for name in ("Jo's: {{ 1 }} #1", "null"))
    assert (first.name, second.name) == ("Jo's: {{ 1 }} #1", "null")
    assert first.id != second.id


def test_a_named_encoding_is_needed_only_once(init):
    _, reading = init("--encoding", "euc-kr", catalog="Name,Price\n우산,5\n", saved_as="euc-kr")
    assert list(reading.shop.products) == ["우산"]


def test_faq_and_orders_come_along(init, tmp_path):
    (tmp_path / "help.txt").write_text("问题\t答案\n包邮吗\t包邮的\n", "utf-16")
    (tmp_path / "sold.csv").write_text("订单号,状态\n1,已发货\n", "utf-8")
    _, reading = init("--faq", "help.txt", "--orders", "sold.csv", catalog=CHINESE)
    assert (reading.shop.articles[0].answer, reading.orders[0].id) == ("包邮的", "1")


@pytest.mark.parametrize(
    ("flags", "catalog", "message"),
    [
        ((), "Name,Price\nMug,[red]x\n", "export.csv:2: cell B2 (Price): '[red]x'"),
        (("--faq", "lost.csv"), ENGLISH, "there is no file at lost.csv"),
        (("--catalog", "old.xls"), None, "save the sheet as one of"),
        (("--currency", "RMB"), ENGLISH, "not an ISO currency"),
    ],
)
def test_a_failure_leaves_nothing_behind(init, tmp_path, flags, catalog, message):
    result, _ = init(*flags, catalog=catalog)
    assert result.exit_code != 0
    assert message in result.output
    assert not (tmp_path / "new").exists()


def test_a_full_disk_leaves_nothing_behind(init, tmp_path, monkeypatch):
    def full(source, target):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", full)
    assert "No space left" in init()[0].output
    assert not (tmp_path / "new").exists()


def test_nothing_is_overwritten(init):
    _, before = init(catalog=ENGLISH)
    result, after = init(catalog=CHINESE)
    assert (result.exit_code, after.shop) == (1, before.shop)
    assert "nothing is overwritten" in result.output


def test_a_folder_that_already_holds_the_catalogue(init, tmp_path):
    (tmp_path / "catalog.csv").write_text(ENGLISH)
    assert init(folder=".")[0].exit_code == 1
    result, reading = init("--catalog", "catalog.csv", folder=".")
    assert (result.exit_code, list(reading.shop.products)) == (0, ["Mug [bold]XL"])
