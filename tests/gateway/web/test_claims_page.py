"""The ¥57.00 case against a real server: the widget, the desk, and the command."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.claims.mocks import JACKET, SECRET, mock_server, payouts, signed
from tests.support.browser import PHONE, chromium, tab
from tests.support.programs import wait_until
from tests.support.servers import COMMAND, KEY, clean_environment, serving

pytestmark = pytest.mark.slow
QUEUE = ("cy", "di", "ed")


def sell(api, order_id, buyer_id):
    api.put(f"/v1/buyers/{buyer_id}", json={"tags": ["88vip"]})
    cart = {"lines": [{"product_id": JACKET}], "buyer_id": buyer_id}
    token = api.post("/v1/quotes", json=cart).json()["token"]
    api.post("/v1/orders", json={"order_id": order_id, "quote_token": token})
    api.put(f"/v1/orders/{order_id}", json={"status": "paid"}).raise_for_status()


def test_a_claim_goes_from_the_widget_through_the_desk_to_its_receipt(tmp_path):
    with (
        mock_server() as bank,
        serving(
            tmp_path, ZHANGGUI_PAYOUT_URL=f"{bank.url}/payouts", ZHANGGUI_PAYOUT_SECRET=SECRET
        ) as api,
        chromium() as browser,
        tab(browser, f"{api.url}/desk#claims", PHONE) as desk,
    ):

        def command(*words):
            line = [COMMAND, "claims", *words, "--url", api.url]
            return subprocess.check_output(line, cwd=tmp_path, env=clean_environment(), text=True)

        sell(api, "A1001", "ann")
        sell(api, "A1002", "bob")
        for buyer_id in QUEUE:
            sell(api, buyer_id, buyer_id)
        api.patch(f"/v1/products/{JACKET}", json={"price": 43900})
        chat = api.open_chat(buyer_id="ann")
        claim = api.say(chat, "价保", as_shopper=True).json()["claim"]
        api.say(chat, "确认", as_shopper=True)
        assert command("scan").endswith("A1002\tCN¥57.00\n")

        desk.locator("input[type=password]").fill(KEY)
        desk.keyboard.press("Enter")
        desk.get_by_role("button", name="确认退款 ¥57.00").click()
        desk.get_by_label("您的姓名").fill("小李")
        desk.keyboard.press("Enter")
        [payout] = wait_until(lambda: payouts(bank))
        assert (payout["claim_id"], payout["approved_by"]) == (claim["id"], "小李 (merchant)")
        api.post(**signed(payout)).raise_for_status()

        api.post("/v1/desk/claims", json={"kind": "price_protection", "order_id": "A1002"})
        desk.get_by_role("link", name="全部").click()
        desk.get_by_role("button", name="已人工办理").click()
        expect(desk.get_by_label("金额")).to_have_value("57.00")
        desk.get_by_label("金额").fill("五十七")
        desk.keyboard.press("Enter")
        expect(desk.locator(".field .wrong").first).to_contain_text("请用数字填写金额")
        desk.get_by_label("金额").fill("５6.9")
        desk.get_by_role("button", name="保存").click()
        desk.get_by_role("button", name="按 ¥56.90 登记").click()
        expect(desk.locator("article").first).to_contain_text("¥56.90 已同意，未见到账")
        expect(desk.locator("article").last).to_contain_text("¥57.00 已到账")
        desk.get_by_role("link", name="上线进度").click()
        desk.get_by_role("button", name="运行演练").first.click()
        expect(desk.locator("summary", has_text="退款失败")).to_have_text("退款失败 通过")
        expect(desk.get_by_text("✓ 订单金额已恢复")).to_be_attached()
        assert "paid: 1, CN¥57.00" in command("report")

        line = api.say(chat, "价保到账了吗").json()["claim"]
        draw = """async (claim) => {
          const { PANELS } = await import("/static/widget/panels/index.js");
          const { wordsIn } = await import("/static/widget/words.js");
          return PANELS.claim(claim, { say: wordsIn("zh"), money: String }).textContent;
        }"""
        assert desk.evaluate(draw, line) == "价保 · 订单 A1001已退款差价5700"

        for buyer_id in QUEUE:
            theirs = api.open_chat(buyer_id=buyer_id)
            for text in ("价保", "确认"):
                api.say(theirs, text)
        a_double_click_pays_one_customer(desk, bank)
        a_form_on_one_claim_lets_the_others_change(desk, api)


def a_double_click_pays_one_customer(desk, bank):
    """The second click comes when the next customer's button has taken the first one's place."""
    desk.get_by_role("link", name="等我处理").click()
    expect(desk.locator("article")).to_have_count(3)
    confirm = desk.get_by_role("button", name="确认退款 ¥57.00").first
    box = confirm.bounding_box()
    desk.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(desk.locator("article")).to_have_count(2)
    assert confirm.bounding_box() == box
    desk.mouse.down(click_count=2)
    desk.mouse.up(click_count=2)
    expect(desk.locator("[aria-busy]")).to_have_count(0)
    wait_until(lambda: payouts(bank)[1:])
    assert [each["order_id"] for each in payouts(bank)] == ["A1001", "cy"]
    expect(desk.locator("article")).to_have_count(2)


def a_form_on_one_claim_lets_the_others_change(desk, api):
    desk.get_by_role("button", name="不予理赔").last.click()
    desk.keyboard.insert_text("超过期限")
    other = f"/v1/desk/claims/{api.get('/v1/desk/claims').json()[0]['id']}"
    api.post(f"{other}/decisions?name=Li", json={"do": "refuse", "clause": "no"}).raise_for_status()
    expect(desk.locator("article")).to_have_count(1)
    expect(desk.locator("article input:focus")).to_have_value("超过期限")


def test_a_newcomer_sees_a_claim_through_on_the_demo(tmp_path):
    with (
        serving(tmp_path) as api,
        chromium() as browser,
        tab(browser, f"{api.url}/desk#claims", PHONE) as desk,
    ):
        sell(api, "A1001", "ann")
        api.patch(f"/v1/products/{JACKET}", json={"price": 43900})
        chat = api.open_chat(buyer_id="ann")
        for text in ("价保", "确认"):
            api.say(chat, text, as_shopper=True)

        desk.locator("input[type=password]").fill(KEY)
        desk.keyboard.press("Enter")
        desk.get_by_role("button", name="确认退款 ¥57.00").click()
        desk.get_by_label("您的姓名").fill("小李")
        desk.keyboard.press("Enter")
        with desk.expect_download() as saved:
            desk.get_by_role("button", name="导出档案").click()
        assert "小李" in saved.value.path().read_text()
        desk.get_by_role("button", name="模拟退款").click()
        wait_until(lambda: "已模拟退款" in api.get(f"/v1/conversations/{chat['id']}").text)

        desk.get_by_role("button", name="更多").click()
        desk.get_by_role("button", name="退出").click()
        expect(desk.locator("input[type=password]")).to_be_visible()
        assert desk.evaluate("sessionStorage.length") == 0
