from tests.stand_ins.stores.connected import only_shopify


async def open_chat(shop, vouched):
    path, body = vouched
    return await shop.web.post(path, json=body | {"product_id": str(shop.store.socks.id)})


async def price(shop, opened):
    chat = opened.raise_for_status().json()
    turn = await shop.web.post(
        f"/v1/conversations/{chat['id']}/messages",
        json={"message_id": "1", "text": "How much is this?"},
        headers={"Authorization": f"Bearer {chat['token']}"},
    )
    return turn.json()["quote"]["total"]


async def test_a_signed_in_customer_gets_their_own_price_even_while_the_store_is_down(shop, hosted):
    assert await price(shop, await open_chat(shop, hosted.vouch(77, ["vip"]))) == 1859
    hosted.down = True
    assert await price(shop, await open_chat(shop, hosted.vouch(77, ["vip"]))) == 1859
    hosted.down = False
    assert await price(shop, await open_chat(shop, hosted.vouch(77))) == 1999


async def test_nobody_else_is_believed(shop, hosted):
    path, body = hosted.vouch(77)
    changed = path.replace("id=77", "id=78"), {k: "78" + v[2:] for k, v in body.items()}
    unsigned, guest, wrong = ("/bridge/session", {}), hosted.vouch(""), hosted.vouch(77, secret="x")
    for vouched in (changed, unsigned, guest, wrong):
        assert (await open_chat(shop, vouched)).status_code == 401
    shop.clock.advance(hours=12)
    assert (await open_chat(shop, (path, body))).status_code == 401


@only_shopify
async def test_further_parameters_are_allowed_unless_they_could_be_read_as_an_id(shop, hosted):
    assert (await open_chat(shop, hosted.vouch(77, more="1"))).status_code == 200
    ambiguous = hosted.vouch(77, more="logged_in_customer_id=78")
    assert (await open_chat(shop, ambiguous)).status_code == 401
