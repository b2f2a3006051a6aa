"""With a real server process, and a real browser."""

import asyncio
import os
import signal
import threading
from contextlib import contextmanager, suppress
from datetime import timedelta

import httpx2
import pytest
from playwright.sync_api import expect

from gateway.settings import Settings
from gateway.wiring import open_services
from integrations.stores.checkout import order_id_for
from shop.clock import system_clock
from tests.stand_ins.stores.connected import (
    ADDRESS,
    connect,
    make_folder,
    only_woocommerce,
)
from tests.support.browser import PHONE, chromium, tab
from tests.support.servers import serving

pytestmark = pytest.mark.slow


@contextmanager
def served(hosted, place):
    """From nothing but what `connect` has written."""
    hosted.clock = system_clock
    make_folder(place)
    assert connect(hosted, place).exit_code == 0
    with serving(place) as api:
        yield api


def test_kill_9_between_redeeming_and_the_stores_reply_leaves_one_order_on_each_side(
    hosted, tmp_path
):
    with served(hosted, tmp_path) as api:
        lines = [{"product_id": str(hosted.coat.id), "quantity": 1}]
        quote = api.post("/v1/quotes", json={"lines": lines, "buyer_id": "77"}).json()
        killed = threading.Event()

        def kill():
            os.killpg(api.process.pid, signal.SIGKILL)
            killed.set()
            return True

        hosted.before_replying = kill
        with suppress(httpx2.TransportError):
            api.post(f"/checkout/{quote['id']}", data=ADDRESS)
        assert killed.wait(30)
    hosted.before_replying = None
    settings = Settings(data=tmp_path / "data", **hosted.settings())

    async def restart():
        for minutes in (2, 4):
            now = system_clock() + timedelta(minutes=minutes)
            hosted.clock = lambda now=now: now
            async with open_services(settings, hosted.clock) as services:
                await services.background.drain()
                placing = await services.bridge.checkout.attempt(order_id_for(quote["id"]))
                orders = await services.orders.of_buyer("77")
        return placing, orders

    placing, [ours] = asyncio.run(restart())
    [theirs] = hosted.payable()
    assert (ours.status, ours.total) == ("pending", 8800)
    assert placing.placed.payment_url == theirs.payment_url


@only_woocommerce
def test_a_signed_in_shopper_goes_from_the_widget_to_the_stores_payment_page(hosted, tmp_path):
    with served(hosted, tmp_path) as api, chromium() as browser:
        _, body = hosted.vouch(77, ["vip"])
        product_page = f"""<!doctype html><html lang="en"><body><script src="{api.url}/widget.js"
          data-product-id="{hosted.socks.id}" data-buyer="77" data-identity="{body["identity"]}">
          </script>"""
        hosted.page = lambda path: product_page if path == "/" else "<h1>Payment</h1>"
        with tab(browser, hosted.url, PHONE) as page:
            with page.expect_response(lambda answer: answer.url.endswith("/messages")) as turn:
                page.evaluate("Zhanggui.ask('How much is this?')")
            page.goto(f"{api.url}/checkout/{turn.value.json()['quote']['id']}")
            expect(page.locator(".total")).to_contain_text("$18.59")
            page.locator("[name=country]").select_option("CA")
            expect(page.locator("[name=state]")).to_contain_text("Ontario")
            address = ADDRESS | {"country": "CA", "state": "ON", "postcode": "K1A 0B1"}
            for name, value in address.items():
                field = page.locator(f"[name={name}]")
                if name != "country":
                    (field.select_option if name == "state" else field.fill)(value)
            page.get_by_role("button").click()
            expect(page.get_by_role("heading")).to_have_text("Payment")
            [made] = hosted.payable()
            assert (page.url, made.customer) == (made.payment_url, 77)
