from prometheus_client.parser import text_string_to_metric_families

from coordinator.metrics import MAX_SERIES, Metrics, store_readings
from gateway.tools.sandbox import Shopper
from shop.orders import Report
from tests.stand_ins.model import refuses


def value(metrics, name, **labels):
    return metrics.registry.get_sample_value(f"zhanggui_{name}", labels)


async def test_a_repeated_message_and_a_reused_quote_count_once(services, talk):
    shopper = await talk(product_id="SKU_88921")
    for message_id in ("a", "a", "b"):
        await shopper.say("多少钱", message_id)
    metrics = services.metrics
    assert value(metrics, "turns_total", intent="price", source="template", traffic="real") == 2
    assert value(metrics, "quotes_total", via="chat", traffic="real") == 1
    assert value(metrics, "agent_seconds_count", agent="pricing") == 1


async def test_an_order_placed_elsewhere_is_created_and_paid(services):
    for _ in range(2):
        await services.orders.update("A", Report(status="paid", buyer_id="u"))
    await services.background.drain()
    events = ("created", "paid", "cancelled")
    counts = [value(services.metrics, "orders_total", event=e, traffic="real") for e in events]
    assert counts == [1, 1, 0]


async def test_an_open_breaker_shows_until_when(wire_with_model, model_server, clock):
    services = await wire_with_model()
    model_server.answer = refuses(429, "60")
    await (await Shopper.arrive(services, product_id="SKU_88921")).say("多少钱")
    assert value(services.metrics, "model_breaker_open_until_seconds") == clock().timestamp() + 60
    assert value(services.metrics, "fallbacks_total", cause="throttled") == 1


def test_labels_are_bounded_and_a_scrape_outlives_the_store(clock):
    metrics = Metrics()
    for number in range(MAX_SERIES + 50):
        metrics.shadow_called(str(number), 0)
    assert value(metrics, "model_calls_total", purpose="other", outcome="other") == 50
    text = metrics.exposition(store_readings(None, clock())).decode()
    families = {family.name: family for family in text_string_to_metric_families(text)}
    assert families["zhanggui_store_up"].samples[0].value == 0
