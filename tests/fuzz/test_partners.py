"""Odd input on the routes that WhatsApp and a connected store call gets no server error."""

import asyncio
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from structlog.testing import capture_logs

from shop.files.folder import read_folder
from shop.model.cart import Cart, CartLine
from tests.fuzz.effort import on_this_loop, tries
from tests.fuzz.texts import jumbles, pieces
from tests.stand_ins.meta import change, delivery, message, stand_in_meta
from tests.stand_ins.stores.connected import ADDRESS, connect, make_folder, stocked
from tests.stand_ins.stores.shopify import Shopify
from tests.stand_ins.stores.woocommerce import WooCommerce
from tests.support.visitors import visitor

pytestmark = pytest.mark.slow

SIGNATURES = ("x-shopify-hmac-sha256", "x-wc-webhook-signature")
ODD = jumbles | st.sampled_from([None, True, -1, 0, 10**30, 1e300, "", [], {}, [None], "\ud83d"])


@st.composite
def with_an_odd_part(draw, value):
    if not (value and isinstance(value, dict | list)) or draw(st.integers(0, 9)) == 9:
        return draw(ODD)
    at = draw(st.sampled_from(list(value if isinstance(value, dict) else range(len(value)))))
    value = value.copy()
    value[at] = draw(with_an_odd_part(value[at]))
    return value


async def test_a_signed_whatsapp_delivery_with_an_odd_part(wire, clock):
    with stand_in_meta() as meta:
        services = await wire(**meta.settings)
        run, client = on_this_loop(), visitor(services)

        @tries(60)
        @given(st.data())
        def attempt(data):
            said = message("多少钱", clock())
            odd = with_an_odd_part(said).map(lambda said: change(messages=[said]))
            sent = data.draw(odd | with_an_odd_part(change(messages=[said])))
            assert run(client.post(**delivery([sent]))).status_code in (200, 400)
            clock.advance(seconds=5)
            run(services.background.drain())

        with capture_logs() as logged:
            await asyncio.to_thread(attempt)
    assert not [entry for entry in logged if entry["log_level"] in ("warning", "error")]


@pytest.mark.parametrize("kind", [Shopify, WooCommerce], ids=lambda kind: kind.name)
async def test_a_stores_routes(kind, wire, clock, tmp_path):
    with kind(clock).serving() as store:
        hosted, folder = stocked(store), make_folder(tmp_path)
        assert (await asyncio.to_thread(connect, hosted, tmp_path)).exit_code == 0
        services = await wire(read_folder(folder).shop, **hosted.settings())
        run, client = on_this_loop(), visitor(services)
        cart = Cart(lines=(CartLine(product_id=str(hosted.coat.id)),))

        @tries(15)
        @given(jumbles, st.sampled_from(list(ADDRESS)), pieces)
        def attempt(odd, field, typed):
            issued = run(services.quoting.issue_now(cart, None, clock()))
            signed = dict.fromkeys(SIGNATURES, odd.encode().strip() or b"=")
            answers = [
                client.post("/bridge/webhook", content=odd, headers=signed),
                client.post("/bridge/session", json={"identity": odd}, params={"signature": odd}),
                client.get(f"/checkout/a{quote(odd)}", params={"language": odd}),
                client.post(f"/checkout/{issued.id}", data=ADDRESS | {field: typed}),
                client.post(f"/checkout/{issued.id}", content=odd.encode("utf-16")),
            ]
            assert max([run(answer).status_code for answer in answers]) < 500

        await asyncio.to_thread(attempt)
