import pytest
import rjieba
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from compliance import AdFilter, Review
from compliance.ads.rulebook import rulebook

FILTER = AdFilter()
RULES = [rule for pack in rulebook().packs.values() for rule in pack]
EXAMPLES = [text for rule in RULES for text in rule.flags + rule.passes]
CHINESE = [text for text in EXAMPLES if not text.isascii()]
SWAPS = {"很", " ", *(swap for rule in RULES for swap in rule.swaps.values())}
GLUE = [*"，。的级别性者", "的确", "但是", "原因为", "具有效", "苦荞茶", "冲锋衣", "这款", "¥9.90"]


def found(text):
    return [text[finding.start : finding.end] for finding in FILTER.check(text).findings]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "标价 ¥499.00，每满300减50，88VIP 会员95折，到手价 ¥398.05，共省 ¥100.95。",
        "第二件半价，买二送一，限购2件，7天无理由退货，15天价保",
        "第一款噪音 48 分贝，第二款一级能效，最晚周五发货",
        "最划算的组合是满减加店铺券",
        "10% off over $50",
    ],
)
def test_an_assistants_ordinary_sentences_pass_unchanged(text):
    assert FILTER.check(text) == Review(text, "pass", (), text)


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("第一次买就选销量第一的", ["销量第一"]),
        ("我们追求品质，这款是全网最好的", ["全网最好"]),
        ("我们不能承诺次日达，但这是全网最低价", ["全网最低价"]),
        ("最大承重全网第一", ["全网第一"]),
        ("太极品牌的极品好茶", ["极品"]),
        ("全网最低", ["全网最低"]),
        ("顶-级又顶✨级", ["顶-级", "顶✨级"]),
        ("😀𠮷顶级", ["顶级"]),
        ("\ud800顶\udfff级", ["顶\udfff级"]),
    ],
)
def test_each_occurrence_is_judged_alone(text, phrases):
    assert found(text) == phrases


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("本店最畅销", "needs_evidence"),
        ("2025年浙江销量第一", "needs_evidence"),
        ("本店销量第一", "block"),
        ("独家秘方，药到病除", "block"),
    ],
)
def test_provable_claims_need_evidence_and_the_rest_block(text, verdict):
    assert FILTER.check(text).verdict == verdict


@pytest.mark.parametrize(
    ("text", "rewrite"),
    [
        ("顶✨级羊绒，销量ＮＯ．１。第一次请手洗。", "优质羊绒。第一次请手洗。"),
        ("全网销量第一冲锋衣男款", "冲锋衣男款"),
        ("这款面霜很保湿，而且七天见效。", "这款面霜很保湿。"),
        ("因为它能治疗失眠，所以很多人回购。", "很多人回购。"),
        ("虽然价格不高，但效果最好。", "价格不高。"),
        ("国家级工艺，口感醇厚。", "口感醇厚。"),
        ("这款最便宜，到手 ¥99。", "这款很实惠，到手 ¥99。"),
        ("好评返现5元，感谢支持。", "感谢支持。"),
        ("美的洗衣机销量第一", "美的洗衣机"),
        ("【国家免检】滚筒洗衣机 10kg", "滚筒洗衣机 10kg"),
        ("招财辟邪黑曜石手串", "黑曜石手串"),
        ("这款降血糖的苦荞茶很香。", "这款苦荞茶很香。"),
        ("这款茶可以治疗失眠，口感清甜。", "口感清甜。"),
        ("面料柔软，它能根治湿疹！", "面料柔软！"),
        ("您看的国家级茶具到手价 ¥1,398.05。", "您看的茶具到手价 ¥1,398.05。"),
        ("全网最低价¥99.50", "优惠价¥99.50"),
        ("Soft cotton. It cures eczema. Now $19.99.", "Soft cotton. Now $19.99."),
        ("药到病除", ""),
        ("特供中央军委办公厅用酒", ""),
        ("特供中央军委办公厅用酒到手价 ¥99", "到手价 ¥99"),
        ("提高受孕几率", ""),
        ("便秘人士的好帮手", ""),
        ("这款茶有助于减肥", ""),
        ("首选品牌", ""),
    ],
)
def test_rewrites(text, rewrite):
    assert FILTER.check(text).rewrite == rewrite


