"""A claim owes what its buyer could really get, and is looked at afresh before money leaves."""

import pytest

from claims.coupons import coupons_of
from settlement import Tier
from shop.model.promotions import Discount, Offer, PurchaseLimitRule, Scope
from shop.promotions import Promotions
from tests.claims.mocks import JACKET, last_line, owed, payouts, with_rules
from tests.support.small_shop import small_shop

ELIGIBLE = "/v1/desk/claims/eligible"
ONLY_JACKET = Scope(products=(JACKET,))


def with_offers(shop, *added, without=None):
    offers = [each for each in shop.promotions.offers if not without or each.code != without]
    used = {each.group for each in (*offers, *added)}
    groups = tuple(group for group in shop.promotions.groups if group.id in used)
    promotions = Promotions(groups=groups, offers=(*offers, *added))
    return shop.model_copy(update={"promotions": promotions})


def twenty_off(**terms):
    rule = Discount(kind="off", tiers=(Tier.model_validate({"from": 0, "value": 2000}),))
    return Offer(id="later", name="later", rule=rule, group="单品活动", scope=ONLY_JACKET, **terms)


async def amounts(merchant):
    return [each["amount"] for each in await merchant.call("GET", ELIGIBLE)]


async def restock(merchant, shop, stock):
    variants = shop.products[JACKET].variants
    items = [{"product_id": JACKET, "variant_id": each.id, "stock": stock} for each in variants]
    (await merchant.api.put("/v1/stock", json={"items": items})).raise_for_status()


async def test_an_order_without_amounts_goes_to_staff(open_shop, tmp_path):
    shop = small_shop(tmp_path, settings="price_protection_days: 7\n")
    merchant = await open_shop(shop)
    lines = [{"product_id": next(iter(shop.products))}]
    await merchant.report("TB2027", status="paid", buyer_id="ann", lines=lines)
    for asked, told in (("价保", "无法判断"), ("price protection", "cannot tell")):
        assert told in (await (await merchant.shopper()).say(asked)).reply.text
    [claim] = await merchant.call("GET", "/v1/desk/claims")
    assert (claim["awaits"], claim["gap"]) == ("staff", "order_incomplete")


@pytest.mark.parametrize(("mended", "left"), [(49900, 0), (43900, 5700)])
async def test_a_revoked_price_gives_way_to_todays(merchant, server, mended, left):
    await merchant.sell()
    await merchant.cut(34900)
    shopper = await merchant.shopper()
    await shopper.say("价保")
    claim = (await shopper.say("确认")).claim
    await merchant.cut(mended)
    await merchant.call("POST", "/v1/shop/revoke", product_ids=[JACKET])
    stale = await merchant.tries(claim, "approve", action="pay", amount=claim["amount"])
    assert (stale.status_code, payouts(server)) == (409, [])
    now = await merchant.get(claim)
    assert now["review"] == {"reason": "revoked", "claimed": claim["amount"], "today": left}
    assert (now["amount"], now["awaits"]) == (left, "approval" if left else None)
    assert (await last_line(merchant, shopper))["claim"]["amount"] == left


async def test_the_desk_lists_a_planned_claim_afresh(open_shop, demo_shop, store_url):
    merchant = await open_shop(with_rules(demo_shop, stage="shadow"), redis_url=store_url)
    await merchant.sell()
    await merchant.cut()
    await (await merchant.shopper()).say("价保")
    await merchant.cut(49900)
    [claim] = await merchant.call("GET", "/v1/desk/claims")
    assert (claim["amount"], claim["in_doubt"]) == (5700, True)
    await merchant.call("POST", "/v1/shop/revoke", product_ids=[JACKET])
    assert (await merchant.call("GET", "/v1/desk/claims"))[0]["amount"] == 0


async def test_a_raised_price_stops_a_payout_until_staff_have_seen_it(open_shop, server, clock):
    merchant = await open_shop(payout_url=None)
    await merchant.sell()
    await merchant.cut()
    claim = await merchant.approve(await merchant.claimed())
    await merchant.cut(45900)
    clock.advance(minutes=5)
    merchant = await open_shop()
    assert ((await merchant.get(claim))["awaits"], payouts(server)) == ("approval", [])
    await merchant.tries(claim, "approve", action="pay", amount=5700)
    assert payouts(server) == []
    await merchant.decide(claim, "approve", action="pay", amount=5700, amount_today=3800)
    assert [payout["amount"] for payout in payouts(server)] == [5700]


async def test_staff_may_take_todays_price_and_a_refusal_bars_no_later_drop(owing):
    claim = await owing.claimed()
    await owing.cut(45900)
    await owing.get(claim)
    assert (await owing.decide(claim, "retry"))["amount"] == 3800
    await owing.decide(claim, "refuse", clause="标价错误")
    await owing.cut(47900)
    assert await amounts(owing) == [1900]


async def test_a_claim_outlives_its_sale_and_the_stock(open_shop, demo_shop, server, clock):
    await (await open_shop()).sell()
    ends = clock().replace(year=clock().year + 1)
    merchant = await open_shop(with_offers(demo_shop, twenty_off(ends_at=ends)))
    claim = await merchant.claimed()
    await restock(merchant, demo_shop, 0)
    clock.advance(days=400)
    assert (await merchant.approve(claim))["review"]["reason"] == "ended"
    assert [payout["amount"] for payout in payouts(server)] == [1900]


async def test_only_units_in_stock_and_within_the_limit_are_owed(merchant, open_shop, demo_shop):
    await merchant.sell(lines={JACKET: 2})
    await merchant.cut()
    for stock, expected in ((0, []), (1, [3325]), (2, [6650])):
        await restock(merchant, demo_shop, stock)
        assert await amounts(merchant) == expected
    limit = Offer(id="one", name="one", rule=PurchaseLimitRule(units=1))
    assert await amounts(await open_shop(with_offers(demo_shop, limit))) == [3325]


async def test_a_limited_offer_is_not_owed_past_its_limit(merchant, open_shop, demo_shop):
    await merchant.sell()
    await merchant.sell("A1002")
    assert await amounts(await open_shop(with_offers(demo_shop, twenty_off(total=1)))) == []
    merchant = await open_shop(with_offers(demo_shop, twenty_off(per_buyer=1)))
    assert [await owed(merchant, text=f"订单{n}申请价保") for n in ("A1001", "A1002")] == [1900, 0]


async def test_a_used_coupon_counts_after_it_is_deleted(merchant, open_shop, demo_shop):
    order = await merchant.sell(codes=["WELCOME20"])
    without = with_offers(demo_shop, without="WELCOME20")
    merchant = await open_shop(without)
    await merchant.cut()
    assert await owed(merchant) == 5700
    assert coupons_of(await merchant.services.orders.get(order["id"]), without.promotions) is None
