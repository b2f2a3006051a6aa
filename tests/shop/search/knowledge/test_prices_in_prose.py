import pytest

from shop.search.knowledge.prices_in_prose import without_goods_prices


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("一级能效，实际到手价约为935元。质保八年。", "一级能效。质保八年。"),
        ("原价199，现价99，适合通勤", "适合通勤"),
        ("纯棉T恤（原价¥199）柔软透气", "纯棉T恤柔软透气"),
        ("保暖，现价99元包邮。满199元送袜子。", "保暖。满199元送袜子。"),
        ("国补后到手低至 ¥1 513；安装费80元", "安装费80元"),
        ("免费安装到手价935元", ""),
        ("A warm coat, now only $49. MSRP $120. Dry clean.", "A warm coat. Dry clean."),
        ("Was $1,299.00, now $999! Installation is $80.", "Installation is $80."),
        ("三档风速，售价约49.99美元。", "三档风速。"),
        ("Price: $49 with free shipping.\nWool.", "Wool."),
    ],
)
def test_a_clause_with_a_price_of_the_goods_goes(text, left):
    assert without_goods_prices(text) == left


@pytest.mark.parametrize(
    "text",
    [
        "基础安装费100元，加长水管价格8元/米。",
        "替换滤芯售价199元。",
        "赠电煮锅（原价199元），满500元可领。",
        "以旧换新补贴最高300元，晒单返50元。",
        "首重10元，续重每公斤仅2元",
        "价格在500元以上的商品可开专票",
        "这款有3块面板，性价比高，评价1000条",
        "Replacement filters are priced at $19. Gift wrap is now $5.",
        "Save $20. Orders under $50 ship for $5.",
    ],
)
def test_fees_gifts_subsidies_and_thresholds_stay(text):
    assert without_goods_prices(text) == text


def test_the_subject_tells_a_fee_from_a_price():
    assert without_goods_prices("只要80元。", about="安装多少钱") == "只要80元。"
    assert without_goods_prices("只要80元。", about="这个多少钱") == ""
    assert without_goods_prices("送支架，到手价935元", about="赠品") == "送支架"
