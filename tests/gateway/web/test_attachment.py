from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.stand_ins.meta import change, delivery, fails, message, stand_in_meta
from tests.support.browser import chromium, tab
from tests.support.servers import KEY, serving


@pytest.mark.slow
def test_staff_download_a_customers_picture_and_see_a_reply_fail(tmp_path):
    picture = message("", datetime.now(UTC), type="image", image={"id": "m1"})
    with stand_in_meta() as meta:
        settings = {f"ZHANGGUI_{name.upper()}": value for name, value in meta.settings.items()}
        with serving(tmp_path, **settings) as api, chromium() as browser:
            api.post(**delivery([change(messages=[picture])])).raise_for_status()
            with tab(browser, f"{api.url}/desk#inbox") as page:
                page.locator("input[type=password]").fill(KEY)
                page.keyboard.press("Enter")
                page.locator(".row.waiting").click()
                with page.expect_download() as saving:
                    page.get_by_role("button", name="下载附件").click()
                assert saving.value.path().read_text() == "a picture"

                meta.answer = fails(131026)
                page.locator("textarea").fill("收到了")
                page.keyboard.press("Enter")
                expect(page.locator("article.staff")).to_contain_text("未送达")
