"""From a claim's approval to its receipt."""

import asyncio
from datetime import UTC, datetime, timedelta

from claims.audit_log import AuditLog
from tests.claims.mocks import last_line, payouts, visitor, with_rules
from tests.stand_ins.model import sends


async def test_with_no_payment_system_it_waits_and_says_so(open_shop, server, clock):
    merchant = await open_shop(payout_url=None)
    await merchant.sell()
    await merchant.cut()
    claim = await merchant.approve(await merchant.claimed())
    assert (claim["awaits"], claim["outcome"]) == ("payment_system", "pending")
    assert "钱还没有退出" in (await (await merchant.shopper()).say("价保进度")).reply.text
    assert (await merchant.call("GET", "/v1/orders/A1001"))["lines"][0]["paid"] == 39805
    clock.advance(minutes=5)
    assert (await (await open_shop()).get(claim))["awaits"] == "receipt"


async def test_on_the_demo_staff_may_pretend_to_pay_and_the_buyer_is_told_so(open_shop):
    merchant = await open_shop(payout_url=None)
    await merchant.sell()
    await merchant.cut()
    claim = await merchant.claimed()
    path = f"/demo/payouts/{claim['id']}"
    assert (await merchant.api.post(path)).status_code == 409
    await merchant.approve(claim)
    assert [(await merchant.api.post(path)).status_code for _ in range(2)] == [204, 409]
    claim = await merchant.get(claim)
    assert (claim["outcome"], claim["proofs"]) == ("paid", ["pretend"])
    for asked, told in (("价保", "没有真实的钱款"), ("price protection", "No real money")):
        assert told in (await (await merchant.shopper()).say(asked)).reply.text
    assert (await merchant.report(back=1))["refunded"] == 34105


async def test_only_a_signed_and_matching_receipt_counts(owing, server):
    claim = await owing.approve(await owing.claimed())
    [payout] = payouts(server)
    stale = datetime.now(UTC) - timedelta(hours=1)
    refused = [
        await owing.receipt(payout, secret="whsec_" + "b3Ro" * 8),
        await owing.receipt(payout, sent=stale),
        await owing.receipt(payout, "payout.requested"),
        await owing.receipt(payout | {"payout_id": "another"}),
        await owing.receipt(payout | {"claim_id": "another"}),
        await owing.tries(claim, "refuse", clause="no"),
    ]
    assert [answer.status_code for answer in refused] == [401, 401, 422, 422, 404, 409]
    assert await owing.get(claim) == claim
    await owing.receipt(payout | {"amount": 570})
    short = await owing.get(claim)
    assert (short["outcome"], short["reason"]) == ("pending", "wrong_amount")


async def test_silence_repeats_the_same_request_and_then_goes_to_staff(owing, server, clock):
    server.answers["POST /payouts"] = [sends("{}", 503)]
    claim = await owing.approve(await owing.claimed())
    [card] = (await owing.call("GET", "/v1/console/claims"))["items"]  # it does not await staff
    assert (card["failure"], card["approved_by"]) == ("503", "小李 (merchant)")
    assert [(each["paid"], each["now"]) for each in card["goods"]] == [(39805, 34105)]
    assert (await owing.call("GET", "/v1/console/home"))["attention"]["failed_payouts"] == 1
    for _ in range(4):
        clock.advance(minutes=5)
        claim = await owing.get(claim)
    assert (claim["state"], claim["reason"]) == ("escalation", "failures")
    assert payouts(server) == payouts(server)[:1] * 3
    metrics = (await owing.api.get("/metrics")).text
    assert 'zhanggui_claims_total{event="replanned",kind="price_protection"} 2.0' in metrics
    assert (await owing.receipt(payouts(server)[0])).json()["outcome"] == "paid"


async def test_a_failing_payout_comes_first_and_every_claim_is_on_some_page(
    merchant, server, clock
):
    server.answers["POST /payouts"] = [sends("{}", 503)]
    buyers = ("ann", "bob", "cy")
    for buyer in buyers:
        await merchant.sell(buyer, buyer)
    await merchant.cut()
    for buyer in buyers:
        clock.advance(seconds=1)
        claim = await merchant.claimed(buyer)
    await merchant.approve(claim)
    pages = [await merchant.call("GET", f"/v1/console/claims?limit=2&offset={n}") for n in (0, 2)]
    listed = [[each["buyer_id"] for each in page["items"]] for page in pages]
    assert (listed, pages[0]["total"]) == ([["cy", "ann"], ["bob"]], 3)
    [oldest] = await merchant.call("GET", "/v1/desk/claims?shelf=all&offset=2")
    assert oldest["buyer_id"] == "ann"
    await merchant.receipt(payouts(server)[0])
    assert (await merchant.call("GET", "/v1/console/home"))["attention"]["failed_payouts"] == 0


async def test_a_failed_payout_is_undone_and_needs_a_new_approval(owing, server):
    claim = await owing.approve(await owing.claimed())
    await owing.receipt(payouts(server)[0], "payout.failed")
    assert (await owing.get(claim))["awaits"] == "approval"
    assert (await owing.call("GET", "/v1/console/claims"))["items"][0]["failure"] == "payout_failed"
    assert (await owing.call("GET", "/v1/orders/A1001"))["lines"][0]["paid"] == 39805
    await owing.approve(claim)
    assert len({payout["payout_id"] for payout in payouts(server)}) == 2


