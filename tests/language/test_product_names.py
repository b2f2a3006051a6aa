import pytest

from language.product_names import short_name_of
from shop.model.catalog import Product


@pytest.mark.parametrize(
    ("title", "category", "name"),
    [
        ("轻量防水冲锋衣", "外套", "轻量防水冲锋衣"),
        ("Trail Jacket - Matte Black", "", "Trail Jacket - Matte Black"),
        ("【买一送一】纯棉毛巾", "", "纯棉毛巾"),
        ("【特价】", "", "【特价】"),
        (
            "青禾（Qinghe）【限时立减】10公斤滚筒洗衣机全自动家用大容量除菌 以旧换新 XQG100-B7(S)",
            "洗衣机",
            "青禾 10公斤洗衣机 XQG100-B7",
        ),
        (
            "青禾（Qinghe）【静眠K3 Pro】1.5匹空调挂机 新一级能效 变频冷暖 国家补贴20%",
            "空调",
            "青禾 K3 Pro 1.5匹空调",
        ),
        (
            "山野每日坚果750g 礼盒零食大礼包 孕妇儿童混合干果仁 送礼团购",
            "零食",
            "山野每日坚果 750g",
        ),
        (
            "2030秋冬新款女装韩版宽松显瘦加绒加厚连帽卫衣女ins潮百搭上衣外套",
            "女装",
            "女装韩版宽松显瘦加绒加厚连帽卫衣",
        ),
        (
            "Volta Portable Charger, Power Bank, 20,000mAh Battery Pack with Fast USB-C for Phones",
            "",
            "Volta Portable Charger, 20,000mAh",
        ),
        (
            "【2030 Upgraded】Breeze Air Purifier for Home Allergies Pets Hair in Bedroom, Covers "
            "Up to 1095 Square Feet, White",
            "",
            "Breeze Air Purifier",
        ),
    ],
)
def test_the_name_for_chat(title, category, name):
    assert Product("a", title, (), category=category).name == name


def test_the_merchants_short_name_wins():
    assert Product("a", "Trail Jacket", (), short_name="The Trail").name == "The Trail"


def test_an_accessory_is_not_named_after_the_machine_that_it_fits():
    title = "清泉（Qingquan）净水壶专用滤芯 活性炭四重过滤 去氯除垢 适用QH-200/QH-300 原装替换装"
    assert short_name_of(title, "清泉", "配件耗材") == "清泉 净水壶专用滤芯"
