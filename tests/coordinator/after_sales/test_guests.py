from shop.orders import Report
from tests.support.checkout import everything_in
from tests.support.servers import KEY
from tests.support.visitors import visitor


async def test_guesses_are_limited_alike_for_known_and_unknown_orders(
    open_shop, chat_in, store_url, clock
):
    services = await open_shop(redis_url=store_url, verify_attempts=1)

    async def guess(number, contact="eve@example.com", origin=None):
        return await (await chat_in(services, None, origin)).verify(number, contact)

    chat = await chat_in(services, None)
    assert [(await chat.verify()).id for _ in range(3)] == ["A1"] * 3  # successes are free
    assert [await chat.verify(each) for each in ("B1", "A1")] == ["unknown", "limited"]
    for number in ("A1", "Z9"):
        spellings = number, f"#{number}", number.lower()
        assert [await guess(each) for each in spellings] == ["unknown", "unknown", "limited"]
    assert await guess("A1", "ann@example.com") == "limited"
    from_one_address = [await guess(f"N{number}", origin="here") for number in range(11)]
    assert from_one_address == ["unknown"] * 10 + ["limited"]

    clock.advance(days=1)
    services.signer.rotate()
    assert (await guess("A1", "Ann@Example.com")).id == "A1"


async def test_a_guest_reaches_only_the_verified_order_and_never_an_address(open_shop, chat_in):
    services = await open_shop()
    await (await chat_in(services)).ask("address", address="2 Oak St")
    await services.background.drain()
    guest, stranger = await chat_in(services, None), await chat_in(services, None)
    await guest.verify()
    assert (await stranger.turn(services.guest_orders.verified), await stranger.filed()) == ([], [])

    [found] = await guest.filed()
    amended = await guest.turn(services.requests.amend, found, "soon")
    assert "Oak" not in str([found, amended, await guest.filed()])
    await services.background.drain()
    [ticket] = await services.tickets.listed("open")
    assert (ticket.buyer_id, ticket.details["address"]) == ("ann", "2 Oak St")

    await services.orders.update("A1", Report(status="paid", email="other@example.com"))
    assert await guest.turn(services.guest_orders.verified) == []


async def test_a_guest_is_erased_by_their_email_or_phone(open_shop, chat_in, store_url):
    services = await open_shop(None, redis_url=store_url, api_key=KEY)
    await services.orders.update("A1", Report(status="paid", phone="13812345678", tracking="SF1"))
    guest, other = await chat_in(services, None), await chat_in(services, None)
    await guest.verify()
    for _ in range(2):  # the second is left as pending work
        await services.background.drain()
        await guest.ask("address", address="2 Oak St")
    await other.turn(services.requests.file, "invoice.request", "企鹅", {})

    merchant = visitor(services, token=KEY)
    bodies = {}, {"email": "ann"}, {"phone": "+86 138 1234 5678"}, {"email": "no@example.com"}
    answers = [await merchant.post("/v1/guests/erase", json=body) for body in bodies]
    assert [each.status_code for each in answers] == [422, 422, 204, 204]
    await services.background.drain()
    left = str(await everything_in(services.store))
    assert [
        word for word in ("Oak", "SF1", f"{guest.id}/", "by-contact", "企鹅") if word in left
    ] == ["企鹅"]
    assert await other.verify() == "unknown"
