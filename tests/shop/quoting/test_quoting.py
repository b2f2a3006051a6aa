import pytest

from shop.buyers import Buyer
from shop.model import quote as refusals
from shop.model.cart import Cart, CartLine, Destination
from shop.model.catalog import Product, Variant
from shop.orders.errors import QuoteRevoked
from shop.orders.reports import Report
from shop.quoting.pricing import price_cart

MEMBER = Buyer(id="member", tags=("88vip",))
ANN = Buyer(id="ann")


def cart(*lines, **more):
    """A line is a product's id, or that with a quantity and then a variant."""
    lines = [(line,) if isinstance(line, str) else line for line in lines]
    fields = ("product_id", "quantity", "variant_id")
    return Cart(lines=[CartLine(**dict(zip(fields, x, strict=False))) for x in lines], **more)


def why(quote):
    return {unused.id: unused.obstacle or unused.reason for unused in quote.unused}


async def test_the_demo_prices(services, clock):
    async def total(cart, buyer=None):
        return (await services.quoting.preview(cart, buyer, clock())).total

    assert await total(cart("SKU_88921")) == 41900
    assert await total(cart("SKU_88921"), MEMBER) == 39805
    assert await total(cart(("SKU_88921", 2)), MEMBER) == 77710
    assert await total(cart("SKU_88921", "SKU_88921"), MEMBER) == 77710
    assert await total(cart("SKU_88921", codes=["welcome 20"]), MEMBER) == 37905
    assert await total(cart("SKU_88921", codes=["WELCOME20"])) == 41900
    assert await total(cart("SKU_88921", destination=Destination(province="新疆"))) == 41900
    for buyer in (None, MEMBER):
        cards = await services.quoting.cards(["WM_06", "gone", "WM_07"], buyer, clock())
        assert {name: c.total for name, c in cards.items()} == {"WM_06": 319900, "WM_07": 339900}


async def test_options_narrow_the_variant_and_are_never_dropped(services, clock):
    async def variant(**options):
        line = CartLine(product_id="SKU_88923", options=tuple(options.items()))
        return (await services.quoting.preview(Cart(lines=[line]), None, clock())).lines[0].variant

    assert await variant(颜色="黑色") == "黑色 / M"
    assert await variant(尺码="XL") == "白色 / XL"
    with pytest.raises(refusals.OutOfStock):
        await variant(颜色="黑色", 尺码="XL")
    with pytest.raises(refusals.UnknownVariant):
        await variant(颜色="粉色")


async def test_the_token_says_nothing_of_the_buyer(services, clock):
    wanted = cart("SKU_88921", codes=["WELCOME20"])
    quote = await services.quoting.issue_now(wanted, MEMBER, clock())
    again = await services.quoting.issue_now(wanted, MEMBER, clock())
    issued = await services.orders.issued(quote.id)
    exp = int(clock().timestamp()) + 15 * 60

    assert services.signer.verify(quote.token) == {
        "id": quote.id, "total": 37905, "currency": "CNY", "exp": exp
    }  # fmt: skip
    assert again.id != quote.id
    assert quote.id in quote.checkout_url
    assert (issued.quote, issued.buyer_id, issued.codes) == (quote, "member", ("WELCOME20",))
    assert (await services.quoting.preview(wanted, MEMBER, clock())).token is None


async def test_a_presale_splits_into_deposit_and_balance(services, clock):
    quote = await services.quoting.preview(cart("SKU_88925", "SKU_88922"), None, clock())
    down, fleece = quote.lines

    assert (down.base, down.deposit, down.deposit_bonus) == (84900, 10000, 5000)
    assert (fleece.base, fleece.instant_off) == (17900, 2000)
    assert quote.total == 84900 + 17900 - 3000 - 15000
    assert quote.presale.due_now == 10000 + fleece.paid
    assert quote.presale.due_now + quote.presale.balance == quote.total


async def test_a_price_edited_to_under_its_deposit_is_still_quoted(services, clock):
    await services.shops.patch_product("SKU_88925", price=8000)
    quote = await services.quoting.preview(cart("SKU_88925"), None, clock())

    assert (quote.total, quote.presale.balance) == (8000, 0)


async def test_one_group_gives_the_cheapest_choice_not_the_biggest(open_shop):
    quote, _ = await open_shop(
        promotions="""
        - 满160减40
        - {offer: 立减30, products: coat}
        - {offer: 立减15, categories: 服装, except: {tags: NEW}}
        """
    )
    priced = await quote(cart("coat", "hat"))

    assert (priced.total, why(priced)) == (11500, {"满160减40": "beaten"})


async def test_shoppers_hear_only_of_public_offers_and_their_own_codes(open_shop):
    quote, _ = await open_shop(
        promotions="""
        - {id: soon, offer: 5折, from: 2030-01-01}
        - {id: staff, offer: 5折, buyers: staff}
        - {id: vip, offer: 9折, buyers: vip}
        - {id: far, offer: 满300减50}
        - {offer: 6折, code: SECRET}
        - {offer: 7折, code: OLD, until: 2020-01-01}
        - {offer: 8折, code: HATS, products: hat}
        """
    )
    priced = await quote(cart("coat", codes=["old", "HATS", "NOPE"]))

    assert why(priced.for_shopper()) == {
        "vip": "needs_tag",
        "far": "below_threshold",
        "OLD": "expired",
        "HATS": "out_of_scope",
        "NOPE": "unknown_code",
    }
    assert why(priced).keys() - why(priced.for_shopper()).keys() == {"soon", "staff"}


