import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.commands import INTENTS
from agents.service.classifier import IntentClassifier


@pytest.fixture(scope="module")
def read():
    return IntentClassifier.load().read


MESSAGES = {
    "price.total": [
        "到手多少",
        "How much is this?",
        "两件呢",
        "改成3件",
        "羊毛衫M码三件多少钱",
        "SKU_70315 到手多少",
        "這件衝鋒衣多少錢",
        "How much is the Ayers Chambray in XL?",
        "https://shop.example.com/p?id=77&refund=no 多少钱",
    ],
    "price.offers": ["最近有啥优惠卷", "any coupons for this?"],
    "price.explain": ["这个价是怎么算的", "How is that worked out?"],
    "price.compare": ["京东会不会更便宜"],
    "price.top_up": ["帮我看看怎么凑单"],
    "price.add": ["再加一个手电筒", "add a pullover"],
    "price.remove": ["防晒霜不要了", "remove the jacket"],
    "price.code": ["我有优惠码 AUTUMN15，能用吗", "I have the code AUTUMN15"],
    "bargain.less": ["320卖不卖", "300我就要了", "Could you do $85? I can pick up tonight"],
    "bargain.gift": ["送个小样呗"],
    "recommend.choose": ["想买洗衣机，预算3000左右，要安静", "I need a gift for my wife"],
    "product.attribute": ["是人工合成的吗", "这个是人工做的还是机器"],
    "product.size": ["165/110斤"],
    "shipping.fee": ["山西包邮吗"],
    "shipping.time": ["到浙江几天"],
    "order_status.where": ["快递到哪了啊", "where is my oder"],
    "order_change.address": ["地址能不能改一下啊"],
    "order_change.cancel": ["不想要了取消吧"],
    "purchase.buy": ["就要这个了", "I'll take it", "好，就要这件冲锋衣", "那就买第二台吧"],
    "return_refund.request": ["怎么退货啊"],
    "return_refund.problem": ["收到的杯子有裂纹"],
    "price_protection.ask": ["刚买就便宜了十块", "这个能保价吗"],
    "invoice.policy": ["请问能开发票不"],
    "human.person": ["转人工", "轉人工！", "I want to speak to a human being"],
    "smalltalk.no": ["不用转人工", "好的不用转人工了"],
    "smalltalk.identity": ["Are you a robot?"],
}


@pytest.mark.parametrize(
    ("text", "label"), [(text, label) for label, texts in MESSAGES.items() for text in texts]
)
def test_reads_one_request(read, text, label):
    reading = read(text)
    assert (reading.label, reading.sure) == (label, True)


@pytest.mark.parametrize(
    "text", ["", "？？？", "😀", "kdjfhg", "12345678", "给我讲讲三国", "привет как дела"]
)
def test_is_not_sure_of_what_is_no_shop_talk(read, text):
    assert not read(text).sure


@pytest.mark.parametrize(
    ("text", "emotion"),
    [
        ("衣服破了个洞，气死了", "angry"),
        ("what the hell, my parcel is still not here", "angry"),
        ("急死了快递怎么还不到", "anxious"),
        ("衣服破了个洞", "calm"),
        ("有点贵，便宜点吧", "calm"),
    ],
)
def test_reads_emotion(read, text, emotion):
    assert read(text).emotion == emotion


def test_width_case_script_and_punctuation_change_nothing(read):
    assert read("請問ＸＬ碼還有貨嗎？！") == read("请问xl码还有货吗")


@settings(derandomize=True, deadline=None, max_examples=100)
@given(text=st.text(st.characters()), times=st.sampled_from([1, 200]))
def test_any_text_gets_a_consistent_reading(read, text, times):
    reading = read(text * times)
    assert reading.intent in INTENTS
    assert 0 < reading.probability <= 1
