from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from language.detect import detect_language
from language.messages.references import read_contacts, read_links, read_order_numbers
from language.numbers.amounts import read_amounts
from language.numbers.bids import find_bid
from language.numbers.dates import read_dates
from language.numbers.measures import read_body, read_measures
from language.numbers.numerals import read_numerals
from language.numbers.quantities import read_ordinals, read_quantities
from language.places import read_places

WEDNESDAY = date(2026, 11, 4)


def cases(table):
    """Lines of `text => expected`; several texts on a line are parted by ` | `."""
    rows = [line.strip().split("=>") for line in table.strip().splitlines()]
    pairs = [(text.strip(), want.strip()) for texts, want in rows for text in texts.split(" | ")]
    return pytest.mark.parametrize(("text", "expected"), pairs)


def shown(spans, *fields):
    def show(value):
        return f"{value.normalize():f}" if isinstance(value, Decimal) else str(value)

    rows = [[getattr(span, field) for field in fields] for span in spans if span]
    return "; ".join(" ".join(show(v) for v in row if v) for row in rows)


@cases("""
    三百二 | 三百二十 | 叁佰贰拾 | ３２０ | three hundred and twenty => 320
    一万二 | 1万2 | 1.2w | 12k | 12,000 | 一点二万 | twelve thousand => 12000
    三千零五 => 3005
    一百一十五 => 115
    三百一件 => 300; 1
    千万别 | 百搭 | someone | 12345678901234567890 =>
""")
def test_numerals(text, expected):
    assert shown(read_numerals(text), "value") == expected


@cases("""
    3000元以内 | 不要超过三千块 | ￥3,000以下 | 三千塊以內 => 3000 CNY at_most
    三千左右 | 大概3000 | 三千多 => 3000 about
    under $50 | no more than 50 dollars | $50 or less => 50 USD at_most
    at least €20 => 20 EUR at_least
    预算3k | 预算改成3000 | 改成3000 | my budget is 3000 | 3000的预算 => 3000
    九块九 | 9.9元 | 9块9包邮 => 9.9 CNY
    五毛 => 0.5 CNY
    2000到3000元 | ¥2000-¥3000 => 2000 CNY at_least; 3000 CNY at_most
    between $20 and $50 => 20 USD at_least; 50 USD at_most
    10公斤以上 | 三天内 | 48分贝以下 | 4k电视 | 两件 | 一块儿买 | 一毛衣 | 身高170左右 =>
    within 30 days | 双11 | X99多少钱 | 改成3 | 号码改成13912345678 =>
""")
def test_amounts(text, expected):
    assert shown(read_amounts(text), "value", "currency", "bound") == expected


@cases("""
    两件 | 兩件多少錢 | 冲锋衣x2 | 来俩 | two of them | a pair | 2 jackets | how much for two? => 2
    3台 | 改成3 | make it 3 | 不对三件 | I'll take three | 那三件呢 | qty: 3 => 3
    What would 3 cost me? | how much will three be | what do 3 come to => 3
    一件 | a pair of boots | 买一个 => 1
    100件 => 100
    a dozen => 12
    一下 | 一起 | 第二件 | 双11 | this one | 42码 | 要42的 | 50块 | 这一件 | 三个月 | 两三件 =>
    换一个 | 多少钱一盒 | 送两袋吗 | buy one get one =>
    我俩 | size 10 please | $20 | 3 days | 有X99吗 | 三件套 | 满3件 | 30x40 | 要一点 | 2 inches =>
""")
def test_quantities(text, expected):
    assert shown(read_quantities(text), "value") == expected


@cases("""
    第二个 | 第2款 | the second one | 第二件多少钱 | the 2nd | option 2 => 2
    最后一款 | the last one => -1
    倒数第二个 => -2
    第一个和第三个 | the first and the third => 1; 3
    第一次 | 第二件半价 | 第一时间 | the first time | wait a second | 最后一个问题 =>
""")
def test_ordinals(text, expected):
    assert shown(read_ordinals(text), "value") == expected


@cases("""
    48分贝 | 48dB => 48 dB
    不超过50分贝 | under 50 dB => 50 dB at_most
    10公斤 | 二十斤 | 10千克 | 10 KG => 10 kg
    500ml => 0.5 L
    一米八 | 1.8m => 180 cm
    65W => 65 W
    两件 | 5 men | 3000元 =>
""")
def test_measures(text, expected):
    assert shown(read_measures(text), "value", "unit", "bound") == expected


@cases("""
    165/110斤 | 165 110 | 110斤165 | 1米65，55公斤 | 一米六五 一百一十斤 | 165cm55kg => 165 55
    一米七 60kg | 170/60 | 身高1.7体重120 => 170 60
    身高170体重130 => 170 65
    5'7" 150 lbs => 170.18 68.0388555
    我120斤穿什么码 => 60
    身高175 => 175
    10公斤的洗衣机 | 165元 | 承重120公斤 | 1.8米的床 =>
""")
def test_bodies(text, expected):
    assert shown([read_body(text)], "height_cm", "weight_kg") == expected


