from datetime import UTC, date, datetime, timedelta

import pytest

from shop.after_sales import ChangeRequest, Item, judge
from shop.orders import Order, OrderLine
from tests.support.small_shop import read_small_shop, small_shop

NOW = datetime(2027, 3, 10, 6, tzinfo=UTC)
DAY = timedelta(days=1)
POLICY = """\
after_sales:
  returns:
    days: 30
    postage: buyer
    faulty_postage: shop
    exceptions:
      - {categories: 灯具, days: 7}
      - {sale: yes, days: 0}
  cancel: {minutes: 60}
  address: {until: shipped}
  automatic: cancel, address, return
"""
SHIPPING = "- {to: 中国, fee: 0}\n- {to: 新疆, fee: 20}\n"
COATS = OrderLine(id="1", product_id="coat", title="风衣", quantity=3, paid=10000)
LAMP = OrderLine(id="2", product_id="lamp", title="台灯", paid=4000)
HAT = OrderLine(id="3", product_id="hat", title="帽子", paid=5000)
FULL_PRICE_HAT = HAT.model_copy(update={"paid": 6000})


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    sale = "promotions:\n- {id: hats, offer: 特价50元, products: [hat]}"
    folder = tmp_path_factory.mktemp("shop")
    return small_shop(folder, settings=POLICY, promotions=sale, shipping=SHIPPING)


def order(status, age=timedelta(), lines=(COATS,), **fields):
    moments = {"placed_at": NOW - age, f"{status}_at": NOW - age}
    return Order(id="A", status=status, lines=lines, **moments | fields)


def asking(kind, **fields):
    return ChangeRequest(kind=kind, order_id="A", **fields)


def moving(address="杭州市西湖区文三路1号"):
    return asking("address", address=address)


@pytest.mark.parametrize(
    ("asked", "of", "decision", "reason"),
    [
        (asking("cancel"), order("paid", timedelta(minutes=60)), "automatic", None),
        (asking("cancel"), order("paid", timedelta(minutes=61)), "refused", "too_late"),
        (asking("cancel"), order("paid", placed_at=None), "staff", None),
        (asking("cancel"), order("shipped"), "refused", "shipped"),
        (asking("cancel"), order("cancelled"), "refused", "cancelled"),
        (moving(), order("paid", 9 * DAY), "automatic", None),
        (moving("乌鲁木齐市天山区和平路1号"), order("paid"), "staff", None),
        (moving("1 Main St, Austin, TX, USA"), order("paid"), "staff", None),
        (asking("return"), order("paid"), "refused", "not_shipped"),
        (asking("return"), order("delivered", 30 * DAY), "automatic", None),
        (asking("return"), order("delivered", 31 * DAY), "refused", "past_window"),
        (asking("return"), order("shipped", 30 * DAY), "automatic", None),
        (asking("return"), order("shipped", 31 * DAY), "staff", None),
        (asking("return"), order("delivered", 8 * DAY, (COATS, LAMP)), "refused", "past_window"),
        (asking("return"), order("delivered", lines=(HAT,)), "refused", "not_returnable"),
        (asking("return"), order("delivered", lines=(FULL_PRICE_HAT,)), "automatic", None),
        (asking("return"), order("delivered", lines=(OrderLine(title="?"),)), "staff", None),
        (asking("return"), order("shipped", total=100, refunded=100), "refused", "returned"),
        (asking("return", faulty=True), order("delivered"), "staff", None),
        (asking("return", faulty=True), order("delivered", 99 * DAY), "staff", "past_window"),
        (asking("exchange"), order("delivered"), "staff", None),
    ],
)
def test_who_decides(shop, asked, of, decision, reason):
    verdict = judge(asked, of, shop, NOW)
    assert (verdict.decision, verdict.reason) == (decision, reason)


def test_a_guests_change_of_address_goes_to_staff(shop):
    assert judge(moving(), order("paid"), shop, NOW, guest=True).decision == "staff"


def test_with_no_policy_staff_decide_and_no_period_is_claimed(tmp_path):
    shop = small_shop(tmp_path)
    for kind in ("cancel", "address", "return", "exchange"):
        verdict = judge(asking(kind), order("delivered", 400 * DAY), shop, NOW)
        assert (verdict.decision, verdict.days, verdict.within) == ("staff", None, False)


def test_a_return_has_its_window_payer_and_the_refund_of_settlement(shop):
    once_returned = COATS.model_copy(update={"returned": 1, "refunded": 3333})
    delivered = order("delivered", 8 * DAY, (once_returned, LAMP), refunded=3333)
    one = judge(asking("return", items=[Item(line_id="1")]), delivered, shop, NOW)
    assert (one.refund, one.last_day, one.postage) == (3333, date(2027, 4, 1), "buyer")
    rest = asking("return", items=[Item(line_id="1", quantity=9)], faulty=True)
    assert (rest.refund(delivered), judge(rest, delivered, shop, NOW).postage) == (6667, "shop")
    assert judge(asking("return"), delivered, shop, NOW).titles == ("台灯",)
    assert rest.refund(delivered.model_copy(update={"refunded": 5000})) is None


@pytest.mark.parametrize(
    ("written", "problem"),
    [
        ("{returns: {days: a month}}", "after_sales.returns.days: expected one whole number"),
        ("{returns: {days: 7, exceptions: [{days: 0}]}}", "name the goods"),
        ("{automatic: [cancel]}", "only if `cancel` states its limits"),
        ("{returns: {days: 7, exceptions: [{tags: x, days: 0}]}}", "no product has the tag 'x'"),
    ],
)
def test_a_wrong_policy_is_reported_with_its_line(tmp_path, written, problem):
    reading = read_small_shop(tmp_path, settings=f"after_sales: {written}\n")
    found = [each for each in reading.errors + reading.warnings if problem in each.message]
    assert [(each.file, each.line) for each in found] == [("shop.yaml", 5)]
