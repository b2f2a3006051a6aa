"""A request is judged by the policy, read back, and filed once after a yes."""

import json

import pytest

from gateway.tools.sandbox import Shopper
from tests.agents.service.after_sales.conftest import Chat
from tests.stand_ins.model import reads
from tests.support.small_shop import read_small_shop

ADDRESS = "上海市徐汇区示例路8号 王芳 13800000000"


async def test_an_address_is_collected_read_back_filed_and_amended(chat, order):
    ann = await chat(order("T1001", "paid", "coat"))
    assert ADDRESS in await ann.say("我要改地址", "好的", ADDRESS)
    assert await ann.tickets() == []

    assert "订单 T1001 的改地址申请已转给客服" in await ann.say("确认")
    await ann.say("写错了，改成上海市徐汇区示例路18号 王芳 13800000000", "对")
    assert "还没有处理结果" in await ann.say("地址改好了吗")

    [ticket] = await ann.tickets()
    assert (ticket.topic, ticket.details["order"]) == ("order_change.address", "T1001")
    assert ticket.details["address"] == ADDRESS.replace("8号", "18号")


async def test_an_address_is_never_read_back_reworded_by_the_filter(chat, order):
    ann = await chat(order("T1001", "paid", "coat"))
    address = "北京市朝阳区示例路8号顶级公寓501"
    assert "您刚才发的地址" in await ann.say(f"地址改成{address}")
    await ann.say("确认")
    assert (await ann.tickets())[0].details["address"] == address


async def test_only_a_plain_yes_files_a_request(chat, order):
    ann = await chat(order("T1001", "paid", "coat"), order("T1002", "paid", "hat"))
    for reply in (
        "no", "不对", "算了", "等一下",
        "不确认", "yes but not yet", "ok let me think", "是吗？", "thanks",
        "I'm not sure", "yes if I get it all back", "好的我问下家里人", "no, I meant T1002",
    ):  # fmt: skip
        await ann.say("cancel order T1001", reply, "how much is the lamp", "yes")
        assert await ann.tickets() == [], reply


async def test_a_question_at_the_read_back_is_answered_and_the_yes_still_awaited(chat, order):
    ann = await chat(order("T1001", "paid", "coat"))
    reply = await ann.say("cancel my order", "how long do refunds take?")
    assert ("3 days" in reply, "Shall I go ahead? Please say yes or no" in reply) == (True, True)
    await ann.say("go ahead")
    assert await ann.standing() == [("cancel", "T1001")]


@pytest.mark.parametrize(
    "text", ["actually wait, don't cancel it", "还是别取消了", "I'll keep it", "想了想还是留着用"]
)
async def test_a_request_is_filed_once_and_can_be_withdrawn(chat, order, text):
    ann = await chat(order("T1001", "paid", "coat"))
    assert "with our staff" in await ann.say("cancel my order", "yes", "please cancel it")
    assert "还没有处理结果" in await ann.say("我的取消申请怎么样了")
    await ann.say(text)
    [ticket] = await ann.tickets()
    assert (ticket.status, ticket.outcome) == ("closed", "withdrawn")


async def test_a_return_names_its_goods_and_the_refund_that_settlement_gives(chat, order):
    ann = await chat(order("T1001", "delivered", "coat", "hat*3", days=5))
    assert "Which would you like to return" in await ann.say("I want to return my order")
    reply = await ann.say("two of the hats", "they itch")
    assert all(part in reply for part in ("Wool Hat ×2", "120.00", "30-day", "You pay the return"))

    await ann.say("yes")
    [ticket] = await ann.tickets()
    assert (ticket.change.items[0].quantity, ticket.details["reason"]) == (2, "they itch")


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("I want to return one hat from order 5004, I don't need it", 1),
        ("I bought three hats and want to return 2 of them, they don't fit", 2),
        ("帽子买多了，退一个", 1),
        ("return the wool one, I don't like it", 3),
    ],
)
async def test_only_the_units_that_were_named_go_back(chat, order, text, units):
    ann = await chat(order("5004", "delivered", "hat*3"))
    assert f"{60 * units}.00" in await ann.say(text)


async def test_an_exchange_can_become_a_return(chat, order):
    ann = await chat(order("T1001", "delivered", "coat", "hat"))
    assert "(S)" in await ann.say("风衣太大了，换小一号")
    await ann.say("可以", "算了，还是退款吧", "可以")
    tickets = [each for each in await ann.tickets() if each.status == "open"]
    assert [(each.change.kind, len(each.change.items)) for each in tickets] == [("return", 1)]


@pytest.mark.parametrize(
    ("status", "goods", "days", "text", "words"),
    [
        ("delivered", "coat", 31, "I want to return it", "more than 30 days ago"),
        ("delivered", "mug", 1, "I want to return it", "can't be returned"),
        ("shipped", "coat", 1, "cancel my order", "can't be cancelled"),
        ("shipped", "coat", 1, "I need to change my address", "can't be changed"),
        ("cancelled", "coat", 1, "cancel my order", "was cancelled"),
    ],
)
async def test_what_the_policy_rules_out_is_not_filed(
    chat, order, status, goods, days, text, words
):
    ann = await chat(order("T1001", status, goods, days=days))
    assert words in await ann.say(text)
    assert (ann.last.owner, await ann.tickets()) == ("ai", [])


