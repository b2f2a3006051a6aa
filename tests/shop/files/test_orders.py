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
        ("未发货，退款成功", "cancelled"),
        ("已发货，退款关闭", "shipped"),
        ("(锁定)等待出库", "paid"),
        ("已付定金，待付尾款", "pending"),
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


def summary(order):
    lines = [(line.product_id, line.paid, line.returned) for line in order.lines]
    return order.id, order.status, order.total, order.refunded, lines


def test_taobaos_sub_orders_each_have_their_own_amount_status_and_refund(read):
    reading = read(
        orders_csv="子订单编号,主订单编号,商品标题,商品价格,购买数量,商家编码,买家应付货款,买家实付金额,"
        "订单状态,退款状态,退款金额,商品ID\n"
        '="11",="1",衬衫女,100,2,S-1,180,180,交易成功,没有申请退款,无退款申请,7001\n'
        '="12",="1",卫衣女,200,1,S-2,190,0,交易关闭,退款成功,190,7002\n'
        '="21",="2",衬衫女,100,1,S-1,90,90,交易成功,退款关闭,90,7001\n'
        '="22",="2",卫衣女,200,1,S-2,90,90,卖家已发货，等待买家确认,没有申请退款,无退款申请,7002\n'
        '="22",="2",卫衣女,200,1,S-2,90,90,卖家已发货，等待买家确认,没有申请退款,无退款申请,7002\n'
        '="31",="3",衬衫女,100,1,S-1,100,70,交易成功,退款成功,30,7001\n'
        '="41",="4",衬衫女,100,1,S-1,100,0,交易关闭,没有申请退款,无退款申请,7001\n'
    )
    assert list(map(summary, reading.orders)) == [
        ("1", "delivered", 37000, 19000, [("A1", 18000, 0), ("B2", 19000, 1)]),
        ("2", "shipped", 18000, 0, [("A1", 9000, 0), ("B2", 9000, 0)]),
        ("3", "delivered", 10000, 3000, [("A1", 10000, 0)]),
        ("4", "cancelled", 10000, 0, [("A1", 10000, 0)]),
    ]


def test_jd_repeats_the_whole_orders_amounts_on_each_item(read):
    reading = read(
        orders_csv="订单号,商品ID,商品名称,订购数量,京东价,订单金额,余额支付,应付金额,运费金额,订单状态,"
        "下单帐号,商家SKUID,付款确认时间\n"
        "1\t,9001,衬衫女,1,100,300,6,300,6,等待确认收货,jd_a,S-1,2030-03-01 08:00:00\n"
        "1\t,9002,卫衣女,1,200,300,6,300,6,等待确认收货,jd_a,S-2,2030-03-01 08:00:00\n"
        "2\t,9001,衬衫女,1,100,300,0,270,0,完成,jd_b,S-1,2030-03-01 08:00:00\n"
        "2\t,9002,卫衣女,1,200,300,0,270,0,完成,jd_b,S-2,2030-03-01 08:00:00\n"
        "3\t,9001,衬衫女,1,100,100,0,100,0,(删除)等待出库,jd_b,S-1,0000-00-00 00:00:00\n"
    )
    assert list(map(summary, reading.orders)) == [
        ("1", "shipped", 30600, 0, [("A1", 10000, 0), ("B2", 20000, 0)]),
        ("2", "delivered", 27000, 0, [("A1", None, 0), ("B2", None, 0)]),
        ("3", "cancelled", 10000, 0, [("A1", 10000, 0)]),
    ]


def test_pinduoduo_tells_of_a_refund_without_its_amount(read):
    reading = read(
        catalog_csv="商品ID,商品名称,颜色,尺码,价格\nA1,衬衫,白色,M,100\nA1,衬衫,白色,XL,100\n",
        orders_csv="商品,订单号,订单状态,邮费(元),用户实付金额(元),商品数量(件),发货时间,商品id,商品规格,"
        "商家编码-商品维度,售后状态\n"
        '衬衫女,300301-1,已发货，待收货,0.00\t,95.00\t,1\t,\t,8001\t,"白色,XL",A1,无售后或售后取消\n'
        '衬衫女,300301-2,已收货，退款成功,0.00\t,95.00\t,1\t,\t,8001\t,"白色,M",A1,退款成功\n'
        "衬衫女,300301-3,已收货,0.00\t,95.00\t,1\t,\t,8001\t,白色,A1,部分退款成功\n",
    )
    assert list(map(summary, reading.orders)) == [
        ("300301-1", "shipped", 9500, 0, [("A1", 9500, 0)]),
        ("300301-2", "cancelled", 9500, 9500, [("A1", 9500, 1)]),
        ("300301-3", "delivered", 9500, None, [("A1", 9500, 0)]),
    ]
    medium, large = reading.shop.products["A1"].variants
    assert [order.lines[0].variant_id for order in reading.orders] == [large.id, medium.id, None]


def test_douyin_shares_out_shipping_and_gives_the_parcel_in_one_cell(read):
    [order] = read(
        orders_csv="主订单编号,子订单编号,选购商品,商品数量,商家编码,商品单价,订单应付金额,运费,订单状态,"
        "售后状态,订单提交时间,快递信息\n"
        '\t"61",\t611,衬衫女,1,S-1,100,93,3,已关闭,同意退款，退款成功,2030-03-01 08:00:00,-\n'
        "'61,'612,卫衣女,1,S-2,200,183,3,已发货,-,2030-03-01 08:00:00,"
        '"YT7700123-圆通速递,卫衣女-8002,1;"\n'
    ).orders
    lines = [("A1", 9000, 1), ("B2", 18000, 0)]
    assert summary(order) == ("61", "shipped", 27600, 9000, lines)
    assert (order.shipping, order.carrier, order.tracking) == (600, "圆通速递", "YT7700123")


def test_an_orders_total_beside_its_sub_orders_or_above_its_items_counts_once(read):
    reading = read(
        orders_csv="订单号,子订单号,状态,商品ID,单价,实付金额\n"
        "1,11,已完成,A1,100,300\n1,12,已完成,B2,200,300\n2,21,已完成,A1,100,300\n,22,,B2,200,\n"
    )
    lines = [("A1", 10000, 0), ("B2", 20000, 0)]
    assert list(map(summary, reading.orders)) == [(n, "delivered", 30000, 0, lines) for n in "12"]


@pytest.mark.parametrize(
    ("column", "written", "status"),
    [
        ("售后状态", "退货退款成功", "cancelled"),
        ("退款状态", "已全额退款", "cancelled"),
        ("Refund status", "Fully refunded", "cancelled"),
        ("Payment status", "refunded", "cancelled"),
        ("退款金额", "100", "cancelled"),
        ("售后状态", "售后关闭", "delivered"),
        ("退款状态", "买家已经退货，等待卖家确认收货", "delivered"),
        ("售后状态", "换货成功", "delivered"),
        ("Refund status", "not refunded", "delivered"),
    ],
)
def test_a_refunded_order_is_never_delivered(read, column, written, status):
    sheet = f"订单号,订单状态,实付金额,商品ID,{column}\n1,已签收,100,A1,{written}\n1,,,B2,\n"
    assert read(orders_csv=sheet).orders[0].status == status
