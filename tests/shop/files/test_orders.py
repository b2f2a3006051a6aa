from datetime import UTC, datetime

import pytest

from shop.orders.order import OrderLine


def test_a_report_with_no_status_and_no_buyer(read):
    reading = read(
        orders_csv="订单编号,总金额,买家实际支付金额,收货地址 ,订单付款时间 ,退款金额\n"
        "7,88.5,0.0,某省,,0.0\n"
        "8,30.0,30.0,某省,2030-03-01 08:00:00,0.0\n"
        "9,50.0,40.0,某省,2030-03-01 08:00:00,10.0\n"
        "10,50.0,0.0,某省,2030-03-01 08:00:00,50.0\n"
    )
    assert [(o.id, o.status, o.total, o.refunded, o.buyer_id) for o in reading.orders] == [
        ("7", "pending", 8850, 0, None),
        ("8", "paid", 3000, 0, None),
        ("9", "paid", 5000, 1000, None),
        ("10", "cancelled", 5000, 5000, None),
    ]
    assert reading.orders[1].paid_at == datetime(2030, 3, 1, tzinfo=UTC)
    assert "for 4 orders, so no shopper can be shown them" in reading.warnings[0].message


def test_a_taobao_export(read):
    [order] = read(
        orders_csv="订单号,买家会员名,实付金额,运费,订单状态,物流单号,物流公司,商家编码,数量\n"
        '="2900000000000000001",小满,188,8,卖家已发货，等待买家确认,No:7700,中通,S-1,2\n'
    ).orders
    assert (order.id, order.buyer_id, order.status) == ("2900000000000000001", "小满", "shipped")
    assert (order.carrier, order.tracking) == ("中通", "7700")
    assert order.lines == (
        OrderLine(
            product_id="A1", variant_id="default", sku="S-1", title="衬衫", quantity=2, paid=18000
        ),
    )


def test_rows_with_one_number_are_one_order_and_no_lines_share_is_guessed(read):
    [order] = read(
        orders_csv="Name,Financial Status,Fulfillment Status,Total,Lineitem name,Lineitem sku\n"
        "#1001,paid,unfulfilled,290,Shirt,S-1\n#1001,,,,Gift wrap,\n"
    ).orders
    assert (order.id, order.status, order.total) == ("1001", "paid", 29000)
    assert [(line.product_id, line.paid) for line in order.lines] == [("A1", None), ("", None)]


@pytest.mark.parametrize(
    ("written", "status"),
    [
        ("等待买家付款", "pending"),
        ("Unpaid", "pending"),
        ("买家已付款，等待卖家发货", "paid"),
        ("partially_refunded", "paid"),
        ("交易成功", "delivered"),
        ("交易關閉", "cancelled"),
        ("wc-refunded", "cancelled"),
    ],
)
def test_statuses(read, written, status):
    assert read(orders_csv=f"订单号,订单状态\n1,{written}").orders[0].status == status


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        ("订单号,状态\n2.9E+18,已发货", "cell A2 (订单号): a spreadsheet shortened"),
        ("订单号,状态\n1,处理一下", "is none of pending"),
        ("订单号,总金额\n1,5", "no column called status"),
        ("订单号,状态,买家\n1,已发货,甲\n1,已发货,乙", "row 2 gives 1 another buyer"),
        ("Order,Status,Currency\n1,paid,EUR", "the shop sells in CNY"),
    ],
)
def test_refusals(refusal, orders, message):
    assert message in refusal(orders_csv=orders)


def test_a_marketplaces_own_headers_statuses_and_dashes(read):
    reading = read(
        orders_csv="订单ID,用户ID,订单状态,售后状态,商品ID,商品数量(件),单价,用户实付金额(元),退款金额,发货时间\n"
        "1,u,处理中,-,A1,2,100,200,-,-\n"
        "2,u,已送达,无售后或售后取消,A1,2,100,150,-,-\n"
        "3,u,已送达,退款成功,A1,1,100,100,-,-\n"
        "4,u,已送达,退款成功,A1,1,100,100,20,-\n"
    )
    assert [(order.status, order.lines[0].paid) for order in reading.orders] == [
        ("paid", 20000),
        ("delivered", None),
        ("cancelled", 10000),
        ("delivered", 10000),
    ]
