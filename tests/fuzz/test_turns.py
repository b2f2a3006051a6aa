"""Whole conversations of odd messages: every one is answered, and no agent raises."""

import asyncio

from hypothesis import given
from hypothesis import strategies as st

from gateway.tools.sandbox import Shopper
from shop.model.cart import Cart, CartLine
from shop.orders import Report
from tests.fuzz.effort import on_this_loop, tries
from tests.fuzz.texts import damaged, messages

# Each of these starts or carries on a matter that takes several turns.
STEERS = [
    *(
        "多少钱",
        "来2件M码",
        "450卖不卖",
        "再便宜20",
        "买20件每件400",
        "7天后发货也行",
        "好的",
        "不要了",
    ),
    *(
        "推荐一台3000以内的洗衣机",
        "10公斤以上，50分贝以下",
        "3月15号前送到成都",
        "第2个",
        "就要这个",
    ),
    *(
        "订单 o1 申请价保",
        "快递晚了3天要赔偿",
        "确认",
        "上次买的那个",
        "身高175体重70",
        "凑单到600",
    ),
    *(
        "a washer under 3000 by next friday",
        "I'll pay 420 for 2",
        "下单",
        "发到新疆",
        "用 WELCOME20",
    ),
]
TAP = st.integers(0, 5)  # one of the last reply's quick replies
conversations = st.lists(st.one_of(messages, damaged(STEERS), damaged(STEERS), TAP), min_size=3)


async def test_no_sequence_of_messages_breaks_an_agent(wire, demo_shop, clock):
    services = await wire()
    cart = Cart(lines=(CartLine(product_id="SKU_88921"),))
    buyer = await services.buyers.change("b1", tags=["88vip"])
    quote = await services.quoting.issue_now(cart, buyer, clock())
    await services.orders.redeem("o1", quote.token, "b1")
    await services.orders.update("o1", Report(status="shipped", carrier="青鸟快递", tracking="1"))

    async def converse(said, **arrival):
        shopper, taps = await Shopper.arrive(services, **arrival), ()
        for each in said:
            text = each if isinstance(each, str) else (*taps, "好")[each % (len(taps) + 1)]
            turn = await shopper.say(text)
            if turn.owner == "staff":
                await services.desk.handoffs.set_owner(shopper.conversation_id, "ai", "mei")
            assert turn.reply.text
            taps = turn.quick_replies
        return await services.conversations.audits(shopper.conversation_id)

    @tries(30)
    @given(
        conversations,
        st.sampled_from([None, "SKU_88921", "gone", *demo_shop.products]),
        st.sampled_from([None, "b1"]),
    )
    def attempt(said, product_id, buyer_id):
        audits = run(converse(said, product_id=product_id, buyer_id=buyer_id))
        assert "agent_error" not in [audit.fallback for audit in audits]

    run = on_this_loop()
    await asyncio.to_thread(attempt)
