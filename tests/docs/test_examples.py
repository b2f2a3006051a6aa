"""Every fenced example in the manual is run. A page that needs no setting up needs no test here."""

import asyncio
import json
import re
import shutil
import tomllib
from datetime import UTC, datetime
from functools import partial
from unittest.mock import ANY

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect
from typer.testing import CliRunner

from gateway.cli.main import app
from gateway.settings import Settings
from gateway.tools.sandbox import Shopper
from settlement import settle
from shop.starter import start_shop
from tests.claims.mocks import Merchant
from tests.docs.manual import PAGES, ROOT, assert_shown, examples, text_of
from tests.docs.reader import Reader
from tests.stand_ins.model import says, sends
from tests.stand_ins.stores import store
from tests.stand_ins.stores.connected import stocked
from tests.stand_ins.stores.shopify import Shopify
from tests.stand_ins.stores.woocommerce import WooCommerce
from tests.stand_ins.webhook_receiver import SECRET, receiver
from tests.support import chats
from tests.support.browser import chromium, tab
from tests.support.programs import free_port, program
from tests.support.servers import KEY, serving

pytestmark = pytest.mark.slow

EXPORT = "Handle,Title,Variant Price\nlinen-shirt,Linen Shirt,48.00\n"
NOT_RUN = {  # by page and first line
    ("README.md", "make run"): "they install this suite, and run it",
    ("README.zh.md", "make run"): "the same",
    **{
        (page, "zhanggui setup my-shop"): "tests/gateway/web/test_setup.py runs it, in a browser"
        for page in ("README.md", "README.zh.md", "tutorial.md", "tutorial.zh.md")
    },
    ("deployment.md", "cd deploy"): "needs a Docker engine; tests/deploy/ checks its files",
    ("shopify.md", '<script src="https://chat.shop.example/widget.js" async'): "needs a theme",
    ("woocommerce.md", "<?php"): "needs WordPress",
    ("storefront.md", "import os"): "tests/gateway/web/test_widget.py runs it, in a browser",
}
_unclaimed = {page for page in PAGES if examples(page)}


def reading(*pages):
    _unclaimed.difference_update(pages)
    return pytest.mark.parametrize("reader", pages, indirect=True)


def first_line(example):
    return example.text.partition("\n")[0].partition(" #")[0].strip()


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    program("curl"), program("jq")
    with serving(tmp_path_factory.mktemp("demo")) as api:
        yield api


@pytest.fixture
def reader(request, tmp_path, demo):
    page = request.param
    to_run = [each for each in examples(page) if (page, first_line(each)) not in NOT_RUN]
    with Reader(to_run, tmp_path, demo) as reader:
        yield reader
    assert reader.examples == [], "nothing ran these"


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


def test_every_excuse_is_still_needed():
    assert set(NOT_RUN) <= {(page, first_line(each)) for page in PAGES for each in examples(page)}


@reading("README.md", "README.zh.md")
def test_from_an_export_to_a_served_shop(reader):
    shutil.rmtree(reader.shop)
    reader.write("products.csv", EXPORT)
    reader.follow()
    turn = reader.served.say(reader.served.open_chat(product_id="linen-shirt"), "How much?")
    assert "$48.00" in turn.json()["reply"]["text"]


@reading("tutorial.md", "tutorial.zh.md")
def test_the_tutorials_sheet_and_offer_make_its_price(reader, request):
    shutil.rmtree(reader.shop)
    reader.write("products.csv", reader.take("csv"))
    start_shop(reader.shop, {"catalog": reader.folder / "products.csv"})
    reader.write("my-shop/promotions.yaml", f"- {reader.take('text')}")
    page = text_of(request.node.callspec.params["reader"])
    question, total = re.search(
        r'["“]([^"“]*(?:two|两件)[^"”]*)["”].*?([$¥]\d+\.00)', page
    ).groups()
    places = ["--shop", str(reader.shop)]
    assert total in CliRunner().invoke(app, ["chat", *places], input=f"{question}\n").stdout


@reading("shop-folder.md")
def test_making_a_folder(reader):
    shutil.rmtree(reader.shop)
    reader.write("products_export.csv", EXPORT)
    reader.follow()


@reading("desk.md", "upgrades.md")
def test_commands_on_the_store_of_a_running_shop(reader, demo):
    (reader.folder / "zhanggui-data").symlink_to(demo.log.with_name("data"))
    reader.follow()


@reading("shopify.md", "woocommerce.md")
def test_connecting_a_store(reader, clock):
    shutil.rmtree(reader.shop)
    platform = Shopify if "shopify" in reader.examples[0].text else WooCommerce
    with platform(clock).serving() as hosted:
        reader.stand_ins |= {
            "https://your-store.myshopify.com": stocked(hosted).url,
            "https://shop.example": hosted.url,
            "https://chat.shop.example": f"http://127.0.0.1:{free_port()}",
        }
        reader.follow(typing=f"{store.KEY}\n{store.SECRET}\n")
        chat = reader.served.open_chat(product_id=str(hosted.socks.id))
        assert reader.served.say(chat, "How much?").json()["quote"]["total"] == 1999


@reading("compliance.md")
def test_checking_copy(reader):
    reader.write("copy.txt", "最大承重120公斤\n")
    book = Workbook()
    book.active.append(["商品名称", "价格"])
    book.active.append(["纯棉T恤", 79])
    book.save(reader.folder / "catalog.xlsx")
    reader.follow()


@reading("experiments.md")
def test_experiments(reader, demo):
    reader.follow()
    demo.post("/v1/experiments/switch/stop").raise_for_status()


