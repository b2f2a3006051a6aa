"""From a slip in the folder, through the desk in Chromium, to the price that is served."""

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from gateway.cli.main import app
from tests.support.browser import chromium, tab
from tests.support.servers import KEY, serving
from tests.support.small_shop import small_shop

pytestmark = pytest.mark.slow

BEFORE = "- {offer: 立减5, code: NEW20, per_buyer: 1, products: coat}"
AFTER = """
- {offer: 立减6, code: NEW25, per_buyer: 1, products: coat}
- {name: <b>清仓</b>, offer: 1折, products: hat}
"""


def sign_in(page, key):
    page.locator("input[type=password]").fill(key)
    page.keyboard.press("Enter")


def test_staff_see_what_waits_and_the_merchant_confirms_it(tmp_path):
    small_shop(tmp_path / "shop", promotions=BEFORE)
    places = ["--shop", str(tmp_path / "shop"), "--data", str(tmp_path / "data")]
    assert CliRunner().invoke(app, ["publish", *places]).exit_code == 0
    small_shop(tmp_path / "shop", promotions=AFTER)
    with serving(tmp_path, "--shop", "shop") as api, chromium() as browser:
        assert "hat default：¥60.00 -> ¥6.00" in api.log.read_text()
        assert 'zhanggui_shop_held_back{kind="price_cuts"} 1.0' in api.get("/metrics").text
        url = f"{api.url}/desk#changes"

        with tab(browser, url, locale="en-US") as page:
            sign_in(page, api.post("/v1/staff", json={"name": "Bo"}).json()["key"])
            cut = "帽子 would go from ¥60.00 to ¥6.00 with “<b>清仓</b>”."
            expect(page.locator(".said")).to_have_text(cut)
            expect(page.locator("main button")).to_have_count(0)

        with tab(browser, url) as page:
            sign_in(page, KEY)
            expect(page.locator(".said")).to_contain_text("降到 ¥6.00，低于成本 ¥45.00")
            expect(page.locator("select")).to_have_value("NEW20")
            page.get_by_role("button", name="确认并生效").click()
            expect(page.locator(".said")).to_have_count(0)
        assert api.get("/v1/shop").json()["waiting"] is None
