"""Free shipping, gifts from the catalogue, and "buy X, get Y", from the file to the order."""

import pytest

from shop.model.cart import Destination
from shop.orders.errors import OutOfStock
from shop.orders.reports import Report
from shop.quoting.preview import PricePreview
from tests.shop.quoting.test_quoting import ANN, cart, why
from tests.support.small_shop import read_small_shop, small_shop

SHIPPING = "- {fee: 8}\n- {to: 新疆, fee: 20}\n- {to: 西藏, served: no}"
HOME = Destination(province="浙江")


async def test_free_shipping_waives_the_fee_from_its_threshold(open_shop):
    quote, _ = await open_shop(promotions="- 满99包邮", shipping=SHIPPING)

    short = await quote(cart("hat", destination=HOME))
    free = await quote(cart("coat", destination=HOME))
    anywhere = await quote(cart("coat"))

    assert (short.total, short.free_shipping, short.unused[0].short_by) == (6800, None, 3900)
    assert (free.total, free.shipping, free.free_shipping.waived) == (10000, 0, 800)
    assert (anywhere.total, anywhere.shipping_status) == (10000, "included")


async def test_a_shipping_code_is_spent_by_an_order_and_stacks_with_a_coupon(open_shop):
    quote, services = await open_shop(
        promotions="""
        - {offer: free shipping with code SHIP, per_buyer: 1}
        - {offer: 立减5, code: FIVE}
        """,
        shipping=SHIPPING,
    )
    wanted = cart("hat", codes=["ship", "five"], destination=HOME)
    assert (await quote(cart("hat", destination=HOME), ANN)).total == 6800

    order = await services.orders.redeem("A1", (await quote(wanted, ANN)).token)
    again = await quote(wanted, ANN)
    assert (order.total, order.shipping) == (5500, 0)
    assert (again.total, why(again)) == (6300, {"SHIP": "already_used"})

    await services.orders.update("A1", Report(status="paid"))
    returned = Report(status="delivered", returned=[{"product_id": "hat", "quantity": 1}])
    assert (await services.orders.update("A1", returned)).refunded == 5500


@pytest.mark.parametrize(
    "files",
    [
        {"shipping": "{fee: 8, free_from: 50}", "more": ""},
        {"shipping": "{fee: 8}", "more": "- 满50包邮"},
    ],
)
async def test_a_limited_shipping_code_is_kept_where_shipping_is_free_anyway(open_shop, files):
    promotions = "- {offer: 包邮, code: SHIP, total: 1}\n" + files["more"]
    quote, _ = await open_shop(promotions=promotions, shipping=files["shipping"])

    priced = await quote(cart("hat", codes=["SHIP"]))
    assert (priced.total, why(priced)) == (6000, {"SHIP": "beaten"})


async def test_excepted_goods_never_ship_free(open_shop):
    promotions = "- {offer: 包邮, except: {products: [lamp]}}"
    quote, _ = await open_shop(promotions=promotions, shipping="{fee: 8}")

    assert [(await quote(cart(*goods))).shipping for goods in (["hat"], ["hat", "lamp"])] == [
        0,
        800,
    ]


async def test_a_gift_is_promised_only_while_the_catalogue_has_it(open_shop):
    quote, services = await open_shop(promotions="[满50赠杯子, 满50赠台灯2个, 满50赠贴纸]")

    async def gifts(*lines):
        return [gift.name for gift in (await quote(cart(*lines))).gifts]

    assert await gifts("hat") == ["台灯2个", "贴纸"]
    assert why(await quote(cart("hat"))) == {"满50赠杯子": "used_up"}
    assert await gifts(("lamp", 7)) == ["台灯2个", "贴纸"]
    assert await gifts(("lamp", 8)) == ["贴纸"]
    await services.orders.redeem("A1", (await quote(cart(("lamp", 8)))).token)
    assert await gifts("hat") == ["贴纸"]


