"""The widget and the demo storefront, in Chromium."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium, tab
from tests.support.programs import free_port, listening, wait_until
from tests.support.servers import clean_environment, serving

pytestmark = pytest.mark.slow

JACKET = "SKU_88921"
HOST = '<!doctype html><html lang=zh><meta charset=utf-8><script src="/widget.js"></script>'
MARKUP = '<img src=x onerror="window.ran=1"><b id=bold>粗</b>'


@pytest.fixture(scope="module")
def site():
    """Where the merchant's own site will be: another origin."""
    return f"http://127.0.0.1:{free_port()}"


@pytest.fixture(scope="module")
def api(tmp_path_factory, site):
    with serving(tmp_path_factory.mktemp("widget"), ZHANGGUI_ALLOWED_ORIGINS=site) as client:
        yield client


@pytest.fixture(scope="module")
def merchants_site(api, site, tmp_path_factory):
    """The example in docs/storefront.md."""
    folder, port = tmp_path_factory.mktemp("site"), site.rpartition(":")[2]
    manual = (Path(__file__).parents[3] / "docs/storefront.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    (folder / "example.py").write_text(example, encoding="utf-8")
    command = [sys.executable, "-m", "uvicorn", "example:app", "--port", port]
    environment = clean_environment(ZHANGGUI_URL=api.url, NO_PROXY="127.0.0.1")
    with subprocess.Popen(command, cwd=folder, env=environment) as process:
        try:
            wait_until(lambda: listening(int(port)), seconds=60)
            yield site
        finally:
            process.kill()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with tab(browser, "about:blank") as page:
        yield page


def say(page, text):
    page.locator("textarea").fill(text)
    page.keyboard.press("Enter")


def bubbles(page, author):
    return page.locator(f".line[data-author={author}] .bubble")


def session_of(page):
    return page.evaluate("JSON.parse(Object.values(localStorage)[0] ?? null)")


def stored(api, page):
    messages = api.get(f"/v1/conversations/{session_of(page)['id']}").json()["messages"]
    return [message["text"] for message in messages if message["author"] == "shopper"]


def test_from_a_price_to_checkout_to_a_person_and_back(api, browser, page):
    page.goto(f"{api.url}/?member=1")
    page.locator(f"[data-product-id={JACKET}] button").click()
    expect(page.locator(".notice")).to_contain_text("AI生成")
    expect(page.locator(".quote dd")).to_have_text(
        ["−¥30.00", "−¥50.00", "−¥20.95", "包邮", "¥398.05"]
    )

    expect(page.get_by_role("link", name="去结算")).to_have_count(0)
    page.get_by_role("button", name="L", exact=True).click()
    page.get_by_role("link", name="去结算").click()
    page.get_by_role("button", name="模拟支付").click()
    order = api.get(f"/v1/orders/{page.locator('#order').inner_text()}").json()
    assert (order["status"], order["total"]) == ("paid", 39805)
    page.get_by_role("link", name="返回店铺").click()
    expect(page.locator(".quote footer > :last-child")).to_have_text(["重新报价", "已下单"])

    page.locator(".person").click()
    expect(page.locator(".status")).to_have_text("已转人工客服")
    say(page, "能送个袋子吗")

    with tab(browser, f"{api.url}/desk") as desk:
        key = api.post("/v1/staff", json={"name": "客服一号"}).json()["key"]
        api.put("/v1/console/team/客服一号", json={"display_name": "小禾"}).raise_for_status()
        desk.locator("input[type=password]").fill(key)
        desk.keyboard.press("Enter")
        desk.get_by_role("link", name="能送个袋子吗").click()
        say(desk, f"可以的{MARKUP}")
        expect(bubbles(page, "staff")).to_have_text([f"可以的{MARKUP}"])
        expect(page.locator("[data-author=staff] .byline b")).to_have_text("小禾 · 人工客服")
        desk.get_by_role("button", name="交还 AI").click()
        expect(page.locator(".status")).to_have_text("AI 客服")

    say(page, "两件冲锋衣多少钱")
    expect(page.locator(".total dd").last).to_have_text("¥777.10")


def test_sizes_take_the_place_of_the_hosts_checkout_button(api, page):
    page.goto(f"{api.url}/healthz")
    tag = f'<script src="/widget.js" data-product-id="{JACKET}" data-checkout="host"></script>'
    page.set_content(f"<html lang=zh>{tag}")
    page.get_by_role("button", name="在线客服").click()
    say(page, "我要下单")

    sizes = page.get_by_role("group", name="请选择尺码").get_by_role("button")
    expect(sizes).to_have_text(["S", "M", "L", "XL", "XXL"])
    expect(page.get_by_text("去结算")).to_have_count(0)
    page.get_by_role("button", name="XL", exact=True).click()  # which is offered only once
    expect(page.get_by_text("去结算")).to_have_count(1)
    expect(page.get_by_role("button", pressed=True)).to_have_text("XL")
    expect(sizes).to_have_count(0)


def test_markup_is_text_on_every_page(api, page):
    listing = {"title": f"马克杯{MARKUP}", "variants": [{"price": 6000}]}
    api.put("/v1/products/mug", json=listing).raise_for_status()

    def shows_it_as_text(where):
        expect(where).to_contain_text(MARKUP)
        expect(page.locator("img[src=x], #bold")).to_have_count(0)

    page.goto(api.url)
    shows_it_as_text(page.locator("[data-product-id=mug] h3"))
    page.goto(f'{api.url}/chat?product_id="></script>{MARKUP}')
    say(page, MARKUP)
    shows_it_as_text(bubbles(page, "shopper"))
    expect(bubbles(page, "ai")).to_have_count(2)
    page.goto(f"{api.url}/chat?product_id=mug")
    say(page, "多少钱")
    shows_it_as_text(page.locator(".quote").last)
    page.get_by_role("link", name="去结算").last.click()
    shows_it_as_text(page.locator("main"))


def test_enter_sends_nothing_while_an_input_method_is_composing(api, page):
    page.goto(f"{api.url}/chat")
    box = page.locator("textarea")
    box.focus()
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "ni", "selectionStart": 2, "selectionEnd": 2})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter"})
    keyboard.send("Input.insertText", {"text": "你"})
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})  # as Safari does
    page.keyboard.press("Shift+Enter")
    page.keyboard.insert_text("好")
    page.route("**/messages", lambda route: None)
    page.keyboard.press("Enter")
    expect(page.get_by_role("img", name="正在回复")).to_be_visible()
    page.unroute("**/messages")
    page.reload()
    expect(bubbles(page, "ai")).to_have_count(2)
    assert stored(api, page) == ["你\n好"]


