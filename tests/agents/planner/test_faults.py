import pytest

from benchmarks import planner as generated
from gateway.tools.sandbox import Shopper
from shop.model.shipping import ShippingTable
from tests.stand_ins.warehouse import FAULTS, stand_in_warehouse

QUIET = "推荐一台安静的洗衣机，3000以内，周末送到成都"


@pytest.fixture
async def warehouse(clock):
    async with stand_in_warehouse(clock.now.date()) as server:
        yield server


@pytest.fixture
async def shopper(wire, warehouse):
    services = await wire(delivery_url=warehouse.url, delivery_token="secret", delivery_deadline=1)
    return await Shopper.arrive(services)


async def test_a_known_candidate_is_not_looked_up_again(shopper, warehouse):
    await shopper.say("推荐一件冲锋衣，3000以内，送到成都")
    await shopper.say("预算改成3500")
    [call] = warehouse.calls
    assert call["headers"]["authorization"] == "Bearer secret"
    assert call["destination"] == {"country": "CN", "province": "四川", "city": "成都"}
    assert {"id": 0, "product_id": "SKU_88921", "variant_id": "S", "sku": "88921-S"} | {
        "quantity": 1
    } in call["lines"]

    await shopper.say("推荐一下外套")
    new = [line["product_id"] for line in warehouse.calls[1]["lines"]]
    assert new == ["SKU_88922", "SKU_88925"]
    audits = await shopper.services.conversations.audits(shopper.conversation_id)
    assert not audits[1].notes
    assert f"reviews looked up for {', '.join(new)}" in audits[2].notes


@pytest.mark.parametrize("fault", FAULTS)
async def test_one_failure_is_retried_unseen(shopper, warehouse, fault):
    warehouse.faults = [fault]
    turn = await shopper.say(QUIET)
    assert (len(warehouse.calls), "3月12日前送到成都" in turn.reply.text) == (2, True)


async def test_after_two_failures_only_the_shopper_retries(shopper, warehouse):
    warehouse.faults = ["error"] * 3
    turn = await shopper.say(QUIET)
    assert turn.quick_replies[:3] == ("重试", "跳过", "转人工")
    for text in ("预算改成3500", "就第一台吧", "确认"):
        assert (await shopper.say(text)).quote is None
    assert len(warehouse.calls) == 2
    assert "还是查不到" in (await shopper.say("重试")).reply.text
    assert (await shopper.say("重试")).plan["checks"]["delivery"] == "ok"
    assert len(warehouse.calls) == 4
    counted = shopper.services.metrics.exposition().decode()
    assert 'zhanggui_agent_events_total{event="delivery_refused"} 3.0' in counted
    assert 'zhanggui_agent_events_total{event="plans"} 1.0' in counted


async def test_a_skipped_check_is_marked_to_the_order(shopper, warehouse, clock):
    warehouse.down = "error"
    for text in (QUIET, "就第一台吧", "跳过"):
        turn = await shopper.say(text)
    assert {"name": "delivery", "state": "unverified"} in turn.plan["stages"]
    turn = await shopper.say("确认")
    assert (turn.quote.unverified, "配送未核实" in turn.reply.text) == (("delivery",), True)
    clock.advance(minutes=20)
    requoted = await shopper.say("多少钱")
    order = await shopper.services.orders.redeem("order-1", requoted.quote.token)
    assert order.quote.unverified == ("delivery",)


async def test_a_skip_does_not_carry_to_another_address(shopper, warehouse):
    warehouse.down = "error"
    for text in (QUIET, "就第一台吧", "跳过", "改送到杭州", "确认"):
        turn = await shopper.say(text)
    assert (turn.quote, turn.quick_replies[0]) == (None, "重试")


async def test_what_is_not_possible_cannot_be_skipped(shopper, warehouse):
    warehouse.statuses = {"WM_05": "undeliverable", "WM_04": "out_of_stock"}
    assert [card.product_id for card in (await shopper.say(QUIET)).cards] == ["WM_03"]
    for text in ("我要白汀10公斤轻音滚筒洗衣机", "跳过", "确认"):
        turn = await shopper.say(text)
        assert (turn.quote, "送不到成都" in turn.reply.text) == (None, True)


async def test_with_no_data_the_shopper_goes_on_or_stops(wire, demo_shop):
    services = await wire(demo_shop.model_copy(update={"shipping": ShippingTable()}))
    going, stopping = [await Shopper.arrive(services) for _ in range(2)]
    for shopper in (going, stopping):
        await shopper.say(QUIET)
        assert (await shopper.say("就第一台吧")).quick_replies == ("继续", "先不买了")
    await going.say("继续")
    assert (await going.say("确认")).quote.unverified == ("delivery",)
    assert (await stopping.say("先不买了")).plan == {}


@pytest.mark.slow
async def test_generated_conversations_keep_every_rule(tmp_path):
    totals, breached = await generated.run(36, tmp_path)
    assert not breached
    assert min(totals["feasible"], totals["unverified"], totals["with faults"]) >= 3