@cases("""
    明天 | tomorrow | 周四 | 问一下周四能到吗 => 11-05 11-05
    周末 | this weekend | 這週末 => 11-07 11-08
    下周三 | 11月11日 | 十一月十一号 | Nov 11th | 11 November | 2026-11-11 | 双十一 => 11-11 11-11
    三天内 | within 3 days => 11-04 11-07
    by Friday | 周五前 | 最晚后天 | 6号之前 => 11-04 11-06
    下周 | next week => 11-09 11-15
    三天前 | 3 days ago => 11-01 11-01
    Dec 1 | 下个月1号 => 12-01 12-01
    2月30日 | 5号电池 | 七天无理由 | may I ask =>
""")
def test_dates(text, expected):
    found = read_dates(text, WEDNESDAY)
    assert "; ".join(f"{days.first:%m-%d} {days.last:%m-%d}" for days in found) == expected


def test_a_date_without_a_year_may_be_next_year():
    assert read_dates("1月5日", WEDNESDAY)[0].first == date(2027, 1, 5)


@cases("""
    杭州 | 浙江省杭州市西湖区 | Hangzhou, Zhejiang, China => CN 浙江 杭州
    新疆包邮吗 | ship to Xinjiang? => CN 新疆
    廣東 => CN 广东
    上海市南京路 => CN 上海 上海
    内蒙古 => CN 内蒙古
    寄到开封 | 河南开封 => CN 河南 开封
    吉林省吉林市 => CN 吉林 吉林
    香港 | 中国香港 | Hong Kong => HK 香港 香港
    美国 | to the US | United States => US
    北京和上海 => CN 北京 北京; CN 上海 上海
    开封后能退吗 | 大理石 | a jersey | tell us | woman | 普洱好喝吗 =>
""")
def test_places(text, expected):
    assert shown(read_places(text), "country", "province", "city") == expected


@cases("""
    订单ZG20261101A到哪了 | ZG20261101A => ZG20261101A
    where is order #1042? => 1042
    13812345678 | https://a.example/item?id=123456789 | 2026-11-11 | X99 | order 1000 units =>
""")
def test_order_numbers(text, expected):
    assert shown(read_order_numbers(text), "value") == expected


@cases("""
    看https://A.example/p?x=1，多少钱 | (https://A.example/p?x=1). => https://A.example/p?x=1
    去t.cn/Ab看 => t.cn/Ab
    3.5元 | me@mail.com | ok.thanks =>
""")
def test_links(text, expected):
    assert shown(read_links(text), "value") == expected


@cases("""
    电话138 1234 5678 => phone 138 1234 5678
    call +1 (415) 555-0100 => phone +1 (415) 555-0100
    邮箱Li@Mail.example => email Li@Mail.example
    加微信Shop_88 | wechat: Shop_88 => wechat Shop_88
    wechat payment | 202611011381234567899 =>
""")
def test_contacts(text, expected):
    assert shown(read_contacts(text), "kind", "value") == expected


@cases("""
    350卖吗 | 三百五 | 350 | 原价499，350行不行 | 11月11日前要，350可以吗 => price 350
    350吧，别家才卖330 => price 350
    It's listed at $400, would you take 350? => price 350
    便宜到350 | 499太贵了350吧 => price 350
    打九折 | 9折行吗 | 10% off? => rate 0.9
    八五折 | 8.5折 | 85折 => rate 0.85
    半价卖不卖 => rate 0.5
    不满意，减20吧 | 凑满了再减20行吗 => less 20
    一共350对吗 => price 350
    少20 | 再便宜二十块 | can you knock $20 off => less 20
    抹个零 | 零头去了吧 => round_down
    two for $150 | 两件150卖不卖 => price 150 2
    要50件，三百一件行吗 | 50 units at $300 each => price 300 50 True
    便宜一点 | 买3件能优惠吗 | 499太贵了 | 满300减40怎么用 =>
    is this one cheaper | 第二件半价吗 =>
""")
def test_offers(text, expected):
    assert shown([find_bid(text)], "kind", "value", "quantity", "each") == expected


@cases("""
    多少钱 | 这个size有吗 | iPhone 15 Pro Max多少钱 | 請問 => zh
    hi | how much? | How much is the 冲锋衣 => en
    123 | XL | ok | https://a.example/how-much | 👍 => None
""")
def test_languages(text, expected):
    assert str(detect_language(text)) == expected


PIECES = "019.,一两零十百万点块毛米m折%第个月日周下天内到$'xkw٣²①@- \ud800"


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from([*PIECES, "one ", "杭州"]) | st.characters()))
def test_spans_lie_within_any_text(pieces):
    text = "".join(pieces)
    readers = [read_amounts, read_quantities, read_ordinals, read_measures, read_places]
    readers += [read_links, read_contacts, read_order_numbers]
    spans = [span for read in readers for span in read(text)] + read_dates(text, WEDNESDAY)
    for span in filter(None, [*spans, read_body(text), find_bid(text)]):
        assert 0 <= span.start < span.end <= len(text)
