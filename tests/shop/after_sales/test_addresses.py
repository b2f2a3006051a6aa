import pytest

from shop.after_sales.addresses import split_address
from shop.model.shipping import ShippingTable


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("浙江省杭州市西湖区文三路88号", "||西湖区文三路88号|杭州|浙江||CN"),
        (
            "张三，13812345678，上海市浦东新区世纪大道1号 2栋301",
            "张三|13812345678|浦东新区世纪大道1号 2栋301|上海|上海||CN",
        ),
        (
            "成都市武侯区科华路9号 收件人：李四 电话：139 0000 1111",
            "李四|139 0000 1111|武侯区科华路9号|成都|四川||CN",
        ),
        ("12 Oak St, Apt 4, Austin, TX 78701", "||12 Oak St, Apt 4|Austin|TX|78701|US"),
        ("Ann Lee, 5 Elm Rd, Portland OR 97201, USA", "Ann Lee||5 Elm Rd|Portland|OR|97201|US"),
        ("1 Broadway, New York, NY 10004", "||1 Broadway|New York|NY|10004|US"),
        ("Flat 2, 10 High Street, Leeds LS1 4AB, UK", "||Flat 2, 10 High Street|Leeds||LS1 4AB|GB"),
        ("Hauptstraße 5, 10115 Berlin, Germany", "||Hauptstraße 5|Berlin||10115|DE"),
        ("A1002", None),
        ("文三路88号", None),
        ("12 Oak St", None),
        ("12 Oak St, Austin, TX 78701, and leave it by the door", None),
    ],
)
def test_an_address_is_split_whole_or_not_at_all(text, fields):
    address = split_address(text, ShippingTable())
    assert (address and "|".join(address.model_dump().values())) == fields
