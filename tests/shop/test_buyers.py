import pytest

from gateway.tools.sandbox import Shopper
from tests.support.small_shop import small_shop


@pytest.mark.parametrize(
    ("in_files", "given"), [("vip", "VIP"), ("VIP", "vip"), ("Vip", "ｖｉｐ ")]
)
async def test_a_tag_matches_in_any_case_and_width(wire, tmp_path, in_files, given):
    offer = f"- {{offer: 9折, buyers: {in_files}}}"
    services = await wire(small_shop(tmp_path / "shop", promotions=offer))
    shopper = await Shopper.arrive(services, product_id="hat", buyer_id="ann", tags=[given])
    turn = await shopper.say("多少钱")

    assert turn.quote.total == 5400
    assert "金卡会员" in turn.reply.text
    assert (await services.buyers.get("ann")).tags == (given,)
