import asyncio

import pytest

from coordinator.desk.inbox.history import Cursor
from coordinator.desk.suggestion import suggest
from coordinator.turns import MessageIdReused
from gateway.tools.sandbox import Shopper

JACKET = "SKU_88921"


@pytest.fixture
async def services(wire, store_url):
    return await wire(redis_url=store_url)


async def transcript(shopper):
    conversations = shopper.services.conversations
    return await conversations.lines(await conversations.get(shopper.conversation_id))


async def inbox(services):
    await services.background.drain()
    return [(row.id, row.state) for row in (await services.desk.inbox.listing()).rows]


async def test_the_inbox_puts_the_longest_wait_first(services, talk, clock):
    browsing, first, second, served = [await talk(product_id=JACKET) for _ in range(4)]
    await talk()  # has said nothing
    for shopper in (served, first, second):
        await shopper.say("转人工")
        clock.advance(seconds=5)
    await first.say("在吗")
    await browsing.say("多少钱")
    await services.desk.handoffs.reply(served.conversation_id, "r", "您好", "小李")

    assert await inbox(services) == [
        (first.conversation_id, "waiting"),
        (second.conversation_id, "waiting"),
        (served.conversation_id, "with_staff"),
        (browsing.conversation_id, "with_assistant"),
    ]
    await served.say("还有个问题")
    await services.desk.handoffs.set_owner(first.conversation_id, "ai", "小李")
    assert (await inbox(services))[:2] == [
        (second.conversation_id, "waiting"),
        (served.conversation_id, "waiting"),
    ]
    assert await services.desk.inbox.count_waiting() == 2


async def test_a_plain_turn_leaves_the_desk_no_work(services, talk, clock):
    await (await talk(product_id=JACKET)).say("多少钱")
    assert (await services.store.backlog(clock())).size == 0


async def test_a_handoff_opens_one_ticket_and_does_not_fire_again(services, talk):
    shopper = await talk(product_id=JACKET)
    await shopper.say("转人工", "m")
    await shopper.say("转人工", "m")
    await services.desk.handoffs.set_owner(shopper.conversation_id, "ai", "小李")
    turn = await shopper.say("有M码吗")
    await services.background.drain()

    assert (turn.status, turn.owner, turn.intent) == ("answered", "ai", "product")
    [ticket] = await services.desk.tickets.listed("open")
    assert (ticket.topic, ticket.summary) == ("handoff", "转人工")
    assert ticket.details == {"reason": "requested"}


@pytest.mark.parametrize(("hours", "words"), [(0, "没能接入"), (13, "09:00")])
async def test_nobody_comes(services, talk, clock, hours, words):
    clock.advance(hours=hours)  # to 03:00, with staff in from 09:00
    shopper = await talk(product_id=JACKET)
    await shopper.say("多少钱")
    await shopper.say("转人工")
    clock.advance(minutes=9)
    assert (await shopper.say("在吗")).status == "with_staff"
    assert await inbox(services) == [(shopper.conversation_id, "waiting")]

    clock.advance(minutes=1)
    assert await inbox(services) == [(shopper.conversation_id, "with_assistant")]
    assert await services.desk.inbox.count_waiting() == 1  # until somebody has read it
    *_, asked, told = await transcript(shopper)
    assert (asked.text, told.author, told.quote) == ("在吗", "ai", None)
    assert words in told.text
    assert "\n" not in told.text
    assert len(await services.desk.tickets.listed("open")) == 1
    turn = await shopper.say("多少钱")
    assert turn.quote.total == 41900
    assert "留言" not in turn.reply.text

    clock.advance(hours=12)
    await services.background.drain()
    assert await services.desk.inbox.count_waiting() == 1
    await services.desk.handoffs.mark_read(shopper.conversation_id, "小李")
    await services.background.drain()
    assert await services.desk.inbox.count_waiting() == 0


