"""Price protection: who is owed what, and how they claim it."""

import asyncio
import json
import threading

import pytest

from coordinator.desk.suggestion import suggest
from gateway.tools.sandbox import Shopper
from shop.orders.reports import StoreReport
from tests.claims.mocks import JACKET, SECRET, last_line, owed, payouts, with_rules
from tests.stand_ins.model import once, sends
from tests.support.programs import wait_until


async def test_a_drop_is_paid_once_and_lowers_the_refund(open_shop, server, store_url):
    merchant = await open_shop(redis_url=store_url)
    await merchant.sell()
    await merchant.cut()
    shopper = await merchant.shopper()

    offer = await shopper.say("价保")
    assert (offer.claim["amount"], offer.claim["outcome"]) == (5700, "pending")
    assert "¥57.00" in offer.reply.text
    assert (
        await merchant.tries(offer.claim, "approve", action="pay", amount=5700)
    ).status_code == 409
    assert "还没有退款" in (await shopper.say(offer.quick_replies[0])).reply.text
    assert (await merchant.get(offer.claim))["awaits"] == "approval"
    assert payouts(server) == []

    assert (await merchant.approve(offer.claim))["outcome"] == "pending"
    await merchant.approve(offer.claim)  # a second click
    [payout] = payouts(server)
    assert (payout["amount"], payout["approved_by"]) == (5700, "小李 (merchant)")
    for _ in range(2):
        assert (await merchant.receipt(payout)).json()["outcome"] == "paid"
    assert (await last_line(merchant, shopper))["claim"]["outcome"] == "paid"

    again = (await (await merchant.shopper()).say("订单A1001申请价保")).claim
    assert (again["id"], again["outcome"]) == (offer.claim["id"], "paid")
    assert (await merchant.report(back=1))["refunded"] == 34105
    assert len(payouts(server)) == 1


async def test_asking_everywhere_at_once_makes_one_claim(owing, open_shop):
    workers = [owing, await open_shop()] * 4
    shoppers = [await worker.shopper() for worker in workers]
    turns = await asyncio.gather(*(shopper.say("价保") for shopper in shoppers))
    desk = await owing.call("POST", "/v1/desk/claims", kind="price_protection", order_id="A1001")
    assert {(turn.claim["id"], turn.claim["amount"]) for turn in turns} == {(desk["id"], 5700)}


async def test_nobody_else_learns_of_the_order(owing):
    theirs, unknown = [
        await (await owing.shopper("bob")).say(f"订单{n}申请价保") for n in ("A1001", "A9999")
    ]
    assert (theirs.claim, theirs.reply.text) == (None, unknown.reply.text)
    guest = await (await owing.shopper(None)).say("订单A1001申请价保")
    assert (guest.claim, "登录" in guest.reply.text) == (None, True)
    assert await owing.call("GET", "/v1/desk/claims?shelf=all") == []


@pytest.mark.parametrize(
    ("text", "confirms"),
    [
        *[(yes, True) for yes in ("好的", "确认", "好的，确认", "确认价保", "yes", "confirm")],
        *[(no, False) for no in ("不确认", "不用了", "价保", "确认价保要多久到账吗")],
    ],
)
async def test_only_a_yes_confirms(owing, text, confirms):
    shopper = await owing.shopper()
    claim = (await shopper.say("价保")).claim
    await shopper.say(text)
    assert (await owing.get(claim))["awaits"] == ("approval" if confirms else "buyer")


async def test_nobody_confirms_an_amount_that_they_have_not_seen(owing):
    assert (await (await owing.shopper()).say("确认申请价保")).claim["awaits"] == "buyer"


async def test_a_suggested_reply_opens_no_claim(owing):
    shopper = await owing.shopper()
    await owing.call("PUT", f"/v1/conversations/{shopper.conversation_id}/owner", owner="staff")
    await shopper.say("价保")
    assert await suggest(owing.services.turns, shopper.conversation_id) is None
    assert await owing.call("GET", "/v1/desk/claims?shelf=all") == []


async def test_a_price_turn_never_meets_the_claims_agent(talk):
    turn = await (await talk(product_id=JACKET, buyer_id="ann")).say("多少钱")
    assert "claims" not in (*turn.trace.ran, *turn.trace.reused)


async def test_a_second_drop_pays_only_the_rest(owing, server):
    first = await owing.paid(server)
    await owing.cut(41900)
    second = await owing.paid(server)
    assert (second["amount"], second["id"] != first["id"]) == (1900, True)
    assert (await owing.report(back=1))["refunded"] == 39805 - 5700 - 1900


async def test_a_returned_unit_gets_nothing_and_the_kept_one_is_paid_once(merchant, server):
    await merchant.sell(lines={JACKET: 2})  # 777.10; at ¥439, 710.60
    await merchant.report(back=1)
    await merchant.cut()
    assert (await merchant.paid(server))["amount"] == 3325
    assert await merchant.call("GET", "/v1/desk/claims/eligible") == []
    assert (await merchant.report(back=2))["refunded"] == 77710 - 3325