async def test_a_payout_that_fails_and_is_then_paid_cannot_be_confirmed_again(owing, server):
    claim = await owing.approve(await owing.claimed())
    for kind in ("payout.failed", "payout.paid", "payout.paid"):
        (await owing.receipt(payouts(server)[0], kind)).raise_for_status()
        await owing.get(claim)
    assert (await owing.approve(claim))["reason"] == "paid_after_failing"
    await owing.decide(claim, "settle", amount=5700)
    assert (await owing.call("GET", "/v1/orders/A1001"))["lines"][0]["paid"] == 34105
    assert len(payouts(server)) == 1


async def test_news_waits_for_staff_to_hand_back(owing, server, clock):
    claim = await owing.approve(await owing.claimed())
    path = f"/v1/conversations/{claim['conversation_id']}"
    await owing.call("PUT", f"{path}/owner", owner="staff")
    await owing.receipt(payouts(server)[0])
    told = []
    for owner in ("staff", "staff", "ai", "ai"):
        await owing.call("PUT", f"{path}/owner", owner=owner)
        clock.advance(minutes=3)
        await owing.get(claim)
        told.append(str(await owing.call("GET", path)).count("已确认退款"))
    assert told == [0, 0, 1, 1]


async def test_the_merchants_key_alone_is_no_named_person(owing):
    claim = await owing.claimed()
    path, body = f"/v1/desk/claims/{claim['id']}/decisions", {"do": "approve", "action": "pay"}
    assert (await owing.api.post(path, json=body | {"amount": 5700})).status_code == 422
    key = (await owing.call("POST", "/v1/staff", name="小王"))["key"]
    staff = visitor(owing.services, token=key)
    assert (await staff.post(path, json=body | {"amount": 9900})).status_code == 409
    assert (await staff.post(path, json=body | {"amount": 5700})).is_success


async def test_a_refusal_by_staff_is_told_and_stands(owing):
    shopper = await owing.shopper()
    claim = (await shopper.say("价保")).claim
    await owing.decide(claim, "refuse", clause="标价错误不参加价保")
    assert "标价错误不参加价保" in (await last_line(owing, shopper))["text"]
    assert (await shopper.say("价保")).claim["id"] == claim["id"]


async def test_racing_claims_never_pass_the_daily_cap(
    open_shop, demo_shop, store_url, server, clock
):
    shop = with_rules(demo_shop, per_day=3 * 5700 + 5699)
    workers = [await open_shop(shop, redis_url=store_url) for _ in range(2)]
    for n in range(8):
        await workers[0].sell(f"A100{n}", f"buyer{n}")
    await workers[0].cut()
    claims = await asyncio.gather(*(workers[n % 2].claimed(f"buyer{n}") for n in range(8)))
    held = [claim for claim in claims if claim["state"] != "escalation"]
    assert len(held) == 3

    clock.advance(days=1)  # yesterday's three and today's five compete for today's cap
    for claim in claims:
        if claim not in held:
            await workers[0].decide(claim, "retry")
    await asyncio.gather(*(workers[n % 2].approve(claim) for n, claim in enumerate(claims)))
    assert len({payout["payout_id"] for payout in payouts(server)}) == 3


async def test_an_approval_that_reaches_two_workers_at_once_pays_once(open_shop, store_url, server):
    one, other = [await open_shop(redis_url=store_url) for _ in range(2)]
    await one.sell()
    await one.cut()
    claim = await one.claimed()
    answers = await asyncio.gather(
        *(each.tries(claim, "approve", action="pay", amount=5700) for each in (one, other, one))
    )
    assert 200 in {each.status_code for each in answers} <= {200, 409}
    await asyncio.gather(one.get(claim), other.get(claim))
    assert len({payout["payout_id"] for payout in payouts(server)}) == 1
    assert (await one.call("GET", "/v1/orders/A1001"))["lines"][0]["paid"] == 34105


async def test_a_wider_cap_does_not_reach_an_open_claim(open_shop, demo_shop):
    merchant = await open_shop(with_rules(demo_shop, per_claim=5000))
    await merchant.sell()
    await merchant.cut()
    claim = (await (await merchant.shopper()).say("价保")).claim
    assert (await (await open_shop()).decide(claim, "retry"))["reason"] == "claim_cap"


async def test_erasure_takes_the_texts_and_the_chain_still_holds(owing, server):
    claim = await owing.paid(server)
    path = f"/v1/desk/claims/{claim['id']}/archive"
    before = await owing.api.get(path)
    assert "ann" in before.text.replace("channel", "")
    assert [c["id"] for c in (await owing.call("GET", "/v1/buyers/ann"))["claims"]] == [claim["id"]]
    (await owing.api.delete("/v1/buyers/ann")).raise_for_status()
    after = AuditLog.model_validate_json((await owing.api.get(path)).text)
    assert (after.texts, after.fault()) == ({}, None)
    assert after.links[-1].previous == before.json()["head"]
    stored = (await owing.services.claims.repository.get(claim["id"])).model_dump_json()
    assert "ann" not in stored.replace("channel", "")
    assert await owing.services.claims.repository.of_buyer("ann") == []
