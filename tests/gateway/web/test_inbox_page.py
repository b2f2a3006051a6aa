"""A day at the desk in Chromium: the inbox, a request's ticket, Try it and Home."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium, tab
from tests.support.servers import KEY, bearer, serving

pytestmark = pytest.mark.slow
MARKUP = "<img src=x onerror=alert(1)>"
PHOTO = Path(__file__).parents[3] / "docs/images/widget.png"
# Headless Chromium shows no notifications, so the page's are collected instead.
NOTIFICATIONS = """window.notified = [];
window.Notification = class {
  static permission = "granted";
  static requestPermission = async () => "granted";
  constructor(title) { notified.push(title); }
}"""


def test_a_day_at_the_desk(tmp_path):
    with (
        serving(tmp_path) as api,
        chromium() as browser,
        tab(browser, f"{api.url}/desk", locale="en-GB") as page,
    ):
        page.evaluate(f"() => {{ {NOTIFICATIONS} }}")
        page.route("**/v1/console/home", lambda route: route.abort(), times=1)
        page.locator("input[type=password]").fill(KEY)
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Try again").click()
        expect(page.get_by_text("No shopper has written yet")).to_be_visible()
        page.get_by_role("link", name="Inbox").click()
        page.get_by_role("button", name="Alerts").click()
        page.get_by_label("Show a desktop notification").check()
        page.keyboard.press("Enter")

        chat = api.open_chat(product_id="SKU_88921", buyer_id="ann")
        quote = api.say(chat, "L码一件，我要下单").json()["quote"]
        api.post("/v1/orders", json={"order_id": "A1001", "quote_token": quote["token"]})
        api.put("/v1/orders/A1001", json={"status": "paid"}).raise_for_status()
        api.say(chat, "转人工")
        page.wait_for_function("() => notified.includes('ann is waiting')")
        path = f"/v1/conversations/{chat['id']}"
        photo = api.post(f"{path}/photos", content=PHOTO.read_bytes()).json()["id"]
        api.post(f"{path}/messages", json={"message_id": "p", "text": "", "photos": [photo]})
        li = bearer(api.post("/v1/staff", json={"name": "Li"}).json()["key"])
        api.put(f"/v1/desk/conversations/{chat['id']}/owner", json={"owner": "staff"}, headers=li)

        page.get_by_role("searchbox").fill("我要下单")
        page.locator(".row", has_text="我要下单").press("Enter")
        page.wait_for_function("() => document.querySelector('.photo img')?.naturalWidth")
        page.get_by_role("button", name="A1001").click()
        expect(page.get_by_role("dialog")).to_contain_text("¥419.00")
        page.keyboard.press("Escape")

        page.get_by_role("button", name="Private note").click()
        page.keyboard.insert_text(MARKUP)
        page.keyboard.press("Enter")
        expect(page.locator(".note .bubble")).to_have_text(MARKUP)
        page.get_by_role("button", name="Reply", exact=True).click()
        page.keyboard.press("/")
        page.get_by_role("button", name="New reply").click()
        page.get_by_label("Text").fill("One moment, please.")
        page.get_by_label("Name").fill(MARKUP)
        page.keyboard.press("Enter")
        page.get_by_role("button", name="One moment").click()
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text("Li has this conversation")
        page.get_by_role("button", name="Go on anyway").click()
        expect(page.locator(".staff .bubble")).to_have_text("One moment, please.")
        page.get_by_role("button", name="Resolve").click()
        expect(page.locator(".who")).to_contain_text("With the assistant")

        api.say(chat, "请取消订单 A1001")
        api.say(chat, "是的")
        page.get_by_role("button", name="Decline").click()
        page.get_by_label("A word for the shopper").fill("It has already been packed.")
        page.get_by_role("button", name="Close and tell them").click()
        expect(page.locator(".line.ai").last).to_contain_text("It has already been packed.")

        page.get_by_role("link", name="Try it").click()
        page.get_by_label("You are").select_option("member")
        page.get_by_label("88VIP").check()
        page.get_by_label("Write as a shopper").fill("冲锋衣多少钱")
        page.keyboard.press("Enter")
        expect(page.locator(".sum")).to_contain_text("¥398.05")
        page.locator(".why summary").click()
        expect(page.locator(".why a").first).to_have_attribute("href", "#products/SKU_88921")
        page.get_by_role("button", name="Save as a test").click()
        expect(page.locator("#toast")).to_contain_text("Saved")
        page.get_by_role("link", name="Saved tests").click()
        page.get_by_role("button", name="Run all").click()
        expect(page.get_by_text("Passed")).to_be_visible()

        page.get_by_role("link", name="Home").click()
        figures = ["1", "0%", "–", "1", "1", "¥419.00"]
        expect(page.locator(".tile > p:first-of-type b")).to_have_text(figures)
