"""Shopping on the demo storefront, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, chromium, tab
from tests.support.servers import bearer, serving

pytestmark = pytest.mark.slow

WORDS = {
    "zh": {
        "need": "有没有适合徒步的防水鞋",
        "another": "再来一双袜子",
        "paid": "已付款",
        "code": "用 WELCOME20",
        "sign_out": "退出",
    },
    "en": {
        "need": "I need waterproof shoes for hiking",
        "another": "Add a pair of socks",
        "paid": "paid",
        "code": "Use the code WELCOME20",
        "sign_out": "Sign out",
    },
}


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


def session_of(page):
    return page.evaluate("JSON.parse(Object.values(localStorage)[0] ?? null)")


def chinese_on(page):
    """The chat's words too, which are in a shadow root."""
    texts = page.locator("main, header, footer, .window").all_inner_texts()
    return re.findall("[一-鿿]+", " ".join(texts))


@pytest.mark.parametrize(
    ("language", "size", "signs_in"),
    [("zh", PHONE, False), ("zh", DESKTOP, True), ("en", PHONE, True), ("en", DESKTOP, False)],
    ids=["zh-phone", "zh-desktop", "en-phone", "en-desktop"],
)
def test_from_a_need_to_a_paid_order(api, browser, language, size, signs_in):
    words = WORDS[language]
    with tab(browser, f"{api.url}/?language={language}", size) as page:
        quote, total = page.locator(".quote").last, page.locator(".quote .total dd").last
        page.locator(".launcher").click()
        say(page, words["need"])
        page.locator(".card .add").first.click()
        quote.get_by_role("button", name="39", exact=True).click()
        expect(quote.locator(".checkout")).to_be_visible()
        quote.get_by_role("button", name="43", exact=True).click()
        expect(total).to_contain_text("¥349.00")
        say(page, words["another"])
        expect(total).to_contain_text("¥378.00")

        if signs_in:
            guest = session_of(page)
            say(page, words["code"])
            page.locator(".sign-in").last.click()
            page.locator("main .primary").click()
            expect(total).to_contain_text("¥340.10")
            assert session_of(page)["id"] == guest["id"]
            as_guest = api.get(f"/v1/conversations/{guest['id']}", headers=bearer(guest["token"]))
            assert as_guest.status_code == 404
        in_chat = total.inner_text()

        quote.locator(".checkout").click()
        expect(page.locator("main .total dd")).to_have_text(in_chat)
        assert language == "zh" or not chinese_on(page)
        page.locator("main .primary").click()
        number = page.locator("#order").inner_text()
        order = api.get(f"/v1/orders/{number}").json()
        assert (order["status"], bool(order["buyer_id"])) == ("paid", signs_in)
        assert in_chat.endswith(f"¥{order['total'] / 100:.2f}")
        assert [line["variant_id"] for line in order["lines"]] == ["43", "default"]

        expect(page.locator(".quote .ordered")).to_be_attached()
        page.locator("main [data-ask]").click()
        answer = page.locator(".line[data-author=ai]").last
        expect(answer).to_contain_text(number)
        expect(answer).to_contain_text(words["paid"])
        assert language == "zh" or not chinese_on(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]

        if signs_in:
            page.locator(".close").click()
            page.get_by_role("button", name=words["sign_out"]).click()
            page.locator(".launcher").click()
            expect(page.locator(".quote")).to_have_count(0)
            assert session_of(page) is None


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