def test_a_lost_answer_and_a_dropped_stream_lose_and_double_nothing(api, page):
    sent, resumed = [], []

    def lose_the_first_answer(route):
        sent.append(route.request.post_data_json["message_id"])
        answer = route.fetch()
        route.abort() if len(sent) == 1 else route.fulfill(response=answer)

    def end_after_one_line(route):
        resumed.append(route.request.headers.get("last-event-id"))
        if len(resumed) > 1:
            return route.continue_()
        path = f"/v1/conversations/{route.request.url.split('/')[-2]}"
        page.locator(".quote").wait_for()
        first = api.get(path).json()["messages"][0]
        return route.fulfill(body=f"event: message\ndata: {json.dumps(first)}\n\n")

    page.route("**/messages", lose_the_first_answer)
    page.route("**/events", end_after_one_line)
    page.goto(f"{api.url}/chat?product_id={JACKET}")
    say(page, "多少钱")
    expect(page.locator(".quote")).to_have_count(1)
    reply = {"message_id": "r", "text": "我在"}
    api.post(f"/v1/desk/conversations/{session_of(page)['id']}/replies", json=reply)
    expect(bubbles(page, "staff")).to_have_text(["我在"])
    assert (len(sent), len(set(sent)), resumed) == (2, 1, [None, "1"])
    expect(page.locator(".byline b")).to_have_text(["AI生成", "我", "AI生成", "人工客服"])


def test_an_unsent_message_survives_a_reload(api, page):
    page.route(
        "**/messages", lambda route: route.fulfill(status=429, headers={"Retry-After": "60"})
    )
    page.goto(f"{api.url}/chat?product_id={JACKET}")
    say(page, "多少钱")
    expect(page.locator(".failure")).to_contain_text("稍后会自动发出")
    page.unroute("**/messages")
    page.reload()
    expect(page.locator(".total dd")).to_have_text("¥419.00")
    expect(bubbles(page, "shopper")).to_have_text(["多少钱"])


def test_a_quote_expires_on_screen_and_a_lost_conversation_starts_afresh(api, page):
    page.clock.install(time="2001-01-01")  # the shopper's own clock is wrong
    page.goto(f"{api.url}/chat?product_id={JACKET}&language=en")
    page.get_by_role("button", name="How much is this?").click()
    expect(page.get_by_role("group", name="Choose")).to_be_visible()
    say(page, "How much are the nuts?")
    expect(page.locator(".quote footer small").last).to_have_text("Price held for 15 min")
    expect(page.locator(".quote")).to_have_count(2)
    page.clock.fast_forward("16:00")
    expect(page.locator(".quote footer small")).to_have_text(["This quote has expired"] * 2)
    page.get_by_role("button", name="Quote again").first.click()
    expect(page.locator(".total dd")).to_have_text(["CN¥419.00", "CN¥89.00", "CN¥419.00"])

    lost = session_of(page) | {"id": "expired"}
    page.evaluate("lost => localStorage.setItem(localStorage.key(0), JSON.stringify(lost))", lost)
    page.reload()
    say(page, "How much?")
    expect(page.locator(".total dd")).to_have_text(["CN¥419.00"])