async def test_the_assistant_answers_what_is_pending_at_a_hand_back(services, talk):
    handed, resolved = [await talk(product_id=JACKET) for _ in range(2)]
    for shopper in (handed, resolved):
        await shopper.say("转人工")
        await shopper.say("两件多少钱")
    await services.background.drain()
    for _ in range(2):
        await services.desk.handoffs.set_owner(handed.conversation_id, "ai", "小李")
        await services.desk.resolve(resolved.conversation_id, "小李")

    *_, asked, answer = await transcript(handed)
    assert (asked.text, answer.quote.total) == ("两件多少钱", 81800)
    assert (await transcript(resolved))[-1].author == "shopper"
    [ticket] = await services.desk.tickets.listed("open")
    assert ticket.conversation_id == handed.conversation_id


async def test_a_revoked_members_chats_go_back_in_the_queue(services, talk, clock):
    desk, (asking, answered) = services.desk, [await talk() for _ in range(2)]
    await desk.staff.add("小李")
    for shopper in (asking, answered):
        await desk.handoffs.reply(shopper.conversation_id, "r", "您好", "小李")
    await asking.say("在吗")
    clock.advance(hours=1)
    await desk.staff.revoke("小李")
    await services.background.drain()
    rows = (await desk.inbox.page("unassigned", "merchant", Cursor())).rows
    assert [(row.state, row.by) for row in rows] == [("waiting", None)] * 2

    clock.advance(minutes=10)  # and if nobody comes, only the one who asked hears of it
    assert {state for _, state in await inbox(services)} == {"with_assistant"}
    assert [(await transcript(each))[-1].author for each in (asking, answered)] == ["ai", "staff"]
    assert await desk.inbox.count_waiting() == 1


async def test_one_that_was_picked_up_stays_with_staff(services, talk, clock):
    shopper = await talk()
    await shopper.say("转人工")
    await services.desk.handoffs.set_owner(shopper.conversation_id, "staff", "小李")
    clock.advance(hours=1)
    assert await inbox(services) == [(shopper.conversation_id, "waiting")]
    assert len(await transcript(shopper)) == 2


async def test_a_reply_takes_over_once_and_names_nobody(services, talk):
    shopper, handoffs = await talk(), services.desk.handoffs
    copies = [handoffs.reply(shopper.conversation_id, "r", "您好", "小李") for _ in range(3)]
    assert {line.id for line in await asyncio.gather(*copies)} == {1}
    assert (await shopper.say("你好", "r")).status == "with_staff"  # ids of their own
    await handoffs.set_owner(shopper.conversation_id, "ai", "小王")

    await handoffs.reply(shopper.conversation_id, "r", "您好", "小李")
    with pytest.raises(MessageIdReused):
        await handoffs.reply(shopper.conversation_id, "r", "再见", "小李")
    assert (await services.conversations.get(shopper.conversation_id)).owner == "ai"
    assert "小李" not in "".join(line.model_dump_json() for line in await transcript(shopper))
    assert [(each.by, each.did) for each in await handoffs.actions(shopper.conversation_id)] == [
        ("小李", "took_over"),
        ("小李", "replied"),
        ("小王", "handed_back"),
    ]


async def test_a_suggestion_changes_nothing(services, talk):
    shopper = await talk(product_id=JACKET, tags=["88vip"])
    await shopper.say("转人工")
    assert await suggest(services.turns, shopper.conversation_id) is None
    await shopper.say("两件多少钱")

    async def stored():
        return {item.key: item.rows async for item in services.store.scan()}

    before = await stored()
    assert "¥777.10" in await suggest(services.turns, shopper.conversation_id)
    assert await stored() == before


@pytest.mark.parametrize("text", ["转人工", "订单 202703100001 要取消"])
async def test_no_suggestion_claims_what_was_not_done(services, talk, text):
    shopper = await talk()
    await services.desk.handoffs.set_owner(shopper.conversation_id, "staff", "小李")
    await shopper.say(text)
    assert await suggest(services.turns, shopper.conversation_id) is None


async def test_the_assistants_conversations_are_listed_across_workers_and_bounded(wire, clock):
    one, other = await wire(), await wire()
    for _ in range(3):
        for _ in range(25):
            clock.advance(seconds=1)
            shopper = await Shopper.arrive(one)
            await shopper.say("你好")
        await one.desk.inbox.listing()
    rows = (await other.desk.inbox.listing()).rows
    assert (len(rows), rows[0].id, rows[0].excerpt) == (30, shopper.conversation_id, "你好")
