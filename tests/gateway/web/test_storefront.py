"""Shopping on the demo storefront, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium, tab
from tests.support.servers import serving

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("storefront")) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def say(page, text):
    page.locator("textarea").fill(text)
    page.locator("textarea").press("Enter")


def test_from_a_product_page_and_a_bid_to_a_paid_order(api, browser):
    with tab(browser, f"{api.url}/?member=1") as page:
        total = page.locator(".quote .total dd").last
        page.locator("[data-product-id=SKU_88921] a").click()
        page.get_by_label("L", exact=True).check()
        page.locator("main .primary").click()
        expect(total).to_have_text("¥398.05")

        say(page, "350卖吗")
        expect(total).to_have_text("¥388.05")
        expect(page.locator(".quote").last).to_contain_text("议价优惠")
        page.get_by_role("button", name="我可以等7天").click()
        expect(total).to_have_text("¥386.05")

        page.get_by_role("link", name="去结算").last.click()
        page.get_by_role("button", name="模拟支付").click()
        order = api.get(f"/v1/orders/{page.locator('#order').inner_text()}").json()

    assert (order["status"], order["total"]) == ("paid", 38605)
    assert order["quote"]["lines"][0]["variant_id"] == "L"
    assert order["quote"]["agreements"][0]["terms"]["ships_within_days"] == 7
