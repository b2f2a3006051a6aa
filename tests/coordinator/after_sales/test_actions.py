from contextlib import suppress
from itertools import count

import pytest

from coordinator.after_sales.requests import ACT
from coordinator.effects import LEASE
from shop.after_sales import Item
from shop.orders import Report


class Killed(BaseException):
    """Ends a worker at once, as no handler catches it."""


@pytest.fixture
async def services(open_shop, system):
    return await open_shop(**system.settings)


async def status(services):
    return (await services.orders.get("A1")).status


async def test_a_worker_killed_at_any_commit_after_the_yes_acts_and_tells_once(
    open_shop, chat_in, system, store_url, clock, monkeypatch
):
    services = await open_shop(redis_url=store_url, **system.settings)
    chat = await chat_in(services)
    assert (await chat.ask("cancel")).state == "acting"
    commit, deaths = services.store.commit, count()

    async def fatal(changes):
        """Die before a commit, and next time after it, so that each life gets one step further."""
        if next(deaths) % 2:
            await commit(changes)
        raise Killed

    monkeypatch.setattr(services.store, "commit", fatal)
    for _ in range(9):  # the lock, the order, the ticket and the unlocking
        clock.advance(seconds=31)
        for lease in await services.store.lease(clock(), clock() + LEASE, 99):
            with suppress(Killed):
                if lease.work.kind == ACT:
                    await services.actions.act(lease.work)
    clock.advance(seconds=31)
    monkeypatch.undo()

    assert await chat.told() == ["Done: order A1 is cancelled."]
    assert (len(system.acted), await status(services)) == (1, "cancelled")
    assert len(system.calls) > 1
    assert [each.state for each in await chat.filed()] == ["done"]
    assert await services.tickets.listed("open") == []


@pytest.mark.parametrize("ships", ["before the call", "during the call", "between two calls"])
async def test_a_parcel_that_ships_meanwhile_is_not_reported_as_cancelled(
    services, chat_in, system, clock, monkeypatch, ships
):
    chat, carry_out = await chat_in(services), services.warehouse.carry_out

    async def ship():
        await services.orders.update("A1", Report(status="shipped"))

    async def overtaken(action):
        await ship()
        return await carry_out(action)

    await chat.ask("cancel")
    if ships == "during the call":
        monkeypatch.setattr(services.warehouse, "carry_out", overtaken)
    elif ships == "between two calls":
        system.status = 503
        assert await chat.told() == []
        clock.advance(seconds=2)
    if ships != "during the call":
        await ship()

    [told] = await chat.told()
    assert told.startswith("Sorry, order A1 has shipped in the meantime")
    assert (await status(services), len(system.calls)) == ("shipped", ships != "before the call")
    [ticket] = await services.tickets.listed("open")
    await services.tickets.set_status(ticket.id, "closed", "Sam", "done")
    assert "may still arrive" in (await chat.told())[1]


@pytest.mark.parametrize(
    ("code", "answer", "ending", "cause"),
    [
        (200, {"status": "refused", "reason": "packed"}, "refused", "packed"),
        (404, {"status": "done"}, "refused", "HTTP 404"),
        (500, {"status": "done"}, "failed", "500"),
        (200, {"ok": True}, "failed", "malformed"),
        (202, {"status": "pending"}, "failed", "pending"),
    ],
)
async def test_without_a_receipt_it_becomes_a_ticket(
    services, chat_in, system, clock, code, answer, ending, cause
):
    chat, system.status, system.answer = await chat_in(services), code, answer
    await chat.ask("cancel")
    for _ in range(7):
        told = await chat.told()
        clock.advance(seconds=33)
    assert [text.split()[:2] for text in told] == [
        ["I", "got" if ending == "failed" else "couldn't"]
    ]
    [ticket] = await services.tickets.listed("open")
    assert (ticket.details["automatic"], ticket.details["cause"]) == (ending, cause)
    assert (await status(services), len(system.acted)) == ("paid", 1)


async def test_a_return_is_opened_once_with_the_refund_of_settlement(services, chat_in, system):
    await services.orders.update("A1", Report(status="delivered"))
    chat, system.answer = await chat_in(services), {"status": "done", "note": "Send it to Bay 4."}
    await chat.ask("return", items=[Item(line_id="1", quantity=2)], reason="too big")
    assert (await chat.told())[0].splitlines() == [
        "Done: your return for order A1 is open.",
        "The refund for these goods comes to CN¥66.66.",
        "From the shop: Send it to Bay 4.",
    ]
    [call] = system.calls
    assert (call["type"], call["data"]["refund"]) == ("return.requested", 6666)
    assert [(each["product_id"], each["quantity"]) for each in call["data"]["items"]] == [
        ("coat", 2)
    ]

    await (await chat_in(services)).ask("return")
    await services.background.drain()
    assert (len(system.calls), await services.tickets.count_open()) == (1, 1)


async def test_only_a_signed_in_buyers_address_is_changed(services, chat_in, system):
    guest, buyer = await chat_in(services, None), await chat_in(services)
    assert (await guest.ask("address", address="1 Elm St, Austin, TX 78701")).state == "open"
    await buyer.ask("address", address="2 Oak St, Austin, TX 78701")
    assert await buyer.told() == ["Done: order A1 will go to the new address."]
    assert [call["data"]["postal"]["street"] for call in system.calls] == ["2 Oak St"]


async def test_with_nothing_to_carry_it_out_it_is_a_ticket(open_shop, chat_in):
    chat = await chat_in(await open_shop())
    assert (await chat.ask("cancel")).state == "open"