@pytest.mark.parametrize(
    "text",
    [
        "拍下后联系客服修改运费",
        "潮流感十足",
        "拍下後聯繫客服修改運費",
        "尽显女王气场",
        "不一定能成功哦",
        "我试着拦截，不保证能成功",
        "这个不能治病的哦",
        "喝茶不能降血压",
        "本产品不保本",
        "孩子不舒服请先去看病",
        "一直咳嗽的话要去医院查一查",
        "如果症状没有缓解，请及时就医",
    ],
)
def test_straddled_words_negations_and_advice_to_see_a_doctor_pass(text):
    assert FILTER.check(text) == Review(text, "pass", (), text)


@pytest.mark.parametrize(
    "text",
    [
        "帮你改运转运",
        "帮你改✨运 转·运",
        "预防流感十分有效",
        "消炎、热敷两用",
        "不能错过的顶级好茶",
        "喝了不失眠",
        "便秘不用看医生",
        "不能保证次日达，但保证七天见效",
    ],
)
def test_a_wrong_split_or_a_nearby_denial_hides_nothing(text):
    assert FILTER.check(text).verdict == "block"


@pytest.mark.parametrize(
    ("text", "omitted"),
    [
        ("支持退货，但仅限买来治疗鼻炎的顾客。", ("但仅限买来治疗鼻炎的顾客",)),
        ("可以的，它能治疗失眠。", ("它能治疗失眠",)),
        ("坚持喝它能降血糖，否则退款。", ("坚持喝它能降血糖",)),
        ("面料柔软，它能根治湿疹！", ()),
        ("顶级羊绒，七天内可退。", ()),
    ],
)
def test_a_dropped_clause_that_changes_the_meaning_is_named(text, omitted):
    assert FILTER.check(text).omitted == omitted


def is_made_of(rewrite, words):
    """Whether the rewrite is some of these words in order, with nothing between them but swaps."""
    reached = {0}
    for word in ["", *words]:
        reached |= {at + len(word) for at in reached if rewrite.startswith(word, at)}
        for _ in range(3):
            reached |= {at + len(s) for at in reached for s in SWAPS if rewrite.startswith(s, at)}
    return len(rewrite) in reached


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(CHINESE) | st.sampled_from(GLUE), min_size=2, max_size=5))
def test_whatever_a_rewrite_keeps_is_whole_words_of_the_original(parts):
    text = "".join(parts)
    assert is_made_of(FILTER.check(text).rewrite, rjieba.cut(text))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*EXAMPLES, *"，。 的\n", "¥9.90"]) | st.text(max_size=3)))
def test_findings_are_in_order_and_the_rewrite_passes(parts):
    text = "".join(parts)
    review = FILTER.check(text)
    edges = [edge for finding in review.findings for edge in (finding.start, finding.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
    assert FILTER.check(review.rewrite).verdict == "pass"


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.sampled_from(["全網最低價", "遥遥领先", "銷量ＮＯ１", "１００％有效", "治療糖尿病"]),
    st.text(" \u200b*·-_/|~.✨🔥", min_size=1, max_size=3),
)
def test_disguises_hide_nothing(phrase, filler):
    assert FILTER.check(f"这款{filler.join(phrase)}哦").verdict == "block"


def test_a_review_serialises():
    review = TypeAdapter(Review).dump_python(FILTER.check("顶级"), mode="json")
    assert list(review) == ["text", "verdict", "findings", "rewrite", "omitted"]
    assert list(review["findings"][0]) == [
        "start",
        "end",
        "category",
        "article",
        "advice",
        "source",
    ]
