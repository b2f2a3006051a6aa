"""Planning a purchase in the widget, in Chromium, and an experiment on how much of it shows."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, chromium, tab
from tests.support.programs import wait_until
from tests.support.servers import serving

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("plan")) as server:
        yield server


def test_chips_edit_a_plan_that_ends_at_checkout(api):
    with chromium() as browser, tab(browser, f"{api.url}/chat", PHONE) as page:
        page.get_by_label("输入消息").fill(
            "给爸妈买台3000元以内、噪音小的洗衣机，送到老家，别买延保"
        )
        page.keyboard.press("Enter")
        plan = page.locator(".plan:visible")
        expect(plan.locator("[aria-current=step]")).to_have_text("需求")

        for chip, value in (("送到老家", "成都"), ("¥3,000.00 以内", "3500")):
            plan.get_by_label(f"修改：{chip}").click()
            page.keyboard.type(value)
            page.keyboard.press("Enter")
            expect(plan.get_by_label(f"修改：{chip}")).to_have_count(0)
            expect(plan).to_contain_text(value.replace("3500", "3,500"))
        plan.get_by_label("去掉：不要延保").click()
        expect(plan).not_to_contain_text("延保")
        expect(plan.locator(".stages li")).to_have_count(5)
        expect(plan.locator(".checks")).to_have_count(0)

        page.get_by_role("button", name="就要第1款").last.click()
        expect(plan.locator(".checks")).to_contain_text("库存和配送已核实")
        expect(page.get_by_role("link", name="去结算")).to_have_count(0)
        page.get_by_role("button", name="确认下单").click()
        checkout = page.get_by_role("link", name="去结算").get_attribute("href")
        page.goto(checkout)
        expect(page.locator(".total")).to_contain_text("3,399.00")


def test_an_arm_sets_the_detail_and_its_report_counts_edits(api):
    arms = [{"name": "all", "kind": "templates", "plan_detail": "full"}]
    api.put("/v1/experiments/detail", json={"arms": arms}).raise_for_status()
    chat = api.open_chat(buyer_id="planning")
    turn = api.say(chat, "推荐一台安静的洗衣机，3000以内，送到成都").json()
    assert turn["plan"]["checks"] == {"price": "ok", "reviews": "ok", "delivery": "ok"}
    for text in ("预算改成3500", "就第一台吧"):
        api.say(chat, text)

    def figures():
        [arm] = api.get("/v1/experiments/detail").json()["arms"]
        return arm["plans"], arm["plan_edits"], arm["steps_per_plan"]

    wait_until(lambda: figures() == (1, 1, 3))
