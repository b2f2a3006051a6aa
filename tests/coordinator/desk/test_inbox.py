"""The console's inbox, over HTTP."""

import pytest

from blackboard.changes import Work
from coordinator.desk.inbox import listing
from tests.support.servers import KEY
from tests.support.visitors import visitor


@pytest.fixture
async def services(wire, store_url):
    return await wire(redis_url=store_url, api_key=KEY)


@pytest.fixture
def owner(services):
    return visitor(services, token=KEY)


async def pages(client, **query):
    """Return each page's rows, following `next` to the end."""
    found, start = [], {}
    while True:
        page = (await client.get("/v1/console/inbox", params=query | start)).json()
        found += [page["rows"]] if page["rows"] else []
        if not page["next"]:
            return found
        start = page["next"]


async def ids(client, **query):
    return [row["id"] for page in await pages(client, **query) for row in page]


async def test_every_conversation_is_reached_by_paging_and_by_search(
    services, owner, talk, clock, monkeypatch
):
    monkeypatch.setattr(listing, "PAGE", 2)
    chats = [await talk(buyer_id=f"Ann{n}" if n % 2 else None) for n in range(7)]
    await chats[0].say('我的 Blue "风筝" 到了吗')
    clock.advance(seconds=1)
    for chat in chats[1:]:  # all in one millisecond, so that pages end among equal times
        await chat.say("转人工")
    await services.background.drain()
    first, *waiting = (chat.conversation_id for chat in chats)

    assert [len(page) for page in await pages(owner, view="all")] == [2, 2, 2, 1]
    assert await ids(owner, view="all") == [*sorted(waiting, reverse=True), first]
    assert await ids(owner, view="open") == sorted(waiting)
    assert sorted(await ids(owner, q="人工")) == sorted(waiting)
    assert await ids(owner, q='"風筝" ｂｌｕ') == [first]
    assert await ids(owner, q="ann3") == [waiting[2]]
    assert await ids(owner, q="version") == []

    await chats[3].say("我的伞呢")
    assert await ids(owner, q="人工 伞") == await ids(owner, q="ann3") == [waiting[2]]
    (await owner.delete("/v1/buyers/Ann3")).raise_for_status()
    assert not [item async for item in services.store.scan() if "ann3" in str(item.rows)]
    clock.advance(days=8)  # guests' have expired
    assert sorted(await ids(owner, view="all")) == sorted([waiting[0], waiting[4]])
    await services.desk.history.prune()
    assert not [item async for item in services.store.scan("desk/inbox/t") if "风筝" in str(item)]


async def test_a_colleagues_chat_is_taken_only_on_purpose(services, owner, talk):
    li, wang = [visitor(services, token=await services.desk.staff.add(n)) for n in ("Li", "Wang")]
    await owner.put("/v1/console/team/Wang", json={"display_name": "小王"})
    shopper = await talk(buyer_id="ann")
    await shopper.say("转人工")
    chat = shopper.conversation_id
    path = f"/v1/console/conversations/{chat}"

    assert (await owner.post(f"{path}/steps", json={"do": "assign", "to": "Bo"})).status_code == 404
    await owner.post(f"{path}/steps", json={"do": "assign", "to": "Li"})
    assert (await ids(li, view="mine"), await ids(li, view="unassigned")) == ([chat], [])
    for _ in range(2):
        await wang.put(f"{path}/notes/n1", json={"text": "上次退过货"})
    reply = {"do": "reply", "message": {"message_id": "r", "text": "您好"}}
    for step in (reply, {"do": "take_over"}, {"do": "resolve"}, {"do": "assign"}):
        assert (await wang.post(f"{path}/steps", json=step)).status_code == 409
    await wang.post(f"{path}/steps", json=reply | {"anyway": True})
    assert (await ids(li, view="mine"), await ids(wang, view="mine")) == ([], [chat])

    at_desk = (await li.get(f"/v1/desk/conversations/{chat}")).json()
    assert [(note["by"], note["text"]) for note in at_desk["notes"]] == [("Wang", "上次退过货")]
    seen = await owner.get(f"/v1/conversations/{chat}")
    assert seen.json()["messages"][-1]["name"] == "小王"
    assert not any(private in seen.text for private in ("退过货", "Wang"))
    assert "上次退过货" in (await owner.get("/v1/buyers/ann")).text  # a buyer's right to their data


async def test_two_edits_of_a_saved_reply_lose_nothing(owner):
    async def save(text, revision):
        body = {"title": "Hi", "text": text, "revision": revision}
        return (await owner.put("/v1/console/saved-replies/a", json=body)).status_code

    edits = [("one", 0), ("one", 0), ("two", 1), ("three", 1)]
    assert [await save(*each) for each in edits] == [204, 204, 204, 409]
    assert (await owner.get("/v1/console/saved-replies")).json()["a"]["text"] == "two"


async def test_tickets_are_searched_and_paged(services, owner, clock):
    for n in range(5):
        clock.advance(seconds=1)
        data = {"topic": "invoice", "buyer_id": "b", "details": {"order": f"A{n % 2}X"}}
        await services.desk.tickets.open(Work(f"t{n}", "ticket", data | {"summary": f"第{n}"}))

    async def found(**query):
        page = (await owner.get("/v1/console/tickets", params=query)).json()
        return [each["summary"] for each in page["items"]], page["total"]

    assert await found(offset=3, limit=3) == (["第3", "第4"], 5)
    assert await found(q="a0x", offset=1) == (["第2", "第4"], 3)