async def test_a_return_before_approval_ends_the_claim(owing, server):
    claim = await owing.claimed()
    assert (await owing.report(back=1))["refunded"] == 39805
    closed = await owing.get(claim)
    assert (closed["outcome"], closed["reason"], payouts(server)) == ("refused", "returned", [])


async def test_the_orders_own_spent_code_and_tags_still_count(merchant):
    await merchant.sell(codes=["WELCOME20"])
    await merchant.call("PUT", "/v1/buyers/ann", tags=[])
    await merchant.cut()
    assert await owed(merchant) == 5700


async def test_a_tag_gained_since_is_no_drop(merchant):
    await merchant.sell(tags=[])
    await merchant.call("PUT", "/v1/buyers/ann", tags=["88vip"])
    assert await owed(merchant, text="订单A1001申请价保") == 0


async def test_a_bargain_is_not_applied_again(merchant):
    shopper = await Shopper.arrive(merchant.services, product_id=JACKET, buyer_id="ann")
    await shopper.say("便宜点")
    quote = (await shopper.say("成交")).quote
    assert 38000 <= quote.total < 41900
    await merchant.call("POST", "/v1/orders", order_id="A1001", quote_token=quote.token)
    await merchant.report(status="paid")
    await merchant.cut()
    assert await owed(merchant) == quote.total - 35900


async def store_reports(merchant, refunded=0, number="#1042", order_id="store-5500123"):
    sold = {"buyer_id": "ann", "lines": [{"product_id": JACKET, "paid": 41900}]}
    report = StoreReport(status="paid", number=number, refunded=refunded, **sold)
    await merchant.services.orders.update(order_id, report)
    await merchant.services.background.drain()


@pytest.mark.parametrize("number", ["#1042", "#57"])
async def test_a_store_order_goes_by_its_own_number_everywhere(merchant, server, number):
    await store_reports(merchant, number=number)
    shopper = await merchant.shopper()
    [tap] = (await shopper.say("价保")).quick_replies
    assert (await shopper.say(tap)).claim["order_label"] == number

    await merchant.cut()
    [eligible] = await merchant.call("GET", "/v1/desk/claims/eligible")
    await merchant.paid(server)
    assert (eligible["order_label"], payouts(server)[0]["order_label"]) == (number, number)
    chat = await merchant.call("GET", f"/v1/conversations/{shopper.conversation_id}")
    assert "5500123" not in "".join(line["text"] for line in chat["messages"])
    assert number in chat["messages"][-1]["text"]


async def test_a_store_number_is_found_behind_many_newer_orders(merchant, clock):
    for n in range(22):
        clock.advance(minutes=1)
        await store_reports(merchant, number=f"#{1042 + n}", order_id=f"store-{n}")
    await merchant.cut()
    assert (await (await merchant.shopper()).say("订单1042申请价保")).claim["order_id"] == "store-0"


@pytest.mark.parametrize(
    ("before", "after", "rest"),
    [
        pytest.param(0, [6000], 2000, id="paid as the store's refund"),
        pytest.param(0, [0], 2000, id="paid by another route"),
        pytest.param(1000, [6000], 2000, id="goodwill, then paid as the store's refund"),
        pytest.param(1000, [1000], 2000, id="goodwill, then paid by another route"),
        pytest.param(0, [6000, 6500], 1500, id="paid as the store's refund, then goodwill"),
        pytest.param(0, [500], 1500, id="paid by another route, then goodwill"),
        pytest.param(0, [500, 6500], 1500, id="goodwill overtakes the store's refund"),
    ],
)
async def test_a_payout_and_a_stores_refund_each_count_once(merchant, server, before, after, rest):
    await store_reports(merchant, before)
    await merchant.cut()
    assert (await merchant.paid(server))["amount"] == 6000 - before
    for refunded in after:
        await store_reports(merchant, refunded)
    await merchant.cut(41900)
    assert await owed(merchant) == rest


async def test_a_refund_that_may_hold_a_payout_leaves_the_next_claim_to_staff(merchant, server):
    await store_reports(merchant)
    await merchant.cut()
    first = await merchant.paid(server)
    await store_reports(merchant, 6500)
    assert (await (await merchant.shopper()).say("价保")).claim["id"] == first["id"]

    await merchant.cut(41900)
    turn = await (await merchant.shopper()).say("价保")
    claim = await merchant.get(turn.claim)
    assert (claim["awaits"], claim["gap"], claim["amount"]) == ("staff", "refund_unclear", 0)
    assert (await merchant.decide(claim, "settle", amount=1500))["outcome"] == "accepted"


