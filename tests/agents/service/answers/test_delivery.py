"""Places in chat, seen through the whole turn, with no model."""

import shutil
from pathlib import Path

import pytest

from gateway.tools.sandbox import Shopper
from shop.files.folder import read_folder

TABLE = """
- {to: US, fee: 6, days: 3-5}
- {to: US/AK, fee: 31, days: 9}
- {to: US/Hawaii, served: no}
- {to: [CA, GE], fee: 18}
- {to: EU, fee: 24}
"""
REPLIES = {
    "Do you ship to Texas?": "deliver to Texas, usually in 3 to 5 days. Shipping is $6.00",
    "how long to New Mexico?": "New Mexico usually takes 3 to 5 days",
    "寄到加州要几天": "3 到 5 天",
    "Do you ship to Ohio?|and AK?": "deliver to Alaska, usually within 9 days. Shipping is $31.00",
    "shipping to Honolulu, HI?": "don't deliver to Hawaii",
    "Do you ship to JP?": "don't deliver to Japan",
    "Do you ship to Portugal?": "$24.00",
    "How much is shipping to CA?": "Do you mean Canada or California, United States?",
    "How much is shipping to CA?|Canada": "Canada is $18.00",
    "How much is shipping to Georgia?|the state": "Georgia, United States is $6.00",
    "How much is shipping to Georgia?|Georgia (the country)": "$18.00",
    "Do you ship to Alaska?|how much is shipping to Denver?": "Which state or country",
    "how much is shipping to Denver?|Colorado": "Colorado is $6.00",
    "How much is it?|TX": "Shipping of $6.00 is included",
    "How much is it?": "different rates to Canada, Georgia, European Union",
}


@pytest.fixture
async def services(wire, tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("homeware"), tmp_path / "shop")
    (folder / "shipping.yaml").write_text(TABLE)
    return await wire(read_folder(folder).shop)


async def last_turn(services, texts):
    shopper = await Shopper.arrive(services, product_id="pot")
    return [await shopper.say(text) for text in texts.split("|")][-1]


async def test_places_are_answered_by_their_own_row(services):
    replies = {texts: (await last_turn(services, texts)).reply.text for texts in REPLIES}

    assert {texts: reply for texts, reply in replies.items() if REPLIES[texts] not in reply} == {}


async def test_a_quote_keeps_no_fee_of_an_earlier_place(services):
    first = "I'll take two, I'm in Alaska"
    assert (await last_turn(services, first)).quote.shipping == 3100
    for then in ("make it three and ship them to Denver|yes", "make it three, shipped to Georgia"):
        turn = await last_turn(services, f"{first}|{then}")
        assert turn.quote.shipping_status == "needs_destination"