async def test_limited_codes_run_out_and_come_back(open_shop):
    quote, services = await open_shop(
        promotions="- {offer: 立减10, code: AB, per_buyer: 1, total: 2}"
    )
    wanted = cart("hat", codes=["AB"])

    assert why(await quote(wanted)) == {"AB": "sign_in"}
    await services.orders.redeem("1", (await quote(wanted, ANN)).token, "ann")
    assert why(await quote(wanted, ANN)) == {"AB": "already_used"}
    await services.orders.redeem("2", (await quote(wanted, Buyer(id="bo"))).token, "bo")
    assert why(await quote(wanted, Buyer(id="cy"))) == {"AB": "used_up"}
    await services.orders.update("1", Report(status="cancelled"))
    assert (await quote(wanted, ANN)).total == 5000


async def test_each_held_coupon_is_spent_once(open_shop):
    quote, services = await open_shop(promotions="- {id: ten, offer: 立减10, held: yes}")
    holder = await services.buyers.change("ann", coupons=["ten", "ten"])
    totals = []
    for order_id in "123":
        priced = await quote(cart("hat"), holder)
        await services.orders.redeem(order_id, priced.token, "ann")
        totals.append(priced.total)

    assert totals == [5000, 5000, 6000]
    assert (await quote(cart("hat"), Buyer(id="bo"))).total == 6000


async def test_a_sale_and_a_gift_keep_their_dates(open_shop, clock):
    quote, _ = await open_shop(
        promotions="""
        - {offer: 特价50, products: hat, from: 2027-03-11, until: 2027-03-11}
        - {offer: 满110赠袜子×2, until: 2027-03-11}
        """
    )
    seen = []
    for _ in range(3):
        priced = await quote(cart(("hat", 2)))
        seen.append((priced.total, [(gift.name, gift.quantity) for gift in priced.gifts]))
        clock.advance(days=1)

    assert seen == [(12000, [("袜子", 2)]), (10000, []), (12000, [])]


async def test_a_purchase_limit_counts_variants_and_earlier_orders(open_shop):
    quote, services = await open_shop(promotions="- {offer: 限购3件, products: coat}")
    await services.orders.redeem("1", (await quote(cart(("coat", 2)), ANN)).token, "ann")

    with pytest.raises(refusals.OverPurchaseLimit, match="only 1 more"):
        await quote(cart(("coat", 1, "S"), ("coat", 1, "L")), ANN)
    assert (await quote(cart(("coat", 3)))).total == 30000


async def test_shipping_is_in_the_total_only_when_it_is_certain(open_shop):
    quote, _ = await open_shop(
        shipping="- {to: 中国, fee: 8, free_from: 100}\n- {to: 新疆, fee: 20, free_from: 100}"
    )

    async def shipped(product, **place):
        priced = await quote(cart(product, destination=Destination(**place)))
        return priced.total, priced.shipping, priced.shipping_status

    assert await shipped("hat") == (6000, 0, "needs_destination")
    assert await shipped("hat", city="乌鲁木齐") == (8000, 2000, "included")
    assert await shipped("coat") == (10000, 0, "included")
    with pytest.raises(refusals.UnservedRegion):
        await shipped("coat", country="FR")


async def test_the_first_variant_in_stock_is_quoted(open_shop):
    quote, services = await open_shop()
    await services.shops.patch_product("coat", "S", stock=0)
    [line] = (await quote(cart("coat"))).lines

    assert (line.variant, line.paid) == ("L", 12000)


async def test_what_cannot_be_sold_is_refused_by_name(open_shop):
    quote, services = await open_shop()
    await services.quote_controls.pause(["lamp"])
    await services.shops.patch_product("hat", price=10**12, stock=100)
    for wanted, refusal in [
        (cart(), refusals.EmptyCart),
        (cart("x99"), refusals.UnknownProduct),
        (cart(("coat", 1, "XXL")), refusals.UnknownVariant),
        (cart("sample"), refusals.NoPrice),
        (cart("mug"), refusals.OutOfStock),
        (cart(("coat", 3, "S"), ("coat", 3, "S")), refusals.OutOfStock),
        (cart("lamp"), refusals.QuotingPaused),
        (cart(("hat", 100)), refusals.CartTooLarge),
    ]:
        with pytest.raises(refusal):
            await quote(wanted)


@pytest.mark.parametrize("offer", ["特价1", "官方立减90%", "定金1抵9", "1折", "送袋子"])
async def test_a_quote_is_revoked_by_any_kind_of_promotion_that_it_used(open_shop, offer):
    quote, services = await open_shop(promotions=f"- {{id: typo, offer: {offer}}}")
    issued = await quote(cart("coat"))
    await services.quote_controls.revoke(promotion_ids=["typo"])
    with pytest.raises(QuoteRevoked):
        await services.orders.redeem("A1", issued.token)


async def test_ids_with_slashes_keep_their_own_lines(open_shop):
    quote, services = await open_shop()
    for product_id, variant_id in [("a/b", "c"), ("a", "b/c"), ("a%2Fb", "c")]:
        await services.shops.put_product(Product(product_id, "Thing", (Variant(variant_id, 100),)))
    assert (await quote(cart("a/b", "a", "a%2Fb"))).total == 300


async def test_a_cart_priced_before_is_priced_with_the_floor_as_it_now_is(open_shop, clock):
    _, services = await open_shop()
    for floor in (50, 90):
        await services.shops.put_product(Product("a", "Thing", (Variant("one", 100, floor=floor),)))
        occasion = await services.quoting.context(services.shops.current, cart("a"), None, clock())
        [item] = (await price_cart(cart("a"), occasion)).items
        assert item.pick.variant.floor == floor
