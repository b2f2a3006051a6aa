from coordinator.effects import LEASE
from tests.support.servers import KEY
from tests.support.visitors import visitor


async def test_a_request_is_one_complete_ticket_whose_outcome_reaches_the_chat(
    open_shop, chat_in, clock
):
    services = await open_shop(api_key=KEY)
    chat, desk = await chat_in(services), visitor(services, token=KEY)
    filed = await chat.ask("address", address="2 Oak St")
    assert await chat.filed() == [filed]  # before any worker has stored the ticket
    await services.background.drain()

    later = await chat_in(services)
    [found] = await later.filed()
    moved = found.change.model_copy(update={"address": "3 Elm St"})
    await later.turn(services.requests.amend, found, "no, Elm", change=moved)
    await services.background.drain()
    [ticket] = (await desk.get("/v1/desk/tickets")).json()["tickets"]
    assert (ticket["topic"], ticket["summary"]) == ("x.address", "please\nno, Elm")
    details = {"order": "A1", "verified": "yes", "address": "3 Elm St", "policy": "within"}
    assert ticket["details"] == details

    await services.desk.handoffs.set_owner(chat.id, "staff", "Sam")
    for outcome in ("declined", "done"):  # the second is a double click
        body = {"status": "closed", "outcome": outcome, "note": "It is packed."}
        (await desk.put(f"/v1/desk/tickets/{filed.id}", json=body)).raise_for_status()
    told = "Sorry, our staff have declined your change of address for order A1."
    assert await later.told() == [f"{told}\nFrom the shop: It is packed."]
    assert await chat.told() == []
    await services.desk.handoffs.set_owner(chat.id, "ai", "Sam")
    clock.advance(minutes=1)
    assert await chat.told() == await later.told()
    assert [(each.state, each.note) for each in await chat.filed()] == [
        ("declined", "It is packed.")
    ]


async def test_a_withdrawal_closes_the_ticket_whichever_effect_runs_first(
    open_shop, chat_in, store_url, clock
):
    services = await open_shop(redis_url=store_url)
    await services.background.drain()
    for latest_first in (True, False):
        chat = await chat_in(services)
        await chat.turn(services.requests.withdraw, await chat.ask("cancel"))
        leases = await services.store.lease(clock(), clock() + LEASE, 99)
        works = [each.work for each in leases if "ticket" in each.work.data]
        for work in sorted(works, key=lambda w: w.data["ticket"]["revision"], reverse=latest_first):
            await services.requests.store_ticket(work)
        assert {each.state for each in await chat.filed()} == {"withdrawn"}
    assert await services.tickets.count_open() == 0
    assert [each.outcome for each in await services.tickets.listed("closed")] == ["withdrawn"] * 2


async def test_a_guest_is_never_told_of_a_ticket_that_is_dropped(open_shop, chat_in):
    services = await open_shop(guest_tickets=2)
    chat = await chat_in(services, None)

    async def three(turn):
        return [await services.requests.file(turn, "invoice.request", "", {}) for _ in range(3)]

    assert [each is not None for each in await chat.turn(three)] == [True, True, False]
    assert await chat.ask("cancel") is None
    await services.background.drain()
    assert await services.tickets.count_open() == 2


async def test_only_staffs_done_cancels_the_order(open_shop, chat_in):
    services = await open_shop()
    chat, statuses = await chat_in(services), []
    for outcome in (None, "declined", "done"):
        filed = await chat.ask("cancel")
        await services.background.drain()
        await services.tickets.set_status(filed.id, "closed", "Sam", outcome)
        told = await chat.told()
        statuses.append((await services.orders.get("A1")).status)
    assert statuses == ["paid", "paid", "cancelled"]
    assert (len(told), told[-1]) == (3, "Our staff have cancelled order A1.")
