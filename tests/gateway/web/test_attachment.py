from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.stand_ins.meta import change, delivery, fails, message, stand_in_meta
from tests.support.browser import chromium, tab
from tests.support.servers import KEY, serving

PHOTO = Path(__file__).parents[3] / "docs/images/widget.png"


@pytest.mark.slow
def test_staff_see_and_save_a_customers_picture_and_see_a_reply_fail(tmp_path):
    picture = message("", datetime.now(UTC), type="image", image={"id": "m1", "caption": "有吗"})
    with stand_in_meta() as meta:
        meta.file = PHOTO.read_bytes()
        settings = {f"ZHANGGUI_{name.upper()}": value for name, value in meta.settings.items()}
        with serving(tmp_path, **settings) as api, chromium() as browser:
            api.post(**delivery([change(messages=[picture])])).raise_for_status()
            with tab(browser, f"{api.url}/desk#inbox") as page:
                page.locator("input[type=password]").fill(KEY)
                page.keyboard.press("Enter")
                page.locator(".row.waiting").click()
                page.wait_for_function("() => document.querySelector('.photo img')?.naturalWidth")
                expect(page.locator(".shopper .bubble")).to_have_text("有吗")
                with page.expect_download() as saving:
                    page.get_by_role("button", name="下载附件").click()
                assert saving.value.path().read_bytes() == meta.file

                meta.answer = fails(131026)
                page.locator("textarea").fill("收到了")
                page.keyboard.press("Enter")
                expect(page.locator("article.staff")).to_contain_text("未送达")
