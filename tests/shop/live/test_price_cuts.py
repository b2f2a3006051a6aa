"""Changes to the folder that wait for a confirmation, and limits that outlast a renaming."""

from itertools import count

import pytest

from shop.buyers import Buyer
from shop.live import LiveShop, NothingWaiting
from shop.model.cart import Cart, CartLine
from shop.quoting import Quoting
from tests.support.checkout import LIFETIME, Till, everything_in
from tests.support.small_shop import CATALOG, small_shop

on_sqlite = pytest.mark.parametrize("store_url", [None])
CHECKOUT = "checkout_url: https://small.example/pay/{quote_id}\n"


class Merchant:
    """Saves a folder, and buys from the shop through another worker."""

    def __init__(self, store, folder, clock):
        self.store, self.clock, self.folder = store, clock, folder
        self.till = till = Till(store, folder / "data", clock)
        self.quoting = Quoting(store, till.shops, till.ledger, till.keys, LIFETIME)
        self.shops = LiveShop(store, clock)
        self.numbers = count()

    async def save(self, promotions="[]", same_as=None, **files):
        shop = small_shop(self.folder / str(next(self.numbers)), promotions=promotions, **files)
        return (await self.shops.publish(shop, same_as=same_as)).waiting

    async def save_and_confirm(self, promotions, **files):
        await self.shops.confirm((await self.save(promotions, **files)).id)

    async def quote(self, product="lamp", codes=(), coupons=(), buyer="ann"):
        cart = Cart(lines=(CartLine(product_id=product),), codes=codes)
        return await self.quoting.issue_now(cart, Buyer(id=buyer, coupons=coupons), self.clock())

    async def price(self, product="lamp", **terms):
        return (await self.quote(product, **terms)).total

    async def buy(self, **terms):
        quote = await self.quote(**terms)
        await self.till.orders.redeem(f"order-{next(self.numbers)}", quote.token)
        return quote.total


@pytest.fixture
def merchant(store, tmp_path, clock):
    return Merchant(store, tmp_path, clock)


def cheap(waiting):
    return {cut.product_id: cut.after for cut in waiting.cuts} if waiting else {}


@on_sqlite
@pytest.mark.parametrize(
    ("offers", "cuts"),
    [
        ("- {offer: 1折, products: lamp}", {"lamp": 400}),
        ("- {offer: 满50减300, products: lamp}", {"lamp": 0}),
        ("- {offer: 8折, products: hat}\n- {offer: 立减5, code: FIVE}", {"hat": 4300}),
        ("- {offer: 8折, products: hat}\n- {offer: 9折, buyers: vip}", {"hat": 4320}),
        ("- {offer: 3折, products: lamp, from: 2099-11-11}", {"lamp": 1200}),
        ("- {offer: 立减30, products: lamp, held: yes}", {"lamp": 1000}),
        ("- {offer: 10件3折, products: lamp}", {"lamp": 1200}),
        ("- {offer: 任选3件30元, products: lamp}", {"lamp": 1000}),
        ("- {offer: 定金5抵35, products: lamp}", {"lamp": 1000}),
        ("- {name: 公式, formula: amount - 100 * count, products: lamp}", {"lamp": 100}),
        ("- {offer: 买一送三, products: lamp}", {"lamp": 1000}),
        ("- {offer: 买一送一, products: mug, get: {products: lamp}}", {"mug": 962, "lamp": 1538}),
        ("- {offer: 买一送一, products: lamp, get: {products: mug}}", {}),
        ("- {offer: 赠帽子, products: lamp}", {"lamp": 4000}),
        ("- {offer: 满2件赠帽子×2, products: lamp}", {"lamp": 4000}),
        ("- {offer: 满80赠帽子, products: lamp}", {}),
        ("- {offer: 满100赠帽子, products: hat}", {"hat": 6000}),
        ("- {offer: 赠台灯, products: hat}", {}),
        ("- {offer: 5折, except: {products: hat}}", {}),
        ("- {offer: 买一送一, products: lamp}", {}),
        ("- {offer: 1折, until: 2020-01-01}", {}),
        ("- {offer: 10件3折, products: lamp}\n- 限购2件", {}),
        ("- {offer: 6折, products: lamp}\n- {offer: 立减15, products: lamp}", {}),
        ("- {offer: 8折, products: hat, until: 2098-01-01}\n"
         "- {offer: 立减5, code: FIVE, from: 2099-01-01}", {}),
    ],
)  # fmt: skip
async def test_an_offer_waits_if_it_goes_under_half_price_or_cost(merchant, offers, cuts):
    await merchant.save()
    assert cheap(await merchant.save(offers)) == cuts