async def test_with_no_policy_no_period_is_claimed_and_staff_decide(chat, order):
    orders = order("T1001", "delivered", "coat", days=5), order("T1002", "shipped", "hat")
    ann = await chat(*orders, shop="none")
    reply = await ann.say("I want to return the coat, it's too small")
    assert ("day" in reply, "Our staff will decide" in reply) == (False, True)

    await ann.say("yes", "cancel the hat order")
    assert (ann.last.owner, await ann.standing()) == ("staff", [("request", "T1001")])


@pytest.mark.parametrize(("buyer", "number"), [("ann", "T1001"), (None, "")])
async def test_one_complaint_over_three_messages_is_one_ticket(chat, order, buyer, number):
    shopper = await chat(order("T1001", "delivered", "coat", days=40), buyer=buyer)
    await shopper.say("收到的衣服破了个洞", "拉链也是坏的", "袖口还有一块印子")
    [ticket] = await shopper.tickets()
    assert (ticket.details["order"], ticket.summary.count("\n")) == (number, 2)


async def test_a_request_that_the_desk_would_refuse_is_not_called_passed_on(chat):
    guest = await chat(buyer=None, guest_tickets=0)
    assert "没有提交成功" in await guest.say("取消订单T20270001", "确认")
    assert await guest.tickets() == []


async def test_a_shops_own_request_collects_its_details_for_its_team(chat, order):
    ann = await chat(order("T1001", "delivered", "lamp"), order("T1002", "delivered", "coat"))
    assert "Which day" in await ann.say("can someone come and install it for me")
    assert "doesn't look like a day" in await ann.say("whenever")
    await ann.say("next Friday")
    assert ann.last.quick_replies == ("ground", "upstairs")
    assert "A fitter will ring you." in await ann.say("it's upstairs", "yes")
    assert "can't take your installation request" in await ann.say("install order T1002 too")

    [ticket] = await ann.tickets()
    assert ticket.topic == "request.installation"
    assert ticket.details == {
        "day": "next Friday", "floor": "upstairs", "order": "T1001", "verified": "yes",
        "request": "安装", "team": "fitters",
    }  # fmt: skip


async def test_a_request_needs_no_order_and_an_invoice_is_one_more_form(chat, order):
    guest = await chat(order("T1001", "paid", "hat"), buyer=None)
    await guest.say("tell me when the rain coat in L is back in stock", "a@example.com", "yes")
    [notice] = await guest.tickets()
    assert (notice.details["product"], notice.details["email"]) == (
        "Rain Coat (L)",
        "a@example.com",
    )

    ann = await chat()
    await ann.say("帮我开发票", "示例科技有限公司 91310000MA1K35XQ0B", "确认")
    [invoice] = await ann.tickets()
    assert (invoice.topic, invoice.details["order"]) == ("invoice.request", "T1001")
    assert invoice.details["invoice"].endswith("XQ0B")


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("{ask: {day: When}}", "needs `when`"),
        ("{when: fix, ask: {day: {kind: date}}}", "needs a `question`"),
        ("{when: fix, ask: {order: Which}}", "another name"),
        ("{when: fix, order: no, status: paid}", "`order: no`"),
    ],
)
def test_an_incomplete_form_is_refused(tmp_path, form, words):
    [error] = read_small_shop(tmp_path, settings=f"requests:\n  repair: {form}\n").errors
    assert words in str(error)


async def test_a_model_reads_the_same_commands_and_can_neither_confirm_nor_see_a_contact(
    wire_with_model, model_server, order
):
    services = await wire_with_model()
    theirs = order("T1001", "paid", "coat", buyer_id=None, email="ann@example.com")
    await services.orders.import_orders([theirs])
    guest = Chat(await Shopper.arrive(services))
    request = {"do": "order", "topic": "order_change.address", "order": "T1001", "confirm": True}

    model_server.answer = reads(request | {"details": {"address": "北京市朝阳区编造路1号"}})
    assert "新的收货地址" in await guest.say("T1001那个我人不在，ann@example.com")
    model_server.answer = reads({"do": "detail", "value": "上海市徐汇区示例路8号 王芳 [phone1]"})
    assert ADDRESS in await guest.say(f"就放{ADDRESS}那儿")
    assert await guest.tickets() == []

    await guest.say("确认")
    assert await guest.standing() == [("address", "T1001")]
    prompts = json.dumps(model_server.requests)
    assert ("ann@example.com" in prompts, "13800000000" in prompts) == (False, False)


@pytest.mark.parametrize(
    "text", ["withdraw my request on order T1001", "T1001 的申请帮我撤回", "undo T1001"]
)
async def test_a_later_chat_withdraws_the_request_and_not_the_order(chat, order, text):
    ann = await chat(order("T1001", "paid", "coat"))
    await ann.say("change my address to Ann Lee, 12 Elm Street, Salem OR 97301", "yes")
    assert await ann.standing() == [("address", "T1001")]
    later = await Shopper.arrive(ann.shopper.services, buyer_id="ann")
    await later.say(text)
    assert await ann.standing() == []


async def test_withdrawing_a_request_that_was_never_made_offers_no_cancellation(chat, order):
    ann = await chat(order("T1001", "paid", "coat"))
    assert "no open request" in await ann.say("withdraw my request on order T1001")


async def test_a_word_of_the_shops_own_request_does_not_swallow_a_return(chat, order):
    ann = await chat(order("T1001", "delivered", "lamp"))
    await ann.say("I want to return the lamp, I couldn't install it")
    assert "return_refund.request" in [each["topic"] for each in ann.last.trace.commands]