async def test_a_refund_by_hand_counts_once_if_the_store_tells_of_it_first(open_shop, demo_shop):
    merchant = await open_shop(with_rules(demo_shop, stage="shadow"))
    await store_reports(merchant)
    await merchant.cut()
    await (await merchant.shopper()).say("价保")
    await store_reports(merchant, 6000)
    [claim] = await merchant.call("GET", "/v1/desk/claims")
    await merchant.decide(claim, "settle", amount=6000)
    await merchant.cut(41900)
    assert (await merchant.call("GET", "/v1/desk/claims/eligible"))[0]["amount"] == 2000


async def test_a_receipt_may_come_before_the_request_is_answered(owing, server):
    released, claim = threading.Event(), await owing.claimed()
    server.answers["POST /payouts"] = [once(released, sends("{}", 202))]
    approving = asyncio.create_task(owing.approve(claim))
    [payout] = await asyncio.to_thread(wait_until, lambda: payouts(server))
    await owing.receipt(payout)
    released.set()
    assert ((await approving)["outcome"], len(payouts(server))) == ("paid", 1)


async def test_the_merchants_systems_hear_of_it(open_shop, server):
    server.answers["POST /events"] = [sends("{}")]
    merchant = await open_shop(webhook_url=f"{server.url}/events", webhook_secret=SECRET)
    await merchant.sell()
    await merchant.cut()
    claim = await merchant.paid(server)
    events = {
        event["type"]: event["data"] for event in (json.loads(r.body) for r in server.requests)
    }
    archive = await merchant.call("GET", f"/v1/desk/claims/{claim['id']}/archive")
    assert events["claim.needs_staff"]["awaits"] == "approval"
    assert events["claim.closed"]["head"] == archive["head"]


async def test_an_order_placed_elsewhere_is_covered(merchant):
    await merchant.call("PUT", "/v1/buyers/ann", tags=["88vip"])
    lines = [{"product_id": JACKET, "paid": 38500}]
    await merchant.report("TB2027", status="paid", buyer_id="ann", lines=lines)
    await merchant.cut()
    assert await owed(merchant) == 38500 - 34105


async def test_what_cannot_be_worked_out_goes_to_staff(merchant):
    await merchant.report("TB2027", status="paid", buyer_id="ann", lines=[{"product_id": JACKET}])
    turn = await (await merchant.shopper()).say("订单TB2027申请价保")
    assert (turn.claim["state"], "¥" in turn.reply.text) == ("escalation", False)


async def test_a_paused_price_is_not_paid_on(owing):
    await owing.call("POST", "/v1/shop/pause", product_ids=[JACKET])
    claim = (await (await owing.shopper()).say("订单A1001申请价保")).claim
    assert (await owing.get(claim))["reason"] == "paused"


@pytest.mark.parametrize(("days", "outcome"), [(15, "pending"), (16, "refused")])
async def test_a_refusal_cites_its_clause(owing, clock, days, outcome):
    clock.advance(days=days)
    turn = await (await owing.shopper()).say("订单A1001申请价保")
    assert turn.claim["outcome"] == outcome
    assert ("15 天内申请" in turn.reply.text) == (outcome == "refused")


async def test_the_policy_is_the_one_that_the_buyer_paid_under(owing, open_shop, demo_shop, clock):
    profile = demo_shop.profile.model_copy(update={"price_protection_days": 0})
    merchant = await open_shop(demo_shop.model_copy(update={"profile": profile}))
    clock.advance(days=1)
    assert (await merchant.call("GET", "/v1/desk/claims/eligible"))[0]["amount"] == 5700
    assert await owed(merchant) == 5700


async def test_excluded_goods_are_owed_nothing_and_shift_nothing(merchant, demo_shop):
    food = next(p for p in demo_shop.products.values() if "食品" in p.category)
    await merchant.sell(lines={JACKET: 1, food.id: 1})
    await merchant.cut(food.variants[0].price * 6 // 10, food.id)
    assert await owed(merchant, text="订单A1001申请价保") == 0


async def test_several_orders_are_offered_one_by_one(owing, clock):
    await owing.cut(49900)
    clock.advance(minutes=1)
    await owing.sell("A1002")
    await owing.cut()
    shopper = await owing.shopper()
    assert (await shopper.say("价保")).claim["order_id"] == "A1002"
    [tap] = (await shopper.say("确认")).quick_replies
    assert (await shopper.say(tap)).claim["order_id"] == "A1001"


async def test_the_scan_lists_what_a_cut_made_eligible(owing):
    await owing.sell("A1002", "bob")  # at the new price
    listed = await owing.call("GET", "/v1/desk/claims/eligible")
    assert listed == [
        {"order_id": "A1001", "order_label": "A1001", "clause": "drop", "amount": 5700}
    ]


async def test_an_offer_that_is_never_confirmed_lapses(owing, clock):
    claim = (await (await owing.shopper()).say("价保")).claim
    clock.advance(days=7)
    assert (await owing.get(claim))["reason"] == "lapsed"
    assert await owed(owing) == 5700
