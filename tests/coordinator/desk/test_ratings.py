from datetime import timedelta

from coordinator.privacy.personal_data import erase, export
from gateway.http.chat import VisitorContext
from tests.support.visitors import visitor


async def test_a_thumb_reaches_the_desk_once_and_goes_with_its_buyer(wire, store_url, clock):
    services = await wire(redis_url=store_url)
    chat = await services.chat.open(VisitorContext(product_id="SKU_88921"), "ann")
    shopper, path = visitor(services, token=chat.token), f"/v1/conversations/{chat.id}"
    turn = await shopper.post(f"{path}/messages", json={"message_id": "m", "text": "防水吗"})
    reply = turn.json()["reply"]

    async def rate(rating, reply_id=reply["id"]):
        return await shopper.post(f"{path}/ratings", json={"reply_id": reply_id, "rating": rating})

    async def summary():
        await services.background.drain()
        return await services.desk.ratings.summary(clock() - timedelta(days=1))

    for rating, counts in (("up", (1, 0)), (None, (0, 0)), ("down", (0, 1)), ("down", (0, 1))):
        (await rate(rating)).raise_for_status()
        seen = await summary()
        assert (seen.up, seen.down) == counts
    counted = services.metrics.registry.get_sample_value
    assert counted("zhanggui_ratings_total", {"rating": "down"}) == 1
    assert [(each.question, each.answer) for each in seen.disliked] == [("防水吗", reply["text"])]
    assert [(await rate("up", line)).status_code for line in (1, 3)] == [404, 404]

    assert (await export(services.personal_data, "ann"))["ratings"] == {chat.id: {2: "down"}}
    await erase(services.personal_data, "ann")
    assert (await summary()).down == 0
