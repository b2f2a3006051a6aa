from coordinator.desk.suggestion import suggest


async def test_a_reply_suggested_to_staff_spends_no_round(talk, services):
    shopper = await talk(product_id="SKU_88921", buyer_id="b")
    await services.desk.handoffs.set_owner(shopper.conversation_id, "staff", "mei")
    await shopper.say("便宜点吧")
    assert "¥419.00" in await suggest(services.turns, shopper.conversation_id)
    assert not await services.talks.export("b")
