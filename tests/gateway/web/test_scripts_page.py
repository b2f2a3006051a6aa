"""From `zhanggui learn`, through approval in Chromium, to a shopper's reply, and to erasure."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium, tab
from tests.support.chats import WINNING, export, haggle
from tests.support.servers import COMMAND, clean_environment, serving

pytestmark = pytest.mark.slow
JACKET = "SKU_88921"


def learn(folder, *flags, typed=""):
    command = [COMMAND, "learn", "--data", "data", *flags]
    return subprocess.run(
        command, cwd=folder, env=clean_environment(), input=typed, text=True, capture_output=True
    )


def test_a_line_is_learnt_approved_used_and_erased(tmp_path):
    chat = export(*haggle("阿强", f"阿强，{WINNING}", "好的，我这就下单"))
    (tmp_path / "chat.txt").write_text(chat, encoding="utf-8")
    with serving(tmp_path) as api, chromium() as browser:
        own = api.open_chat(buyer_id="ann")
        api.put(f"/v1/conversations/{own['id']}/owner", json={"owner": "staff"})
        api.say(own, "质量靠谱吗")
        reply = {"message_id": "r", "text": "您的担心很正常，可以先看看买家评价。"}
        api.post(f"/v1/desk/conversations/{own['id']}/replies", json=reply).raise_for_status()
        api.say(own, "好的，那我放心了")

        assert "nobody named 'Bo'" in learn(tmp_path, "chat.txt", "--seller", "Bo").stderr
        report = learn(tmp_path, "chat.txt", "--transcripts", typed="2\n").stdout
        assert f"worked 1, failed 0: [name]，{WINNING}" in report
        assert f"worked 1, failed 0: {reply['text']}" in report

        def haggling():
            return api.say(api.open_chat(product_id=JACKET), "能便宜点吗").json()["reply"]["text"]

        assert WINNING not in haggling()
        key = api.post("/v1/staff", json={"name": "小赵"}).json()["key"]
        with tab(browser, f"{api.url}/desk#scripts") as page:
            page.locator("input[type=password]").fill(key)
            page.keyboard.press("Enter")
            expect(page.locator("form .notice")).to_contain_text("[name]")
            page.get_by_label("话术").fill(WINNING)
            page.get_by_role("button", name="批准").click()
            expect(page.get_by_text("使用中 · 小赵 批准")).to_be_visible()
            page.get_by_role("link", name="质疑商品").click()
            expect(page.get_by_label("话术")).to_have_value(reply["text"])
        assert WINNING in haggling()

        assert api.get("/v1/buyers/ann").json()["learnt_lines"][0]["cue"] == "质量靠谱吗"
        for buyer_id in ("ann", "阿强"):
            assert api.delete(f"/v1/buyers/{buyer_id}").status_code == 204
        assert api.get("/v1/desk/lines").json() == []
        assert api.get(f"/v1/conversations/{own['id']}").status_code == 404