@reading("models.md")
def test_naming_a_model(reader, model_server):
    reader.stand_ins["https://api.deepseek.com"] = model_server.url
    reader.environment["ZHANGGUI_MODEL_DEADLINE"] = "20"
    model_server.answer = says("It comes to {total} for you.")
    reader.follow()
    assert model_server.requests[0]["thinking"] == {"type": "disabled"}


@reading("adding-an-agent.md")
def test_adding_an_agent_from_the_page_alone(reader):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    for package in project["tool"]["importlinter"]["root_packages"]:
        shutil.copytree(ROOT / package, reader.folder / package)
    reader.environment["PYTHONPATH"] = str(reader.folder)
    reader.follow()


@reading("settlement.md")
def test_the_worked_example(reader):
    cart, result = reader.take("json"), reader.take("json")
    assert settle(json.loads(cart)).model_dump(mode="json") == json.loads(result)
    reader.write("cart.json", cart)
    reader.follow()


@reading("memory.md")
async def test_a_returning_buyer_and_a_sellers_line(reader, talk, clock):
    shopper = await talk(product_id="SKU_88921", buyer_id="ann", tags=["88vip"])
    await shopper.say("It is for my husband, who is going hiking next month")
    await shopper.say("How much for two in L?")
    clock.advance(days=21)
    message, reply = reader.take("text").removeprefix("> ").split("\n", 1)
    assert_shown(reply, (await (await talk(buyer_id="ann")).say(message)).reply.text)

    haggle = ("Bo", "Too expensive, any discount?"), ("Sam", "It is made to last for years.")
    reader.write("exports/chat.txt", chats.export(*haggle, ("Bo", "OK, thanks")))
    reader.follow()


@reading("planner.md")
async def test_the_delivery_endpoint(reader, wire, model_server):
    await asyncio.to_thread(reader.follow, until="json")
    question, model_server.answer = json.loads(reader.take("json")), sends(reader.take("json"))
    services = await wire(delivery_url=model_server.url, delivery_deadline=4)  # it answers any POST
    turn = await (await Shopper.arrive(services)).say("推荐一台1200以内的洗衣机，送到成都")
    [asked] = model_server.requests
    assert asked | {"lines": asked["lines"][:1]} == question
    assert "3月12日" in turn.reply.text


@reading("claims.md")
async def test_a_payout_request(reader, wire):
    with receiver() as payments:
        merchant = Merchant(await wire(api_key=KEY, payout_url=payments.url, payout_secret=SECRET))
        await merchant.sell()
        await merchant.cut()
        await merchant.approve(await merchant.claimed())
    [request] = payments.received
    await asyncio.to_thread(reader.follow, until="json")
    shown = json.loads(reader.take("json"))
    shown["data"] = {name: ANY if value == "…" else value for name, value in shown["data"].items()}
    assert json.loads(request.body) == shown


@reading("webhooks.md")
async def test_verifying_an_event(reader, wire, clock):
    clock.now = datetime.now(UTC)
    with receiver() as endpoint:
        reader.stand_ins |= {
            "https://shop.example/zhanggui-events": endpoint.url,
            "whsec_...": SECRET,
        }
        reader.follow(until="python")
        settings = Settings(_env_file=reader.folder / ".env")
        services = await wire(**settings.model_dump(exclude_unset=True))
        await (await Shopper.arrive(services)).say("转人工")
        await services.background.drain()
    [request] = [each for each in endpoint.received if each.type == "handoff.requested"]
    names = {"secret": SECRET, "body": request.body, "headers": request.headers}
    exec(reader.take("python"), names)
    assert list(names["event"]) == ["type", "timestamp", "data"]


@reading("storefront.md")
def test_the_tag_the_checkout_event_and_the_stream(browser, reader, demo):
    reader.stand_ins["https://chat.shop.example"] = demo.url
    tag, listener = reader.pointed_here(reader.take("html")), reader.take("js")
    with tab(browser, f"{demo.url}/healthz") as page:
        page.set_content(f"<html lang=zh>{tag}")
        page.evaluate(listener)
        page.evaluate("() => { window.openMyCheckout = (id) => (document.title = id) }")
        page.get_by_role("button", name="在线客服").click()
        page.locator("textarea").fill("多少钱")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="L", exact=True).click()
        page.get_by_role("link", name="去结算").click()
        expect(page).to_have_title(re.compile(r"\w"))
        assert demo.get(f"/v1/quotes/{page.title()}").json()["total"] == 41900

    chat, reply = demo.open_chat(), {"message_id": "1", "text": "您好，我来帮您看看"}
    demo.say(chat, "转人工")
    demo.post(f"/v1/desk/conversations/{chat['id']}/replies", json=reply).raise_for_status()
    streamed = ""
    with demo.stream("GET", f"/v1/conversations/{chat['id']}/events") as events:
        lines = events.iter_lines()
        while '{"owner"' not in streamed:
            streamed += next(lines) + "\n"
    assert_shown(reader.take("text"), streamed)


@reading("extending.md")
def test_a_new_page_of_the_desk(browser, reader, demo):
    def fulfil(path, route):
        route.fulfill(path=path)

    demo.say(demo.open_chat(), "请帮我转人工")
    modules = {"pages.js": 'export const NAMES = ["todo"];', "pages/todo.js": reader.take("js")}
    with tab(browser, f"{demo.url}/healthz") as page:
        for name, text in modules.items():
            reader.write(name, text)
            page.route(f"**/desk/{name}", partial(fulfil, reader.folder / name))
        page.goto("/desk#todo")
        page.locator("input[type=password]").fill(KEY)
        page.keyboard.press("Enter")
        expect(page.locator("p.card", has_text="请帮我转人工")).to_be_visible()


@reading(*sorted(_unclaimed))
def test_every_other_page(reader):
    reader.follow()