@on_sqlite
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("products: lamp", "categories: 灯具, tags: new"),
        ("buyers: staff", "name: 全员"),
        ("code: STAFF", "code: SALE"),
        ("code: STAFF", "name: 全员"),
        ("until: 2030-01-01", "until: 2031-01-01"),
        ("from: 2031-01-01", "from: 2030-01-01"),
    ],
)
async def test_a_confirmed_offer_waits_again_if_it_reaches_further(merchant, before, after):
    assert await merchant.save(f"- {{offer: 3折, {before}}}") is None, "a first publication"
    assert await merchant.save(f"- {{offer: 3折, {after}}}")
    assert await merchant.save(f"- {{offer: 35折, {before}}}") is None


@on_sqlite
async def test_a_deep_offer_for_a_few_hides_no_slip_for_everyone(merchant):
    staff = "- {offer: 1折, code: STAFF}\n"
    await merchant.save(staff)
    assert cheap(await merchant.save(staff + "- {offer: 3折, products: lamp}")) == {"lamp": 1200}


@on_sqlite
async def test_groups_that_newly_stack_wait(merchant):
    offers = "promotions: [{offer: 7折, products: lamp}, {offer: 立减10, products: lamp%s}]"
    await merchant.save(offers % "")
    assert cheap(await merchant.save("groups: {券: {}}\n" + offers % ", group: 券")) == {
        "lamp": 1800
    }
    assert await merchant.price() == 2800


@on_sqlite
async def test_a_row_waits_alone_for_its_cost_or_category(merchant):
    offers = "- {offer: 3折, categories: 清仓}"
    await merchant.save(offers)
    rows = CATALOG.replace("9,45", "9,65").replace("家居 > 灯具", "清仓").replace("S,100", "S,90")
    waiting = await merchant.save(offers, catalog=rows + "fan,风扇,家居,,,30,9,300\n")
    assert cheap(waiting) == {"hat": 6000, "lamp": 1200, "fan": 3000}
    assert (await merchant.price("lamp"), await merchant.price("coat")) == (4000, 9000)
    assert "fan" not in merchant.shops.current.products
    await merchant.shops.confirm(waiting.id)
    assert (await merchant.price("lamp"), await merchant.price("fan")) == (1200, 3000)


@on_sqlite
async def test_a_gifts_row_waits_alone_if_its_cost_makes_a_loss(merchant):
    offers = "- {offer: 满100赠台灯, products: hat}"
    await merchant.save(offers)
    rows = CATALOG.replace("S,100", "S,90")
    assert await merchant.save(offers, catalog=rows.replace("40,9,", "40,9,30")) is None
    waiting = await merchant.save(offers, catalog=CATALOG.replace("40,9,", "40,9,32"))
    assert [(cut.product_id, cut.quantity, cut.cost) for cut in waiting.cuts] == [("hat", 2, 6100)]
    assert await merchant.price("coat") == 10000


@on_sqlite
async def test_a_mandate_that_can_bargain_under_cost_waits(merchant):
    mandate = """
    version: a
    mandates:
      - {products: hat, must: {floor: %d}, opening: 12, step: 8, concessions: 3, rounds: 6}
    """
    await merchant.save(settings=CHECKOUT, mandate=mandate % 50)
    assert cheap(await merchant.save(settings=CHECKOUT, mandate=mandate % 5)) == {"hat": 3600}
    assert merchant.shops.current.mandates[0].floor == 5000


async def test_the_rest_of_a_save_goes_live_and_a_confirmation_lasts(merchant):
    await merchant.save("- {offer: 9折, products: lamp}")
    offers = "- {offer: 1折, products: lamp}\n- {offer: 立减10, products: hat}"
    rows = CATALOG.replace("台灯", "落地灯").replace("S,100", "S,90")
    waiting = await merchant.save(offers, catalog=rows)
    assert [await merchant.price(each) for each in ("lamp", "hat", "coat")] == [3600, 5000, 9000]
    assert merchant.shops.current.products["lamp"].title == "落地灯"

    stored = await everything_in(merchant.store)
    assert await merchant.save(offers, catalog=rows) == waiting
    assert await everything_in(merchant.store) == stored
    for _ in range(2):
        await LiveShop(merchant.store).confirm(waiting.id)
    assert await merchant.price() == 400
    assert await merchant.save(offers, catalog=rows.replace(",40,", ",39,")) is None


