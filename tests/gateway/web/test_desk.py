"""The desk in Chromium, against a real server."""

import subprocess
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, chromium, tab
from tests.support.programs import wait_until
from tests.support.servers import COMMAND, bearer, clean_environment, serving

pytestmark = pytest.mark.slow
JACKET = "SKU_88921"
MARKUP = "<img src=x onerror=alert(1)>"
_names = (f"小李{number}" for number in count())


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("shop")) as api:
        yield api


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def member(api):
    return api.post("/v1/staff", json={"name": next(_names)}).raise_for_status().json()


def sign_in(page, key):
    page.locator("input[type=password]").fill(key)
    page.keyboard.press("Enter")
    page.locator("nav").wait_for()
    return page


@pytest.fixture
def page(api, browser, member):
    with tab(browser, f"{api.url}/desk") as page:
        yield sign_in(page, member["key"])


def as_shopper(api, chat):
    return api.get(f"/v1/conversations/{chat['id']}", headers=bearer(chat["token"]))


def test_staff_answer_a_handoff_and_hand_back(api, page, member):
    chat = api.open_chat(product_id=JACKET, buyer_id="ann")
    for text in ("多少钱", "转人工", "两件多少钱"):
        api.say(chat, text)
    page.locator(".row.waiting", has_text="ann").click()
    page.get_by_text("为什么这样回答").first.click()
    expect(page.locator(".why ul").first).to_contain_text("价格由计价引擎算出：¥419.00")

    page.get_by_role("button", name="建议回复").click()
    expect(page.get_by_label("回复顾客")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".line.staff")).to_contain_text([member["name"]])
    seen = as_shopper(api, chat)
    assert seen.json()["messages"][-1]["author"] == "staff"
    assert "¥818.00" in seen.json()["messages"][-1]["text"]
    assert member["name"] not in seen.text

    page.get_by_role("button", name="办结").click()
    expect(page.locator("aside")).to_contain_text(f"{member['name']} 已办结")
    page.get_by_role("button", name="交还 AI").click()
    expect(page.locator(".who")).to_contain_text("AI 接待中")
    assert api.say(chat, "有M码吗").json()["owner"] == "ai"


def test_a_double_click_closes_one_ticket(api, page):
    def still_open():
        return len(api.get("/v1/desk/tickets").json()["tickets"])

    before = still_open() + 2
    for _ in range(2):
        api.say(api.open_chat(), "转人工")
    wait_until(lambda: still_open() == before)
    page.goto("/desk#tickets")
    buttons = page.get_by_role("button", name="办结")
    expect(buttons).to_have_count(before)
    spot = buttons.first.bounding_box()
    page.mouse.click(spot["x"] + 9, spot["y"] + 9)
    expect(buttons).to_have_count(before - 1)  # the next ticket's button is now under the pointer
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="已办结").click()
    expect(page.get_by_role("button", name="重新打开").first).to_be_visible()
    assert still_open() == before - 1


def test_staff_see_how_messages_were_read_and_that_one_reports_danger(api, page):
    chat = api.open_chat(product_id=JACKET, buyer_id="bea")
    for text in ("L码一件，再加一份坚果", "坚果不要了", "打九折行吗", "闻到煤气味了"):
        api.say(chat, text)
    row = page.locator(".row.waiting", has_text="bea")
    expect(row).to_contain_text("安全问题")
    row.click()
    for turn, read in ((1, "去掉 谷雨集每日坚果"), (2, "还价 90%")):
        page.get_by_text("为什么这样回答").nth(turn).click()
        expect(page.locator(".why ul").nth(turn)).to_contain_text(f"由本地规则读出：{read}")


def test_enter_sends_neither_half_a_word_nor_an_unseen_risk(api, browser, member):
    chat = api.open_chat()
    with tab(browser, f"{api.url}/desk", PHONE, "en-GB") as page:
        sign_in(page, member["key"]).goto(f"/desk#inbox/{chat['id']}")
        box = page.get_by_label("Reply to the shopper")
        box.fill("nihao")
        box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
        box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
        box.fill("这是全网最低价")
        expect(page.locator(".composer .notice")).to_contain_text("最低")
        box.press("Enter")
        page.get_by_role("button", name="Send anyway").wait_for()
        assert as_shopper(api, chat).json()["messages"] == []

        page.get_by_role("button", name="Send anyway").click()
        expect(page.locator(".line.staff .bubble")).to_have_text(["这是全网最低价"])
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert api.say(chat, "多少钱").json()["status"] == "with_staff"


def test_markup_is_text(api, page):
    product = {"title": MARKUP, "variants": [{"id": "default", "price": 100}]}
    api.put("/v1/products/marked", json=product).raise_for_status()
    chat = api.open_chat(product_id="marked", buyer_id=MARKUP)
    for text in ("多少钱", "转人工", MARKUP):
        api.say(chat, text)
    page.goto(f"/desk#inbox/{chat['id']}")
    for place in (".row strong", ".excerpt", ".who h1", ".shopper .bubble", "aside .pair"):
        expect(page.locator(place, has_text=MARKUP)).to_have_count(1)
    page.goto("/desk#tickets")
    expect(page.get_by_role("link", name=MARKUP)).to_be_visible()
    page.goto("/desk#calculator")
    page.get_by_label("搜索商品").fill("marked")
    page.get_by_role("button", name=MARKUP).click()
    expect(page.get_by_role("status")).to_contain_text(MARKUP)
    assert page.locator("main img").count() == 0


def test_the_tools(api, page):
    page.goto("/desk#checker")
    page.get_by_label("文案").fill("😀𠮷顶级面料")
    expect(page.locator("mark")).to_have_text(["顶级"])
    expect(page.get_by_role("status")).to_contain_text("未配置模型")

    page.goto("/desk#calculator")
    page.get_by_label("搜索商品").fill(JACKET)
    expect(page.locator(".found button")).to_have_count(1)
    page.locator(".found button").click()
    page.get_by_label("88VIP").check()
    expect(page.locator(".total b")).to_have_text("¥398.05")

    asked = "这件衣服可以刺绣名字吗"
    api.say(api.open_chat(product_id=JACKET), asked)
    page.goto("/desk#questions")
    page.get_by_role("button", name="写回答").click()
    page.keyboard.type("可以绣名字。")
    page.get_by_role("button", name="保存").click()
    expect(page.locator("#toast")).to_contain_text("已保存")
    assert "可以绣名字。" in api.say(api.open_chat(product_id=JACKET), asked).text


def test_a_staff_key_opens_only_the_desk_and_only_until_it_is_revoked(api, page, member):
    staff = bearer(member["key"])
    assert api.patch(f"/v1/products/{JACKET}", json={"price": 1}, headers=staff).status_code == 403
    assert api.post("/v1/staff", json={"name": "x"}, headers=staff).status_code == 403
    assert api.get("/v1/desk", headers=bearer(api.open_chat()["token"])).status_code == 403
    assert api.post("/v1/staff", json={"name": "Merchant"}).status_code == 409

    command = [COMMAND, "staff", "revoke", member["name"], "--data", "data"]
    subprocess.run(command, cwd=api.log.parent, env=clean_environment(), check=True)
    expect(page.get_by_role("button", name="登录")).to_be_visible()
    assert api.get("/v1/desk", headers=staff).status_code == 403
