"""A bargain from the first bid to the paid order, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium, tab
from tests.support.servers import serving

pytestmark = pytest.mark.slow


def test_from_a_bid_to_a_paid_order(tmp_path):
    with serving(tmp_path) as api, chromium() as browser, tab(browser, api.url) as page:

        def say(text):
            page.locator("textarea").fill(text)
            page.keyboard.press("Enter")

        total = page.locator(".total dd").last
        page.get_by_role("link", name="88VIP 会员").click()
        page.locator("[data-product-id=SKU_88921] button").click()
        expect(total).to_have_text("¥398.05")

        say("350卖吗")
        expect(total).to_have_text("¥388.05")
        expect(page.locator(".quote").last).to_contain_text("议价优惠")
        page.get_by_role("button", name="我可以等7天").click()
        expect(total).to_have_text("¥386.05")
        say("好的")
        expect(page.locator(".quote")).to_have_count(4)
        page.get_by_role("button", name="L", exact=True).click()

        page.get_by_role("link", name="去结算").last.click()
        page.get_by_role("button", name="模拟支付").click()
        order = api.get(f"/v1/orders/{page.locator('#order').inner_text()}").json()

    assert (order["status"], order["total"]) == ("paid", 38605)
    assert order["quote"]["agreements"][0]["terms"]["ships_within_days"] == 7
