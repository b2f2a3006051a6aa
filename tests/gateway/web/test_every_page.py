"""What holds on every page of the console, in a shop whose every text is markup."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, chromium, tab
from tests.support.servers import KEY, serving
from tests.support.small_shop import small_shop

STATIC = Path(__file__).parents[3] / "gateway/web/static"
MARKUP = "<img src=x onerror=alert(1)>"
SHOWING_TEXT = [
    *("home", "inbox", "tickets", "products", "products/marked", "offers", "offers/marked"),
    *("knowledge", "questions", "experiments", "calculator", "history", "staff"),
]
OTHERS = [
    *("claims", "claims/eligible", "claims/rollout", "changes", "try/tests", "scripts", "webhooks"),
    *("settings", "settings/shipping", "settings/returns", "settings/hours", "settings/bargaining"),
]
LOADING_NOTHING = ["try", "checker", "offers/"]

CONTROLS = """() => [...document.querySelectorAll(
  "main :is(a, button, input, select, textarea, summary):not(:disabled)"
)].filter((each) => each.checkVisibility())"""
UNNAMED = f"""() => ({CONTROLS})()
  .filter((each) => !(each.ariaLabel || each.labels?.length || each.innerText.trim()))
  .map((each) => each.outerHTML)"""
OUT_OF_TAB_ORDER = f"""() => ({CONTROLS})()
  .filter((each) => each.tabIndex !== 0 || (each.matches("a") && !each.href))
  .map((each) => each.outerHTML)"""
FOR_THE_POINTER_ONLY = """() => [...document.querySelectorAll("main *")]
  .filter((each) => getComputedStyle(each).cursor === "pointer")
  .filter((each) => !each.closest("a, button, summary, label, :is(tr, article):has(.opens)"))
  .map((each) => each.outerHTML)"""


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    folder = tmp_path_factory.mktemp("console")
    small_shop(folder / "shop")
    with serving(folder, "--shop", "shop") as api:
        product = {"title": MARKUP, "category": MARKUP, "variants": {"default": {"price": "90"}}}
        for subject, value in {
            "product": product,
            "offer": {"name": MARKUP, "offer": "立减1", "products": ["marked"]},
            "answer": {"questions": [f"包装 {MARKUP}"], "answer": MARKUP},
        }.items():
            edit = {"subject": subject, "id": "marked", "seen": None, "value": value}
            api.post("/v1/console/shop/edits", json=edit | {"key": subject}).raise_for_status()
        arms = [{"name": MARKUP, "kind": "team"}, {"name": "b", "kind": "team", "tone": "plain"}]
        api.put("/v1/experiments/tone", json={"arms": arms}).raise_for_status()
        api.post("/v1/staff", json={"name": MARKUP}).raise_for_status()
        chat = api.open_chat(product_id="marked", buyer_id=MARKUP)
        reply = api.say(chat, f"可以刺绣名字吗 {MARKUP}").json()["reply"]
        rating = {"reply_id": reply["id"], "rating": "down"}
        api.post(f"/v1/conversations/{chat['id']}/ratings", json=rating).raise_for_status()
        api.say(chat, "转人工")
        api.conversation = f"inbox/{chat['id']}"
        yield api


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


def signed_in(page):
    page.keyboard.insert_text(KEY)
    page.keyboard.press("Enter")
    page.locator("nav").wait_for(state="attached")
    return page


def visit(page, address):
    page.evaluate(
        """(address) => new Promise((shown) => {
          addEventListener("hashchange", () => shown(), { once: true });
          location.hash = address;
        })""",
        address,
    )


def test_no_script_writes_markup():
    sink = re.compile(r"(inner|outer|Adjacent)HTML|document\.write|srcdoc|ContextualFragment")
    scripts = list(STATIC.rglob("*.js"))
    assert scripts
    assert [each.name for each in scripts if sink.search(each.read_text("utf-8"))] == []


@pytest.mark.slow
def test_every_page_keeps_text_as_text_fits_a_phone_and_needs_no_pointer(api, browser):
    with tab(browser, f"{api.url}/desk", PHONE, "en-GB") as page:
        main = signed_in(page).locator("main")
        showing_text = [*SHOWING_TEXT, api.conversation]
        addresses = showing_text + OTHERS + LOADING_NOTHING
        in_menu = page.locator("nav > a").evaluate_all("all => all.map((a) => a.hash.slice(1))")
        assert set(in_menu) <= set(addresses)
        for address in addresses:
            visit(page, address)
            expect(main.locator(".loading, .failed"), address).to_have_count(0)
            if address in showing_text:
                expect(main, address).to_contain_text("<img src=x")
            assert page.locator("img[src=x]").count() == 0, address
            assert main.evaluate("(main) => main.scrollWidth") <= PHONE["width"], address
            for faults in (UNNAMED, OUT_OF_TAB_ORDER, FOR_THE_POINTER_ONLY):
                assert page.evaluate(faults) == [], address


@pytest.mark.slow
def test_every_page_shows_that_it_loads_and_that_it_failed_and_tries_again(api, browser):
    with tab(browser, f"{api.url}/desk#checker") as page:
        main, held = signed_in(page).locator("main"), []
        for address in [*SHOWING_TEXT, *OTHERS]:
            page.route(re.compile("/v1/(?!desk$)"), lambda route: held.append(route))
            with page.expect_request(re.compile("/v1/(?!desk$|console/inbox/alerts)")):
                visit(page, address)
            expect(main.locator(".loading"), address).to_be_visible()
            page.route(re.compile("/v1/(?!desk$)"), lambda route: route.abort())
            while held:
                held.pop().abort()
            expect(main.locator(".failed"), address).to_contain_text("连不上服务器")
            page.unroute_all()
            page.evaluate("document.querySelector('.failed button')?.focus()")
            page.keyboard.press("Enter")
            expect(main.locator(".loading, .failed"), address).to_have_count(0)


@pytest.mark.slow
def test_a_row_opens_by_a_click_anywhere_or_by_the_keyboard(api, browser):
    with tab(browser, f"{api.url}/desk#products", locale="en-GB") as page:
        signed_in(page).get_by_role("cell", name="¥90.00").click()
        expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
        expect(page.get_by_label("Sale price")).to_be_visible()

        page.get_by_role("link", name="Knowledge").press("Enter")
        row = page.locator("article", has_text=MARKUP)
        row.locator(".clamped").dblclick()
        expect(page.get_by_role("dialog")).to_have_count(1)
        page.keyboard.press("Escape")
        row.get_by_role("button").press("Enter")
        expect(page.get_by_role("textbox", name="Answer")).to_be_focused()
        page.keyboard.press("Escape")
        expect(row.get_by_role("button")).to_be_focused()


@pytest.mark.slow
def test_a_mistake_in_a_closed_section_is_shown_and_quoting_can_be_paused(api, browser):
    with tab(browser, f"{api.url}/desk#products/marked", locale="en-GB") as page:
        section = signed_in(page).get_by_text("Sale dates, options and SKU")
        section.press("Enter")
        page.get_by_label("Options").fill("no colon")
        section.press("Enter")
        page.get_by_label("Title").press("Enter")
        expect(page.get_by_label("Options")).to_be_focused()
        page.get_by_role("button", name="Discard").press("Enter")

        page.get_by_role("link", name="All products").press("Enter")
        page.get_by_role("button", name="Emergency controls").press("Enter")
        page.get_by_role("button", name="Pause all quoting").press("Enter")
        page.get_by_role("dialog", name="Pause all").locator(".primary").press("Enter")
        expect(page.locator(".notice.alert")).to_contain_text("paused for the whole shop")
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Resume quoting").press("Enter")
        expect(page.locator(".notice.alert")).to_have_count(0)