def test_the_manuals_example_signs_a_buyer_in_and_out(api, page, merchants_site):
    page.context.add_cookies([{"name": "session", "value": "a-session-id", "url": merchants_site}])
    page.goto(merchants_site)
    page.add_style_tag(content="* { font-size: 60px !important } p { display: none }")
    page.evaluate("""() => {
        Zhanggui.setCart([{ product_id: "SKU_88921", variant_id: "L", quantity: 2 }]);
        addEventListener("zhanggui:checkout", (event) => {
            event.preventDefault();
            document.title = event.detail.total;
        });
    }""")
    page.get_by_role("button", name="在线客服").press("Enter")
    say(page, "购物车一共多少钱")
    expect(bubbles(page, "shopper")).to_have_css("font-size", "14px")
    page.get_by_role("link", name="去结算").click()
    expect(page).to_have_title("77710")

    page.evaluate("Zhanggui.signOut()")
    expect(page.locator(".quote")).to_have_count(0)
    assert session_of(page) is None

    page.reload()
    say(page, "多少钱")
    expect(page.locator(".total dd")).to_have_text(["¥398.05"])
    page.context.clear_cookies()
    page.reload()  # signed out, and nobody told the widget
    say(page, "多少钱")
    expect(page.locator(".total dd")).to_have_text(["¥419.00"])


def test_a_small_phone_from_a_shortlist_to_an_unread_reply(api, browser):
    help_page = "https://help.example/a"
    with tab(browser, f"{api.url}/healthz", {"width": 320, "height": 600}) as page:
        page.route("**/host", lambda route: route.fulfill(content_type="text/html", body=HOST))
        page.emulate_media(color_scheme="dark")
        page.goto("/host")
        page.locator(".launcher").click()
        expect(page.locator(".window")).to_have_css("color-scheme", "dark")
        say(page, "推荐几款洗衣机")
        page.get_by_role("button", name="有什么区别").dblclick()
        expect(page.locator(".comparison thead th")).to_have_count(3)
        second = page.locator(".comparison .title").nth(1).inner_text()
        page.locator(".comparison .add").nth(1).dblclick()
        expect(page.locator(".quote .title")).to_have_text([second])
        page.get_by_role("button", name="多一件").dblclick()
        expect(page.locator(".quote").nth(1).locator("output")).to_have_text("3")
        assert stored(api, page)[1:] == ["有什么区别", f"加购{second}", f"{second}改成 3 件"]
        expect(page.get_by_role("button", name="多一件")).to_be_focused()
        widths = "node => [node.scrollWidth, node.getBoundingClientRect().right]"
        assert page.locator(".transcript").evaluate(widths) == [320, 320]

        with page.expect_response("**/ratings") as rated:
            page.get_by_role("button", name="没帮助").last.click()
        assert rated.value.json() == {"reply_id": 8, "rating": "down"}
        page.locator("input[type=file]").set_input_files(
            {"name": "a.png", "mimeType": "image/png", "buffer": b"no picture"}
        )
        expect(page.locator(".problem")).to_contain_text("打不开")
        page.locator("input[type=file]").set_input_files(
            {"name": "b.png", "mimeType": "image/png", "buffer": page.screenshot()}
        )
        say(page, f"看看 {help_page}")
        expect(page.locator(".line:not(.pending) .photos img")).to_have_count(1)

        page.go_back()
        expect(page.locator(".launcher")).to_be_visible()
        assert page.url.endswith("/host")
        reply = {"message_id": "r", "text": f"请看（{help_page}）。"}
        api.post(f"/v1/desk/conversations/{session_of(page)['id']}/replies", json=reply)
        expect(page.locator(".launcher.unread")).to_be_visible()
        page.reload()
        page.locator(".launcher.unread").click()
        expect(page.locator(".bubble a")).to_have_attribute("href", help_page)  # not the shopper's
        expect(page.locator(".down[aria-pressed=true]")).to_have_count(1)


def test_a_failed_greeting_a_hung_stream_and_failed_sends_mend_themselves(api, page):
    hung, down = [], {"greeting", "messages"}

    def refuse(name):
        return lambda route: route.abort() if name in down else route.continue_()

    def until(locator):
        wait_until(lambda: page.clock.fast_forward(2000) or locator.is_visible())

    page.clock.install()
    page.route("**/greeting*", refuse("greeting"))
    page.route("**/messages", refuse("messages"))
    page.route("**/events", lambda route: route.continue_() if hung else hung.append(route))
    with page.expect_event("requestfailed"):
        page.goto(f"{api.url}/chat?product_id={JACKET}")
    down.remove("greeting")
    until(page.locator("textarea"))
    say(page, "多少钱")
    until(page.locator(".failure"))
    down.remove("messages")
    until(page.locator(".quote"))
    reply = {"message_id": "r", "text": "我在"}
    api.post(f"/v1/desk/conversations/{session_of(page)['id']}/replies", json=reply)
    until(bubbles(page, "staff"))
    expect(page.locator(".failure")).to_have_count(0)
    assert stored(api, page) == ["多少钱"]