async def test_the_last_gift_goes_to_one_order_and_comes_back_with_it(open_shop):
    catalog = (
        "id,title,color,sku,price,stock\nhat,帽子,,,60,9\nbag,帆布袋,红,R1,20,1\nbag,,蓝,B1,20,1"
    )
    offers = "[满50赠帆布袋, 满100赠B1, 满150赠帆布袋]"
    quote, services = await open_shop(promotions=offers, catalog=catalog)

    async def given(hats):
        return [gift.item.variant_id for gift in (await quote(cart(("hat", hats)))).gifts]

    red, blue = await given(2)
    assert why(await quote(cart(("hat", 3)))) == {"满150赠帆布袋": "used_up"}
    first, second = await quote(cart("hat")), await quote(cart("hat"))
    await services.orders.redeem("A1", first.token)
    with pytest.raises(OutOfStock):
        await services.orders.redeem("A2", second.token)
    assert await given(2) == [blue]
    await services.orders.redeem("A2", (await quote(cart("hat"))).token)
    assert await given(2) == []
    await services.orders.update("A1", Report(status="cancelled"))
    assert await given(2) == [red]


@pytest.mark.parametrize(
    "offer",
    [
        "买风衣，帽子半价",
        "'Buy a coat, get a hat 50% off'",
        "{offer: buy 1 get 1 50% off, products: [coat], get: {products: [hat]}}",
        "{offer: '买外套，配件5折', products: [coat], get: {products: [hat]}}",
    ],
)
async def test_each_x_earns_a_discount_on_one_y(open_shop, offer):
    quote, _ = await open_shop(promotions=f"- {offer}")

    async def saved(*lines):
        return sum(each.discount for each in (await quote(cart(*lines))).applied)

    assert await saved("coat", "hat") == await saved("coat", ("hat", 3), "lamp") == 3000
    assert await saved(("coat", 2), ("hat", 3)) == 6000
    assert await saved(("coat", 2)) == await saved(("hat", 2)) == await saved("coat", "lamp") == 0


async def test_a_unit_that_is_rewarded_earns_nothing(open_shop):
    quote, _ = await open_shop(promotions="- 买服装送帽子")

    totals = [(await quote(cart(("hat", count)))).total for count in (1, 2, 3, 4)]
    assert totals == [6000, 6000, 12000, 12000]


@pytest.mark.parametrize(
    ("offer", "cause"),
    [
        ("买风衣送围巾", "`get`"),
        ("{offer: 买风衣送帽子, products: [lamp]}", "names other goods"),
        ("{offer: 买风衣送帽子限会员, get: {products: [hat]}}", "not exactly the name"),
        ("{offer: 8折, get: {products: [hat]}}", "`get` is only for"),
        ("{offer: 10% off with code AAA, code: BBB}", "`code` has another"),
    ],
)
def test_a_wording_and_its_settings_must_agree(tmp_path, offer, cause):
    reading = read_small_shop(tmp_path, promotions=f"- {offer}")

    assert cause in str([*reading.errors, *reading.warnings])
    assert not (reading.shop and reading.shop.promotions.offers)


def test_check_reads_them_back(tmp_path, clock):
    shop = small_shop(tmp_path, promotions="[满99包邮 优惠码SHIP, 买风衣加10元换购帽子, 赠杯子]")

    shipping, pair, gift = PricePreview(shop, clock()).promotions()
    assert "free shipping for an order from ¥99" in shipping
    assert "with the code SHIP" in shipping
    assert "for every 1 bought, 1 more at ¥10" in pair
    assert "earned by coat, given on hat" in pair
    assert "taken from the stock of mug" in gift


async def test_an_amount_off_each_item_starts_at_its_minimum_count(open_shop):
    quote, services = await open_shop(promotions="- 3件起每件便宜4元")

    totals = [(await quote(cart(*["hat"] * count))).total for count in (2, 3, 4)]

    assert totals == [2 * 6000, 3 * 5600, 4 * 5600]
    assert not services.shops.current.promotions.offers[0].unnamed  # so shoppers read its wording
