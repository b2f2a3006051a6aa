import pytest

from blackboard.changes import Work
from coordinator.desk.tickets import UnknownTicket


def request(number, conversation_id="c", buyer_id=None):
    data = {"topic": "invoice.request", "summary": f"秘密 {number}", "details": {}}
    whose = {"conversation_id": conversation_id, "buyer_id": buyer_id}
    return Work(f"ticket/{number}", "ticket", data | whose)


async def test_guests_tickets_are_finite_and_a_repeat_is_not_counted(wire, store_url, clock):
    tickets = (await wire(redis_url=store_url, guest_tickets=2, guest_daily_tickets=3)).desk.tickets
    for number, chat in [(1, "a"), (1, "a"), (2, "a"), (3, "a"), (4, "b"), (5, "c")]:
        await tickets.open(request(number, chat))
        clock.advance(seconds=1)
    await tickets.open(request(6, "d", "buyer"))
    assert [each.summary[-1] for each in await tickets.listed("open")] == ["1", "2", "4", "6"]
    assert await tickets.refused_today() == 2

    clock.advance(days=1)
    await tickets.open(request(7, "c"))
    assert await tickets.count_open() == 5


async def test_closing_records_who_and_survives_a_repeated_effect(services):
    tickets = services.desk.tickets
    await tickets.open(request(1))
    [ticket] = await tickets.listed("open")
    await tickets.set_status(ticket.id, "closed", "小李")
    await tickets.set_status(ticket.id, "closed", "小王")
    await tickets.open(request(1))

    assert await tickets.listed("open") == []
    assert [each.changed_by for each in await tickets.listed("closed")] == ["小李"]
    assert [(each.by, each.did) for each in await services.desk.activity_log.latest()] == [
        ("小李", "closed_ticket")
    ]
    with pytest.raises(UnknownTicket):
        await tickets.set_status("none", "closed", "小李")


async def test_forgetting_leaves_no_word_in_the_store(wire, store_url):
    services = await wire(redis_url=store_url)
    for number, chat, buyer in [(1, "c", "ann"), (2, "d", None)]:
        await services.desk.tickets.open(request(number, chat, buyer))
        asked = {"text": f"秘密 {number}", "conversation_id": chat, "buyer_id": buyer}
        await services.desk.questions.record(Work(f"q{number}", "unanswered", asked))
    await services.desk.tickets.forget("ann")
    await services.desk.questions.forget("ann")

    everything = str([item.rows async for item in services.store.scan()])
    assert "秘密 1" not in everything
    assert everything.count("秘密 2") == 2