@on_sqlite
async def test_taking_a_slip_back_ends_the_wait(merchant):
    await merchant.save("- 9折")
    assert await merchant.save("- 1折", catalog=CATALOG.replace("台灯", "落地灯"))
    assert await merchant.save("- 9折") is None
    assert (merchant.shops.current.products["lamp"].title, await merchant.price()) == ("台灯", 3600)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("offer: 立减5, code: NEW20", "offer: 立减5, code: new20"),
        ("offer: 立减5, code: NEW20", "offer: 立减6, code: ＮＥＷ-20, name: 新客券"),
        ("offer: 立减5, code: NEW20", "offer: 立减5, code: NEW20, id: welcome"),
        ("offer: 立减5, name: 新客", "offer: 立减5, name: 迎新"),
        ("offer: 立减5", "offer: 减5元"),
    ],
)
async def test_a_limit_outlasts_respelling_and_renaming(merchant, before, after):
    limits, code = "per_buyer: 1, total: 2", ("NEW20",)
    await merchant.save(f"- {{{before}, {limits}}}")
    assert await merchant.buy(codes=code) == 3500
    assert await merchant.save(f"- {{{after}, {limits}}}") is None
    assert await merchant.price(codes=code) == 4000
    assert await merchant.buy(codes=code, buyer="bo") < 4000
    assert await merchant.price(codes=code, buyer="cy") == 4000


@on_sqlite
async def test_a_limit_outlasts_a_spell_out_of_the_file(merchant, clock):
    await merchant.save("- {offer: 立减5, code: NEW20, per_buyer: 1}")
    await merchant.buy(codes=("NEW20",))
    await merchant.save()
    clock.advance(days=30)
    assert await merchant.save("- {offer: 立减5, code: new-20, per_buyer: 1}") is None
    assert await merchant.price(codes=("NEW20",)) == 4000


@on_sqlite
async def test_a_held_coupon_answers_to_every_name_that_it_has_had(merchant):
    for name in ("回购券", "老客券", "感恩券"):
        assert await merchant.save(f"- {{offer: 立减5, name: {name}, held: yes}}") is None
    paid = [await merchant.buy(coupons=("回购券", "老客券")) for _ in range(3)]
    assert paid == [3500, 3500, 4000]
    assert await merchant.price(coupons=("感恩券",), buyer="bo") == 3500


@on_sqlite
async def test_a_new_offer_under_a_name_that_was_given_up_starts_at_zero(merchant):
    await merchant.save("- {offer: 立减5, name: 新客, per_buyer: 1}")
    await merchant.buy()
    offers = (
        "- {offer: 立减5, name: 迎新, per_buyer: 1}\n- {offer: 立减3, name: 新客, per_buyer: 1}"
    )
    assert await merchant.save(offers) is None
    assert await merchant.buy() == 3700
    assert await merchant.save(offers + "\n- 限购9件") is None
    assert await merchant.price() == 4000


@pytest.mark.parametrize(("answer", "price"), [({}, 4000), ({"NEW25": None}, 3400)])
async def test_the_merchant_says_whether_an_offer_is_the_old_one(merchant, answer, price):
    codes = ("NEW20", "NEW25")
    await merchant.save("- {offer: 立减5, code: NEW20, per_buyer: 1}")
    await merchant.buy(codes=codes)
    waiting = await merchant.save("- {offer: 立减6, code: NEW25, per_buyer: 1}")
    assert [(each.id, each.suggested) for each in waiting.renames] == [("NEW25", "NEW20")]
    assert await merchant.price(codes=codes, buyer="bo") == 3500
    with pytest.raises(NothingWaiting):
        await merchant.shops.confirm(waiting.id, {"NEW25": "NEW2"})
    await merchant.shops.confirm(waiting.id, answer)
    assert await merchant.price(codes=codes) == price
    assert await merchant.price(codes=codes, buyer="bo") == 3400


@on_sqlite
async def test_fresh_single_use_codes_are_not_taken_for_spent_ones(merchant):
    def batch(*codes):
        return "".join(f"- {{offer: 立减5, code: {code}, total: 1}}\n" for code in codes)

    await merchant.save(batch("A1", "A2"))
    await merchant.buy(codes=("A1",))
    assert await merchant.save(batch("A1", "A2", "A3")) is None
    await merchant.save_and_confirm(batch("A3", "B1", "B2"))
    assert [await merchant.price(codes=(code,)) for code in ("B1", "B2")] == [3500, 3500]
