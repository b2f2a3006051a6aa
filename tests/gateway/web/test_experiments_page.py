"""The desk's experiments page, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium, tab
from tests.support.servers import KEY, serving

pytestmark = pytest.mark.slow

MARKUP = "<b id=bold>团队</b>"
ARMS = [{"name": "old bot", "kind": "external"}, {"name": MARKUP, "kind": "team"}]


def test_the_owner_reads_exports_and_stops_an_experiment(tmp_path):
    with (
        serving(tmp_path) as api,
        chromium() as browser,
        tab(browser, f"{api.url}/desk#experiments", locale="en-GB") as page,
    ):
        page.locator("input[type=password]").fill(KEY)
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_text("No experiment yet")).to_be_visible()

        api.put("/v1/experiments/spring", json={"arms": ARMS}).raise_for_status()
        for number in range(240):
            buyer = {"buyer_id": f"u{number}"}
            arm = api.post("/v1/experiments/spring/assignments", json=buyer).json()
            if number % (2 if arm["kind"] == "team" else 20) == 0:
                api.put(f"/v1/orders/{number}", json=buyer | {"status": "paid", "total": 41900})
        page.reload()
        expect(page.locator(".verdict")).to_contain_text(f"“{MARKUP}” wins on conversion.")
        expect(page.locator(".track .ahead")).to_have_count(2)
        expect(page.locator("#bold")).to_have_count(0)

        with page.expect_download() as saved:
            page.get_by_role("button", name="Export CSV").click()
        assert MARKUP in saved.value.path().read_text(encoding="utf-8-sig")

        page.get_by_label("Buyers").select_option("simulated")
        expect(page.locator(".verdict")).to_contain_text("simulated")

        page.get_by_role("button", name="Stop").click()
        page.get_by_role("dialog").get_by_role("button", name="Stop").click()
        expect(page.get_by_text("Stopped", exact=True)).to_be_visible()
        assert api.get("/v1/experiments").json()[0]["stopped_at"]

        page.get_by_role("button", name="Start an experiment").click()
        page.get_by_label("Name", exact=True).fill("spring")
        page.keyboard.press("Enter")
        expect(page.locator(".field .wrong").first).to_contain_text("has had this name")
        page.get_by_label("Name", exact=True).fill("夏季 tone")
        page.get_by_label("Share of buyers").fill("20")
        page.keyboard.press("Enter")
        expect(page.get_by_text("covers 20% of buyers")).to_be_visible()
        started = api.get("/v1/experiments").json()[0]
        assert (started["key"], started["arms"][1]["tone"]) == ("夏季-tone", "lively")
