"""Strategies for text that is nearly what a parser expects."""

import re
from pathlib import Path

from hypothesis import strategies as st

from agents.service.classifier import __file__ as classifier

FIGURES = [
    *[
        "0",
        "1",
        "2",
        "3",
        "9",
        "12",
        "13",
        "24",
        "31",
        "32",
        "60",
        "99",
        "100",
        "170",
        "450",
        "499",
        "2027",
        "9999",
        "100000",
        "100001",
        "0001",
        "-1",
    ],
    *[
        "0.0",
        "0.001",
        ".5",
        "1.",
        "1.5",
        "9.99",
        "1.2.3",
        "1,000",
        "1,00",
        "1e9",
        "1e999",
        "1k",
        "1w",
        "1/0",
        "nan",
        "inf",
    ],
    *[
        "零",
        "〇",
        "一",
        "二",
        "两",
        "十",
        "百",
        "千",
        "万",
        "亿",
        "半",
        "点",
        "几",
        "廿",
        "壹",
        "一万五",
        "十十",
        "万万亿",
        "九千九百亿",
        "零点五",
    ],
    *[
        "one",
        "two",
        "half",
        "dozen",
        "hundred",
        "million",
        "²",
        "½",
        "①",
        "⑳",
        "٣",
        "３",
        "ⅷ",
        "𝟗",
        "፩",
    ],
    *("9" * digits for digits in (7, 10, 13, 16, 19, 29, 400)),
    "0." + "0" * 30 + "1",
]
WORDS = [
    *[
        "元",
        "块",
        "毛",
        "分",
        "¥",
        "$",
        "€",
        "%",
        "折",
        "件",
        "个",
        "双",
        "台",
        "斤",
        "公斤",
        "kg",
        "cm",
        "米",
        "码",
        "分贝",
        "第",
        "打",
        "以内",
        "以上",
        "左右",
    ],
    *[
        "预算",
        "不超过",
        "到",
        "至",
        "便宜",
        "少",
        "再",
        "各",
        "每",
        "满",
        "减",
        "买",
        "送",
        "赠",
        "任选",
        "定金",
        "抵",
        "特价",
        "限购",
        "最高",
        "立减",
    ],
    *[
        "年",
        "月",
        "日",
        "号",
        "天",
        "周",
        "星期",
        "小时",
        "工作日",
        "后",
        "前",
        "内",
        "下",
        "上",
        "明天",
        "月底",
        "下午",
        "晚上",
        "双11",
        "春节",
    ],
    *[
        "off",
        "for",
        "buy",
        "get",
        "free",
        "over",
        "under",
        "spend",
        "save",
        "each",
        "in",
        "by",
        "days",
        "weeks",
        "next",
        "feb",
        "2nd",
        "pm",
    ],
    *[
        "冲锋衣",
        "洗衣机",
        "袜子",
        "T恤",
        "SKU_88921",
        "WELCOME20",
        "M",
        "XL",
        "新疆",
        "成都",
        "订单",
        "o1",
        "不要",
        "换成",
        "价保",
    ],
]
MARKS = [
    *" \n\t,，。.、;:：/-~+*x×()[]{}<>'\"\\?!#&=|@_",
    *"\0\x1b\x85\xa0\u200b\u2028\u202e\u3000\ufeff\u0301İßﷺ㍿😀𠮷",
    *("{{7*7}}", "{total}", "%s", "<b>", "http://[", "https://a.example/?id=1", "null"),
]

figures = st.sampled_from(FIGURES)
pieces = st.one_of(figures, st.sampled_from(WORDS), st.sampled_from(MARKS), st.text(max_size=2))
jumbles = st.lists(pieces, min_size=1, max_size=10).map("".join)

_TOKEN = re.compile(r"[0-9.]+|[A-Za-z_]+|.", re.DOTALL)
_FIGURE = re.compile(r"[0-9一二两三四五六七八九十]")


@st.composite
def damaged(draw, samples):
    """One of `samples`, with a few figures changed and a few words put in or taken out."""
    tokens = _TOKEN.findall(draw(st.sampled_from(samples))) or [""]
    numeric = [at for at, token in enumerate(tokens) if _FIGURE.match(token)]
    for at in draw(st.lists(st.sampled_from(numeric), max_size=2)) if numeric else ():
        tokens[at] = draw(figures)
    for at in draw(st.lists(st.integers(0, len(tokens) - 1), max_size=2)):
        tokens[at] = draw(st.sampled_from(["", tokens[at]])) + draw(st.just("") | pieces)
    return "".join(tokens)


SAID = [
    line
    for path in sorted(Path(classifier).with_name("examples").glob("*/*.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()
    if line
]
WITH_FIGURES = [line for line in SAID if _FIGURE.search(line)]
messages = st.one_of(jumbles, damaged(SAID), damaged(WITH_FIGURES))
