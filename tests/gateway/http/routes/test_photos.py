from base64 import b64decode
from datetime import timedelta

from tests.support.checkout import everything_in
from tests.support.servers import KEY
from tests.support.visitors import visitor

GIF = b64decode("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==")


async def arrive(services, address="192.0.2.1", **body):
    opener = visitor(services, address, KEY if "buyer_id" in body else None)
    chat = (await opener.post("/v1/conversations", json={"language": "en"} | body)).json()
    shopper = visitor(services, address, chat["token"])
    shopper.path = f"/v1/conversations/{chat['id']}"
    return shopper


async def upload(shopper, content=GIF):
    headers = {"content-type": "text/html", "origin": "https://shop.example"}
    return await shopper.post(f"{shopper.path}/photos", content=content, headers=headers)


async def send(shopper, message_id, text, *photos):
    body = {"message_id": message_id, "text": text, "photos": photos}
    return await shopper.post(f"{shopper.path}/messages", json=body)


async def test_a_photo_reaches_staff_and_nobody_else_and_is_erased(wire, store_url, clock):
    origins = ("https://shop.example",)
    services = await wire(redis_url=store_url, api_key=KEY, allowed_origins=origins)
    ann, eve = await arrive(services, buyer_id="ann"), await arrive(services)
    merchant, uploaded = visitor(services, token=KEY), await upload(ann, GIF + b"<script>")
    assert uploaded.headers["access-control-allow-origin"] == origins[0]
    first, second, _unsent = [
        (await upload(ann, GIF + end)).json()["id"] for end in (b"<script>", b"2", b"3")
    ]
    assert uploaded.json() == {"id": first, "type": "image/gif", "size": len(GIF) + 8}

    reply = (await send(ann, "1", " ", first)).json()["reply"]["text"]
    assert "I can't see pictures" in reply
    assert reply.endswith("what you need?")
    await send(ann, "2", "talk to a person")
    await services.background.drain()
    assert (await send(ann, "3", "", second)).json()["status"] == "with_staff"
    await services.background.drain()
    case = (await merchant.get(ann.path.replace("v1", "v1/desk"))).json()
    assert case["messages"][0]["photos"] == [first]
    assert [each["photos"] for each in case["tickets"]] == [[first, second]]

    served = await merchant.get(f"{ann.path.replace('v1', 'v1/desk')}/photos/{first}")
    assert served.content == GIF + b"<script>"
    names = "content-type", "x-content-type-options", "content-security-policy"
    assert [served.headers[n] for n in names] == [
        "image/gif",
        "nosniff",
        "default-src 'none'; sandbox",
    ]
    tries = [await eve.get(f"{path}/photos/{first}") for path in (ann.path, eve.path)]
    assert {each.status_code for each in (*tries, await send(eve, "1", "mine", first))} == {404}

    [exported] = (await merchant.get("/v1/buyers/ann")).json()["conversations"]
    assert b64decode(exported["photos"][0]["base64"]) == served.content
    await merchant.delete("/v1/buyers/ann")
    clock.advance(hours=2)
    await services.background.drain()
    assert "R0lGOD" not in str(await everything_in(services.store))


async def test_type_size_count_and_daily_bytes_are_limited(wire):
    services = await wire(daily_photo_megabytes=1)
    shopper = await arrive(services)
    wrong = b"", b"<svg xmlns='http://www.w3.org/2000/svg'/>", GIF.ljust(2 * 1024 * 1024 + 1)
    assert [(await upload(shopper, each)).status_code for each in wrong] == [415, 415, 413]
    answers = [await upload(shopper, GIF + bytes([number])) for number in (*range(11), 0)]
    assert [each.status_code for each in answers] == [201] * 10 + [409, 201]
    assert (await send(shopper, "1", "")).status_code == 422
    large = GIF.ljust(99_900)
    assert (await upload(await arrive(services), large)).status_code == 429
    assert (await upload(await arrive(services, "192.0.2.2"), large)).status_code == 201


async def test_a_photo_lives_as_long_as_its_conversation(services, clock):
    shopper = await arrive(services)
    await send(shopper, "1", "is it waterproof?", (await upload(shopper)).json()["id"])
    clock.advance(hours=1)
    await services.background.drain()
    lives = [item.ttl async for item in services.store.scan() if "/photo/" in item.key.name]
    assert [round(each / timedelta(hours=1)) for each in lives] == [7 * 24 - 1]


async def test_a_notice_keeps_the_pending_question_and_its_buttons(services):
    shopper = await arrive(services, product_id="SKU_88921")
    asked = (await send(shopper, "1", "I'll take it")).json()
    told = (await send(shopper, "2", "", (await upload(shopper)).json()["id"])).json()
    assert (
        told["reply"]["text"] == "I can't see pictures myself, but our staff can open your photo."
    )
    assert told["quick_replies"] == asked["quick_replies"] != []
    assert "/checkout/" in (await send(shopper, "3", "XL")).json()["quote"]["checkout_url"]
