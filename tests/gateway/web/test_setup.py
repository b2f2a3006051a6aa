"""From nothing to a shop that quotes, in Chromium, and then the console's pages that edit it."""

import os
import re
import signal
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect

from shop.files.folder import read_folder
from tests.support.browser import PHONE, chromium, tab
from tests.support.forked import Forked
from tests.support.programs import free_port, wait_until
from tests.support.servers import Api, clean_environment

pytestmark = pytest.mark.slow

EXPORT = """\
Handle,Title,Option1 Name,Option1 Value,Inventory tracker,Inventory quantity,Variant Price
linen-shirt,<i>Linen</i> Shirt,Size,M,shopify,20,48.00
linen-shirt,,,L,shopify,20,52.00
canvas-bag,Canvas Bag,Title,Default Title,shopify,5,25.00
"""
POLICIES = "Returns\nEngraved goods cannot be returned.\n\nGift wrap\nAsk, and we wrap it."
SHEET = "商品编号,商品名称,价格,库存\nM1,陶瓷马克杯,39,100\n"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@contextmanager
def setting_up(folder):
    """Runs `zhanggui setup`, and yields its link and a client of the shop to be."""
    port, log = free_port(), folder / "server.log"
    log.touch()
    flags = ["setup", "shop", "--port", str(port)]
    with Forked(flags, folder, clean_environment(), log) as process:
        try:
            wait_until(
                lambda: "#key=" in log.read_text() or process.poll() is not None, seconds=120
            )
            with Api(f"http://127.0.0.1:{port}") as api:
                yield re.search(r"http\S+", log.read_text())[0], api
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def upload(page, name, data):
    file = {"name": name, "mimeType": "text/csv", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def saved(page, name="Save"):
    with page.expect_response("**/edits") as answer:
        press(page, name)
    return answer.value.status


def test_an_export_becomes_a_shop_that_is_run_from_the_browser(browser, tmp_path):
    with setting_up(tmp_path) as (link, api), tab(browser, link, locale="en-US") as page:
        upload(page, "products_export.csv", EXPORT.replace("52.00", "cheap").encode())
        expect(page.locator(".notice.alert")).to_contain_text("products_export.csv:3")
        with tab(browser, link, locale="en-US") as stranger:
            expect(stranger.locator(".empty")).to_contain_text("has been used")
        assert api.post("/setup/shop", json={}).status_code == 403
        upload(page, "products_export.csv", EXPORT.encode())
        expect(page.locator("tbody tr").first).to_contain_text("<i>Linen</i> Shirt")
        press(page, "Continue")
        page.get_by_label("Shop name").fill("No: 1 #Linen")
        page.get_by_label("Your site").fill("linen.example/shop")
        page.get_by_label("Days after delivery").fill("30")
        page.get_by_label("Text", exact=True).fill(POLICIES)
        page.get_by_label("Fee").fill("five")
        press(page, "Create the shop")
        expect(page.locator(".field:has([aria-invalid]) .wrong")).to_contain_text("'five'")
        assert not (tmp_path / "shop").exists()
        page.get_by_label("Fee").fill("5")
        page.get_by_role("button", name="Create the shop").dblclick()

        expect(page.get_by_text(f'<script src="{api.url}/widget.js"')).to_be_visible(
            timeout=120_000
        )
        shop = read_folder(tmp_path / "shop").shop
        assert (shop.profile.name, shop.profile.after_sales.returns.days) == ("No: 1 #Linen", 30)
        assert shop.articles[0].answer == "Engraved goods cannot be returned."
        assert [each.questions for each in shop.articles] == [("Returns",), ("Gift wrap",)]
        assert shop.profile.sites == ("https://linen.example",)
        page.evaluate("Zhanggui.ask('How much is the canvas bag?')")
        page.locator(".checkout").click()
        press(page, "Place a test order")
        expect(page.locator(".notice.good")).to_contain_text("$30.00")

        page.get_by_role("link", name="Add an offer").click()
        page.get_by_label("The offer").fill("$10 off orders over $80")
        expect(page.locator(".example").first).to_contain_text("$86.00")
        assert saved(page) == 200
        page.get_by_role("link", name="Knowledge").click()
        press(page, "Add answer")
        expect(page.get_by_label("How shoppers ask")).to_be_focused()
        for text in ("Can I iron it?", "Iron it damp, on the reverse."):
            page.keyboard.insert_text(text)
            page.keyboard.press("Tab")
        page.keyboard.insert_text("linen")
        expect(page.locator(".found button")).to_have_count(1)
        page.keyboard.press("Enter")
        assert saved(page) == 200
        chat = api.open_chat(product_id="linen-shirt")
        assert "Iron it damp" in api.say(chat, "Can I iron it?").text
        assert api.say(chat, "How much for two in L?").json()["quote"]["total"] == 9900

        page.goto(f"{api.url}/desk#products/canvas-bag")
        page.get_by_label("Price", exact=True).fill("2.5")
        api.patch("/v1/products/canvas-bag", json={"price": 2600}).raise_for_status()
        assert saved(page) == 409
        expect(page.locator(".field:has([aria-invalid]) .wrong")).to_contain_text("26.00")
        expect(page.locator(".click-shield")).to_have_count(0)
        assert saved(page) == 409
        expect(page.locator("dialog")).to_contain_text("from $26.00 to $2.50")
        assert saved(page, "Confirm and save") == 200
        page.get_by_role("link", name="History").click()
        page.get_by_role("button", name="Undo").first.dblclick()
        expect(page.locator("main article")).to_have_count(4)
        assert api.get("/v1/products/canvas-bag").json()["variants"][0]["price"] == 2600
        page.get_by_role("link", name="Back to set-up").click()
        expect(page.get_by_role("button", name="Open the chat")).to_be_visible()


def test_a_chinese_sheet_becomes_a_shop_on_a_phone(browser, tmp_path):
    with setting_up(tmp_path) as (link, api), tab(browser, link, PHONE) as page:
        press(page, "连接网店")
        page.get_by_label("平台").select_option("woocommerce")
        page.get_by_label("网店地址").fill(f"https://127.0.0.1:{free_port()}")
        for label in ("Consumer key", "Consumer secret", "公网地址"):
            page.get_by_label(label).fill("nonsense")
        page.keyboard.press("Enter")
        expect(page.get_by_label("公网地址")).to_have_attribute("aria-invalid", "true")
        page.keyboard.press("Escape")

        upload(page, "商品.csv", SHEET.replace("39", "面议").encode("gbk"))
        expect(page.locator(".notice.alert")).to_contain_text("商品.csv:2: 单元格 C2（价格）")
        upload(page, "商品.csv", SHEET.encode("gbk"))
        press(page, "下一步")
        press(page, "开店")
        page.get_by_role("link", name="新建优惠").click(timeout=120_000)
        page.get_by_text("也可以填表生成").click()
        page.get_by_label("满多少").fill("100")
        page.get_by_label("减多少").fill("15")
        assert saved(page, "保存") == 200

        page.goto(f"{api.url}/desk#products")
        press(page, "导入表格")
        upload(page, "新价格.csv", SHEET.replace("39", "40").encode())
        expect(page.locator("dialog dd")).to_have_text("39.00 → 40.00")
        press(page, "应用这些改动")
        expect(page.locator("tbody")).to_contain_text("¥40.00")
        page.goto(f"{api.url}/desk#settings/shipping")
        press(page, "添加地区")
        page.get_by_label("运费", exact=True).fill("6")
        assert saved(page, "保存") == 200
        assert (
            api.say(api.open_chat(product_id="M1"), "3个多少钱").json()["quote"]["total"] == 11100
        )
